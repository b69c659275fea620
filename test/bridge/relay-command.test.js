import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { describe, it } from 'node:test';
import {
  COMMAND,
  environment,
  fakePage,
  finish,
  freePort,
  listen,
  PAIR,
  plainTool,
  runCommand,
  runRelay,
  stdioAgent,
  tempFolder,
  until,
} from '../support/relay.js';

const tokenFileIn = (home) => path.join(home, '.webmcp-elements', 'token');

function homeWithToken(text) {
  const home = tempFolder();
  mkdirSync(path.dirname(tokenFileIn(home)));
  writeFileSync(tokenFileIn(home), text);
  return home;
}

describe('the command', () => {
  it('runs as a program, and its help names every command and the folder of the extension', () => {
    const help = execFileSync(COMMAND, ['--help'], { env: environment(), encoding: 'utf8' });
    for (const word of ['serve', 'tools', 'call', 'check', 'config', 'relay', 'token']) {
      assert.ok(help.includes(`webmcp-elements ${word}`), word);
    }
    assert.ok(statSync(path.join(/extension is in (.*)\.$/m.exec(help)[1], 'manifest.json')).isFile());
  });

  it('prints a set-up that starts this very installation, with no PATH and from any folder', async (t) => {
    const port = String(await freePort());
    const setUp = async (client) => (await finish(t, ['config', client, '--port', port])).output;
    const { command, args } = JSON.parse(await setUp('claude-desktop')).mcpServers.webmcp;
    assert.deepEqual([command, ...args], [process.execPath, COMMAND, 'relay', '--port', port]);
    const input = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
    const answer = execFileSync(command, args, {
      cwd: '/',
      env: { ...environment(), PATH: '' },
      input,
      stdio: 'pipe',
    });
    assert.deepEqual(JSON.parse(answer).result, {});
    assert.deepEqual(JSON.parse(await setUp('VS Code')).servers.webmcp, { type: 'stdio', command, args });
    assert.equal(await setUp('codex'), `codex mcp add webmcp -- ${[command, ...args].join(' ')}`);
  });

  it('prints the set-up for one site, with absolute paths and quoted for a shell', async (t) => {
    const url = "https://shop.example/?a=1&b='2'";
    const { output } = await finish(t, ['config', 'claude-code', 'serve', url, '--profile', 'my profile']);
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${output}`], { encoding: 'utf8' })
      .trim()
      .split('\n');
    assert.deepEqual(words.slice(0, 5), ['claude', 'mcp', 'add', 'shop-example', '--']);
    assert.deepEqual(words.slice(7), ['serve', url, '--profile', path.resolve('my profile')]);
  });

  for (const [args, message, code = 1] of [
    [['config', 'emacs'], /not a known client.*claude-desktop/],
    [['config', 'cursor', 'check', 'shop.example'], /serve or relay/],
    [['config', 'cursor', '--headed'], /relay has no option --headed/],
    [['serve'], /webmcp-elements serve URL/],
    [['serve', 'file:///etc/hostname'], /not an http or https URL/],
    [['call', 'localhost:1', 'name', '{q:1}'], /arguments are not JSON/],
    [['call', 'localhost:1', 'name', '[]'], /must be a JSON object/],
    [
      ['tools', 'localhost:1', '--storage-state', 'none.json'],
      /storage state none\.json: there is no such file/,
    ],
    [['tools', 'localhost:1', '--storage-state', 'README.md'], /README\.md is not valid JSON/],
    [['tools', 'localhost:1', '--storage-state', 'package.json'], /"cookies" and "origins"/],
    [
      ['tools', 'localhost:1', '--browser', '/no/chrome'],
      /--browser names \/no\/chrome, which is not a program.*Install/,
    ],
    [['check', 'localhost:1', '--snapshot', 'none.json'], /no snapshot none\.json.*--update/, 2],
    [
      ['check', 'localhost:1', '--snapshot', 'package.json', '--update'],
      /package\.json is not a snapshot/,
      2,
    ],
    [['check', 'localhost:1', '--update'], /needs --snapshot/, 2],
    [['check', 'localhost:1', '--autosubmit'], /check has no option --autosubmit/, 2],
  ]) {
    it(`refuses ${args.join(' ')} in one line`, async (t) => {
      const run = await finish(t, args);
      assert.deepEqual([run.code, run.output, run.log.trim().split('\n').length], [code, '', 1]);
      assert.match(run.log, message);
    });
  }

  for (const [flags, message] of [
    [['--port', 'abc'], /--port takes a number/],
    [['--port', '70000'], /--port takes a number/],
    [['--allow-origin', 'shop.example'], /such as https:\/\/shop\.example/],
    [['--allow-origin', 'https://shop.example/cart'], /no path/],
    [['--allow-origin', 'https://*.example'], /wildcard/],
    [['--allow-origin', 'null'], /one origin/],
    [['--htpp'], /--htpp/],
    [['now'], /is not a command/],
  ]) {
    it(`refuses relay ${flags.join(' ')}`, async (t) => {
      const { code, output, log } = await finish(t, ['relay', '--port', await freePort(), ...flags]);
      assert.deepEqual([code, output], [1, '']);
      assert.match(log, message);
    });
  }
});

describe('the token', () => {
  it('is made once, even by several commands at a time, and only its owner can read it', async (t) => {
    const home = tempFolder();
    const runs = await Promise.all([1, 2, 3, 4].map(() => finish(t, ['token'], { home, token: '' })));
    const stored = readFileSync(tokenFileIn(home), 'utf8');
    assert.match(stored, /^[\da-f]{64}\n$/);
    assert.deepEqual(new Set(runs.map(({ output }) => output)), new Set([stored.trim()]));
    assert.equal(statSync(tokenFileIn(home)).mode & 0o777, 0o600);
    assert.deepEqual(readdirSync(path.dirname(tokenFileIn(home))), ['token']);
  });

  it('is WEBMCP_TOKEN if that is set, and then nothing is stored', async (t) => {
    const home = tempFolder();
    assert.equal((await finish(t, ['token'], { home, token: 'mine' })).output, 'mine');
    assert.deepEqual(readdirSync(home), []);
  });

  it('is read from a file that a person wrote, which is then closed to others', async (t) => {
    const home = homeWithToken('by-hand\r\n');
    chmodSync(tokenFileIn(home), 0o644);
    const { port } = await runRelay(t, ['--http'], { home, token: '' });
    const { status } = await fetch(`http://127.0.0.1:${port}/mcp`, {
      headers: { authorization: 'Bearer by-hand' },
    });
    assert.equal(status, 406);
    assert.equal(statSync(tokenFileIn(home)).mode & 0o777, 0o600);
  });

  it('is never empty', async (t) => {
    const { code, log } = await finish(t, ['relay', '--port', await freePort()], {
      home: homeWithToken('\n'),
      token: '',
    });
    assert.equal(code, 1);
    assert.match(log, /Delete the file/);
  });
});

