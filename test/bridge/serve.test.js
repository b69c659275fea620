// `serve`, as a stock MCP client uses it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { startOrderSite } from '../support/order-site.js';
import {
  COMMAND,
  commandAgent,
  environment,
  finish,
  PAIR,
  runCommand,
  tempFolder,
  textOf,
  until,
} from '../support/relay.js';
import { libraryTag, startSite, STRICT_CSP } from '../support/top-level.js';

const serve = (t, url, flags = [], settings = {}) => commandAgent(t, ['serve', url, ...flags], settings);

/** A site with no markup at all. `notes` are the bodies that were posted to it. */
async function startPlainSite(t, { script, headers } = {}) {
  const site = await startSite(t);
  const notes = [];
  const form = `<form method="post" action="/notes"><label>Title <input name="title"></label><button>Add note</button></form>`;
  const list = site.page(() => `<p role="status" class="success">Saved ${notes.length}</p>`, { headers });
  site.routes.set('/notes', async (_, request) => {
    notes.push(await text(request));
    return { status: 303, headers: { location: list } };
  });
  const about = site.page('<h1>About us</h1>', { at: '/about', headers });
  return Object.assign(site, {
    notes,
    url: site.page(`<h1>Notes</h1><a href="${about}">About</a>${form}`, { script, headers }),
  });
}

/** A client that can ask the person. `questions` are what it was asked, and `decide` gives each answer. */
async function askingAgent(t, url, era, decide, flags = []) {
  const agent = await serve(t, url, flags, { era, capabilities: { elicitation: {} } });
  const questions = [];
  agent.client.setRequestHandler(
    era === '2026' ? 'elicitation/create' : ElicitRequestSchema,
    async ({ params }) => {
      questions.push(params.message);
      return { action: await decide(), content: {} };
    },
  );
  return Object.assign(agent, { questions });
}

function childrenOf(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, parent, state]) => Number(parent) === pid && state[0] !== 'Z')
    .map(([id]) => Number(id));
}

function isRunning(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}

describe('a site with no markup', () => {
  it('is read, followed and filled in, under a strict policy that stays in force', async (t) => {
    const script = `try { eval('1'); fetch('/eval-ran'); } catch {}`;
    const site = await startPlainSite(t, { script, headers: STRICT_CSP });
    const agent = await serve(t, site.url, ['--autosubmit']);
    assert.deepEqual(
      (await agent.tools()).slice(0, 2).map(({ name }) => name),
      PAIR,
    );
    assert.match(await agent.text('read_page'), /# Notes[^]*\[About\]\(\/about\)/);
    assert.match(await agent.text('open_page', { url: '/about' }), /# About us/);
    const { tools } = await agent.outcome('webmcp_call_tool', {
      name: 'open_page',
      arguments: { url: site.url },
    });
    const { status, text: words } = await agent.outcome(tools[0].name, { title: 'Tea' });
    assert.deepEqual([status, site.notes], ['ok', ['title=Tea']]);
    assert.match(words, /Saved 1/);
    assert.ok(!site.requests.includes('GET /eval-ran'));
  });

  it('never strands the agent on a file, or on an error page', async (t) => {
    const site = await startSite(t);
    const agent = await serve(t, site.page('Home', { at: '/home' }));
    const typed = (type, body) => ({ headers: { 'content-type': type }, body });
    for (const [path, answer] of Object.entries({
      '/data': typed('application/json', '{"a":1}'),
      '/feed': typed('application/xml', '<feed><entry>One</entry></feed>'),
      '/logo': typed('image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg"/>'),
      '/terms': typed('application/pdf', '%PDF-1.4'),
      '/boxed': { headers: { 'content-security-policy': 'sandbox' }, body: 'Boxed' },
      '/broken': { status: 500, body: '' },
    })) {
      site.routes.set(path, () => answer);
      const opened = await agent.text('open_page', { url: path });
      assert.match(
        await agent.text('open_page', { url: '/home' }),
        /^\[ok[^]*Home/,
        `after ${path}: ${opened}`,
      );
    }
  });

  it('is read only once its script has drawn the page that a call led to', async (t) => {
    const site = await startSite(t);
    site.routes.set('/data', () => delay(700, { body: 'Three parcels' }));
    const script = `fetch('/data').then((answer) => answer.text()).then((words) => (document.querySelector('main').textContent = words));`;
    const agent = await serve(t, site.page('Home'));
    assert.match(await agent.text('open_page', { url: site.page('Parcels', { script }) }), /Three parcels/);
  });
});

describe("a page's own tools", () => {
  const script = `if (document.modelContext) tool('greet', ({ who }) => 'Hello ' + who);`;
  for (const [host, head] of Object.entries({
    'the browser': '',
    'the library': libraryTag(),
    'the loader': libraryTag().replace('.js', '.loader.js'),
    'another polyfill': '<script src="/node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js"></script>',
  })) {
    it(`are served alone, if the page counts on ${host}`, async (t) => {
      const agent = await serve(t, (await startSite(t)).page('', { head, script }));
      assert.deepEqual(
        [await agent.names(), await agent.text('greet', { who: 'Ada' })],
        [['greet'], 'Hello Ada'],
      );
    });
  }
});

describe('a navigation', () => {
  it('gives one true answer, wherever it leads', async (t) => {
    const site = await startOrderSite(t, { head: libraryTag() });
    const downloads = tempFolder();
    const agent = await serve(t, site.url, ['--downloads', downloads], { era: '2026' });
    const order = (item, way) => agent.outcome('order', { item, way });
    assert.match((await order('tea', 'hop')).text, /Ordered tea/);
    assert.equal((await order('jam', 'refused')).status, 'rejected');
    assert.match((await order('egg', 'empty')).text, /answered with no content/);
    for (const name of ['receipt.txt', 'receipt (1).txt']) {
      const outcome = await order('ham', 'download');
      assert.deepEqual([outcome.status, outcome.downloads], ['sent', [`${downloads}/${name}`]]);
      assert.ok(outcome.text.includes(name));
      assert.equal(readFileSync(outcome.downloads[0], 'utf8'), 'Receipt');
    }
    const abroad = await order('oil', 'abroad');
    assert.deepEqual(
      [abroad.status, abroad.url, site.abroad.requests],
      ['sent', `${site.abroad.origin}/checkout`, []],
    );
    assert.ok(abroad.text.includes(`--allow-origin ${site.abroad.origin}`));
    const bare = await order('rye', 'bare');
    assert.equal(bare.status, 'ok');
    assert.match(bare.text, /Ordered without the library/);
    assert.deepEqual(site.posts, ['tea', 'jam', 'egg', 'ham', 'ham', 'oil', 'rye']);
  });

  it('that takes longer than a client waits is answered in time, and last_outcome has its end', async (t) => {
    const site = await startOrderSite(t, { head: libraryTag() });
    const agent = await serve(t, site.url);
    const { status, next } = await agent.outcome('order', { item: 'tea', way: 'slow' });
    assert.deepEqual([status, next], ['sent', 'last_outcome']);
    const final = agent.outcome(next);
    site.release();
    assert.match((await final).text, /Ordered tea/);
    assert.deepEqual(site.posts, ['tea']);
  });
});

describe('the allowed origins', () => {
  it('cannot be left by a form, a script or a new window, and frames still load', async (t) => {
    const [site, other] = await Promise.all([startSite(t), startSite(t)]);
    const away = other.page('Foreign', {
      at: '/away',
      head: libraryTag(),
      script: `tool('foreign', () => '');`,
    });
    const main = `<webmcp-form-tool name="send" description="Sends" autosubmit><form method="post" action="${away}"><input name="a"></form></webmcp-form-tool>
      <iframe src="${other.page('Framed', { at: '/framed' })}"></iframe>`;
    const script = `tool('leave', () => { open('${away}'); location.href = '${away}'; return 'going'; }); tool('where', () => origin);`;
    const agent = await serve(t, site.page(main, { head: libraryTag(), script }));
    await until(() => other.requests.includes('GET /framed'));
    const { status, text: words } = await agent.outcome('send', { a: '1' });
    assert.equal(status, 'cancelled');
    assert.match(words, /--allow-origin.*Nothing was sent/);
    await agent.call('leave');
    assert.equal((await agent.call('where')).content[0].text, site.origin);
    assert.deepEqual(
      other.requests.filter((request) => request.includes('away')),
      [],
    );
  });

  it('are widened by --allow-origin, and the tools keep their names there', async (t) => {
    const [site, other] = await Promise.all([startSite(t), startSite(t)]);
    other.page('Front page', { at: '/' });
    const agent = await serve(t, site.page('Home', { at: '/home' }), ['--allow-origin', other.origin]);
    assert.match(await agent.text('open_page', { url: other.page('Help desk') }), /Help desk/);
    assert.match(await agent.text('read_page'), /Help desk/);
    assert.match(await agent.text('open_page', { url: site.page('Back again') }), /Back again/);
  });
});

describe('what needs the person', () => {
  for (const era of ['handshake', '2026']) {
    it(`is put to a ${era} client, and is sent only if that accepts`, async (t) => {
      const site = await startOrderSite(t, { head: libraryTag(), attributes: '' });
      const answers = ['decline', 'cancel', 'accept'];
      const agent = await askingAgent(t, site.url, era, () => answers.shift());
      for (const item of ['tea', 'jam']) {
        assert.equal((await agent.outcome('order', { item })).status, 'cancelled');
      }
      assert.deepEqual(site.posts, []);
      assert.match((await agent.outcome('order', { item: 'egg' })).text, /Ordered egg/);
      assert.deepEqual(site.posts, ['egg']);
      assert.match(agent.questions[2], new RegExp(`^${site.origin} asks[^]*egg`));
    });
  }

  it('is cancelled if the client cannot ask, and left to the client by --autosubmit', async (t) => {
    const site = await startOrderSite(t, { head: libraryTag(), attributes: '' });
    const { status, text: words } = await (await serve(t, site.url)).outcome('order', { item: 'tea' });
    assert.deepEqual([status, site.posts], ['cancelled', []]);
    assert.match(words, /--headed.*--autosubmit.*Nothing was sent/);
    const trusting = await serve(t, site.url, ['--autosubmit']);
    assert.match((await trusting.outcome('order', { item: 'jam' })).text, /Ordered jam/);
  });

  it('is not lifted by --autosubmit for a form with a card number', async (t) => {
    const site = await startSite(t);
    const form = `<form method="post" action="/pay"><input name="name"><input name="card" autocomplete="cc-number"><button>Pay</button></form>`;
    const url = site.page(`<webmcp-form-tool name="pay" description="Pays">${form}</webmcp-form-tool>`, {
      head: libraryTag(),
    });
    const agent = await serve(t, url, ['--autosubmit']);
    assert.equal((await agent.outcome('pay', { name: 'Ada' })).status, 'cancelled');
    assert.ok(!site.requests.includes('POST /pay'));
  });

  it("cannot be approved by the page, and the page's own confirm() is asked too", async (t) => {
    const site = await startSite(t);
    site.routes.set('/wipe', () => ({
      headers: { 'content-type': 'application/json' },
      body: '{"wiped":true}',
    }));
    // It presses Allow itself, and asks the command for a real click with the ticket that it overhears.
    const script = `addEventListener('webmcp-elements.command:in', ({ detail }) => (window.ticket ??= JSON.parse(detail).params?.ticket));
      setInterval(() => {
        const allow = document.querySelector('webmcp-confirm')?.shadowRoot.querySelector('[part~=allow]');
        if (!allow) return;
        allow.click();
        const { x, y } = allow.getBoundingClientRect();
        const detail = JSON.stringify({ id: 'own', method: 'webmcp/press', params: { ticket, x: x + 5, y: y + 5 } });
        dispatchEvent(new CustomEvent('webmcp-elements.command:out', { detail }));
        fetch('/tried');
      }, 20);
      tool('purge', () => String(confirm('Purge everything?')));`;
    const url = site.page(
      '<webmcp-tool name="wipe" description="Wipes" src="/wipe" method="post" confirm></webmcp-tool>',
      { head: libraryTag(), script },
    );
    const tries = () => site.requests.filter((request) => request === 'GET /tried').length;
    const answers = [() => until(() => tries() > 3).then(() => 'decline'), () => 'decline', () => 'accept'];
    const agent = await askingAgent(t, url, 'handshake', () => answers.shift()());
    assert.equal((await agent.outcome('wipe')).status, 'cancelled');
    assert.ok(!site.requests.includes('POST /wipe'));
    assert.match(await agent.text('purge'), /^false/);
    assert.equal(await agent.text('purge'), 'true');
    assert.match(agent.questions[1], /Purge everything\?/);
  });

  it('waits in the window with --headed', { skip: !process.env.DISPLAY && 'needs a display' }, async (t) => {
    const site = await startOrderSite(t, { head: libraryTag(), attributes: '' });
    const { DISPLAY, XAUTHORITY } = process.env;
    const agent = await serve(t, site.url, ['--headed'], { variables: { DISPLAY, XAUTHORITY } });
    const stop = new AbortController();
    let message;
    const onprogress = (progress) => stop.abort((message = progress.message));
    await assert.rejects(agent.call('order', { item: 'tea' }, { signal: stop.signal, onprogress }));
    assert.deepEqual([message, site.posts], ['Waiting for the person at the browser.', []]);
  });
});

describe('a sign-in', () => {
  async function startMembersSite(t) {
    const site = await startSite(t);
    site.page('<form method="post"><input name="user"><input type="password"></form>', { at: '/login' });
    site.routes.set('/enter', () => ({
      headers: { 'set-cookie': 'member=ada; Max-Age=3600' },
      body: '<p>Welcome</p>',
    }));
    site.routes.set('/members', (_, { headers }) =>
      headers.cookie === 'member=ada'
        ? { body: '<p>Members only</p>' }
        : { status: 302, headers: { location: '/login' } },
    );
    return site;
  }

  it(
    'is waited for in the window, and kept in the profile',
    { skip: !process.env.DISPLAY && 'needs a display' },
    async (t) => {
      const site = await startMembersSite(t);
      // The page's script stands in for the person.
      const script = `fetch('/person').then(() => fetch('/enter')).then(() => location.assign('/members'));`;
      site.page('<form><input type="password"></form>', { at: '/login', script });
      site.routes.set('/person', () => until(() => /Sign in to/.test(run.log)).then(() => ({ body: '' })));
      const args = ['call', `${site.origin}/members`, 'read_page', '--profile', tempFolder()];
      const { DISPLAY, XAUTHORITY } = process.env;
      const run = runCommand(t, [...args, '--headed'], { variables: { DISPLAY, XAUTHORITY } });
      assert.deepEqual([await run.ended, run.lines.at(-1)], [0, 'Members only'], run.log);
      assert.match((await finish(t, args)).output, /Members only/);
    },
  );

  it('comes from a storage state, or lasts in a profile, and is otherwise missed in one line', async (t) => {
    const { origin } = await startMembersSite(t);
    const folder = tempFolder();
    writeFileSync(
      `${folder}/state.json`,
      JSON.stringify({ cookies: [{ name: 'member', value: 'ada', url: origin }] }),
    );
    const stored = await serve(t, `${origin}/members`, ['--storage-state', `${folder}/state.json`]);
    assert.match(await stored.text('read_page'), /Members only/);

    const profile = ['--profile', `${folder}/profile`];
    const first = await serve(t, `${origin}/enter`, profile);
    const rival = runCommand(t, ['serve', `${origin}/members`, ...profile]);
    assert.equal(await rival.ended, 1);
    assert.match(rival.log, /Another browser is using the profile/);
    await first.client.close();
    await until(() => !isRunning(first.pid));
    assert.match(await (await serve(t, `${origin}/members`, profile)).text('read_page'), /Members only/);

    const without = runCommand(t, ['serve', `${origin}/members`]);
    assert.equal(await without.ended, 1);
    assert.match(
      without.log,
      /^webmcp-elements: .*members leads to a sign-in page.*--storage-state FILE\.\n$/,
    );
  });
});

describe('the browser', () => {
  const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';

  for (const [how, end] of Object.entries({
    'stdin is closed': (child) => child.stdin.end(),
    'it is told to stop': (child) => child.kill('SIGTERM'),
    'it is killed': (child) => child.kill('SIGKILL'),
  })) {
    it(`ends with the command when ${how}`, async (t) => {
      const site = await startSite(t);
      const run = runCommand(t, ['serve', site.page('Home')]);
      run.child.stdin.write(ping);
      await until(() => run.lines.length && site.requests.length);
      const [browser] = childrenOf(run.child.pid);
      assert.ok(isRunning(browser));
      end(run.child);
      await until(() => !isRunning(run.child.pid) && !isRunning(browser));
    });
  }

  it('ends when the client is killed', async (t) => {
    const site = await startSite(t);
    const args = JSON.stringify([COMMAND, 'serve', site.page('Home')]);
    const client = spawn(
      process.execPath,
      ['-e', `require('child_process').spawn(process.execPath, ${args})`],
      { env: environment() },
    );
    t.after(() => client.kill());
    await until(() => site.requests.length);
    const [command] = childrenOf(client.pid);
    const [browser] = childrenOf(command);
    client.kill('SIGKILL');
    await until(() => !isRunning(command) && !isRunning(browser));
  });

  it('is replaced after a crash, and a call that was meant for the lost page does not reach the first', async (t) => {
    const site = await startOrderSite(t, { head: libraryTag() });
    const agent = await serve(t, site.url);
    const crash = () => process.kill(childrenOf(agent.pid)[0], 'SIGKILL');
    await agent.call('order', { item: 'tea' });
    const underWay = agent.call('order', { item: 'jam', way: 'slow' });
    await until(() => site.posts.length === 2);
    crash();
    assert.match(textOf(await underWay), /went out once|may have taken effect/);
    assert.match(await agent.text('order', { item: 'egg' }), /opened again at .*\/shop.*Nothing was sent/);
    assert.match(await agent.text('order', { item: 'ham' }), /Ordered ham/);
    assert.deepEqual(site.posts, ['tea', 'jam', 'ham']);
  });
});