describe('the life of a relay', () => {
  it('starts with the fixed pair, and tells an agent how pages join', async (t) => {
    const agent = await stdioAgent(t);
    const tools = await agent.tools();
    assert.deepEqual(
      tools.map(({ name }) => name),
      PAIR,
    );
    assert.deepEqual(Object.keys(tools[1].inputSchema.properties), ['name', 'arguments', 'tabId']);
    assert.deepEqual(tools[1].inputSchema.required, ['name']);
    assert.match(await agent.text('webmcp_list_tools'), /data-webmcp-relay/);
    assert.match(await agent.text('browser_tabs'), /extension is not connected/);
  });

  for (const flags of [[], ['--http']]) {
    it(`ends, and frees its port, when its client closes stdin (${flags[0] ?? 'stdio only'})`, async (t) => {
      const relay = await runRelay(t, flags);
      await fakePage(t, relay.port, [plainTool('open')]);
      relay.child.stdin.end();
      assert.equal(await relay.ended, 0);
      assert.equal(await listen(t, net.createServer(), relay.port), relay.port);
    });
  }

  it('answers a question that is piped in before it ends', async (t) => {
    const run = runCommand(t, ['relay', '--port', await freePort()]);
    run.child.stdin.end('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
    await run.ended;
    assert.deepEqual(
      run.lines.map((line) => JSON.parse(line)),
      [{ jsonrpc: '2.0', id: 1, result: {} }],
    );
  });

  it('keeps serving HTTP when it was started with no stdin', async (t) => {
    const { port } = await runRelay(t, ['--http'], { stdin: 'ignore' });
    const page = await fakePage(t, port, []);
    await until(() => page.received.some(({ method }) => method === 'tools/list'));
    assert.equal((await fetch(`http://127.0.0.1:${port}/mcp`)).status, 401);
  });

  for (const [kind, server] of [
    ['web server', http.createServer((_, response) => response.end())],
    ['silent program', net.createServer((socket) => socket.resume())],
  ]) {
    it(`says so when a ${kind} has its port`, async (t) => {
      const { code, log } = await finish(t, ['relay', '--port', await listen(t, server)]);
      assert.equal(code, 1);
      assert.match(log, /in use by a program that is not a relay.*--port/);
    });
  }
});
