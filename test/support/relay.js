// The real command, on a free port and with a home folder of its own, and the stock clients that talk to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { WebSocket } from 'ws';
import { findChromium } from '../../scripts/chromium.js';

export const COMMAND = path.resolve('dist/lib/cli/main.js');
export const TOKEN = 'token-of-the-tests';
export const PAIR = ['webmcp_list_tools', 'webmcp_call_tool'];
export const textOf = ({ content }) => content.map(({ text }) => text).join('\n');

/** Resolves with the first truthy value of `read`, for states that announce themselves with no event. */
export async function until(read, seconds = 20) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await delay(10)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Never came true: ${read}`);
}

/** Gathers what must be ended, for `after`. Everything here takes one, or a test's context, as `scope`. */
export function createScope() {
  const endings = [];
  return {
    after: (end) => endings.push(end),
    async end() {
      for (const end of endings.splice(0).reverse()) await end();
    },
  };
}

const folders = [];
process.on('exit', () =>
  folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })),
);

export function tempFolder() {
  folders.push(mkdtempSync(path.join(tmpdir(), 'webmcp-elements-')));
  return folders.at(-1);
}

export async function listen(scope, server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  scope.after(() => {
    server.close();
    server.closeAllConnections?.();
  });
  return server.address().port;
}

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const environment = ({ home = tempFolder(), token = TOKEN, variables } = {}) => ({
  PATH: process.env.PATH,
  HOME: home,
  USERPROFILE: home,
  WEBMCP_TOKEN: token,
  ...(findChromium() && { CHROME_PATH: findChromium() }),
  ...variables,
});

/** The command with its raw streams. `lines` gathers stdout, and `ended` gives the exit code. */
export function runCommand(scope, args, { stdin = 'pipe', program = COMMAND, ...settings } = {}) {
  const child = spawn(process.execPath, [program, ...args.map(String)], {
    env: environment(settings),
    stdio: [stdin, 'pipe', 'pipe'],
  });
  const run = { child, lines: [], log: '', ended: once(child, 'close').then(([code]) => code) };
  createInterface(child.stdout).on('line', (line) => run.lines.push(line));
  child.stderr.on('data', (chunk) => (run.log += chunk));
  scope.after(() => child.kill());
  return run;
}

export async function finish(scope, args, settings) {
  const run = runCommand(scope, args, settings);
  return { code: await run.ended, output: run.lines.join('\n'), log: run.log };
}

export async function runRelay(scope, flags = [], settings = {}) {
  const port = settings.port ?? (await freePort());
  const run = Object.assign(runCommand(scope, ['relay', '--port', port, ...flags], settings), { port });
  await until(() => /Listening|Joined/.test(run.log));
  return run;
}

/**
 * A stock client. The era is `handshake` (SDK 1.x) or `2026`.
 * `changes` counts its `list_changed` notifications.
 */
export async function connectAgent(scope, era, transport, { name = 'test', capabilities } = {}) {
  const agent = { changes: 0 };
  const listChanged = { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => agent.changes++ } };
  const info = { name, version: '1.0.0' };
  const client =
    era === '2026'
      ? new Client(info, { listChanged, capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } })
      : new OldClient(info, { listChanged, capabilities });
  scope.after(() => client.close());
  await client.connect(transport);
  return Object.assign(agent, {
    client,
    tools: async () => (await client.listTools()).tools,
    names: async () => (await agent.tools()).map(({ name }) => name).filter((name) => !PAIR.includes(name)),
    /** Waits for it. */
    tool: (name) => until(async () => (await agent.tools()).find((tool) => tool.name === name)),
    pageTools: async () =>
      (await agent.call('webmcp_list_tools')).structuredContent.tools.filter(({ tabId }) => tabId),
    call(name, input = {}, options = undefined) {
      const params = { name, arguments: input };
      return era === '2026' ? client.callTool(params, options) : client.callTool(params, undefined, options);
    },
    outcome: async (name, input) => (await agent.call(name, input)).structuredContent,
    text: async (name, input) => textOf(await agent.call(name, input)),
  });
}

/** Starts the command as a desktop client does. */
export async function commandAgent(scope, args, { era = 'handshake', program = COMMAND, ...settings } = {}) {
  const Transport = era === '2026' ? StdioClientTransport : OldStdio;
  const transport = new Transport({
    command: process.execPath,
    args: [program, ...args],
    env: environment(settings),
    stderr: 'pipe',
  });
  let log = '';
  transport.stderr.on('data', (chunk) => (log += chunk));
  const agent = await connectAgent(scope, era, transport, settings);
  await agent.tools();
  return Object.assign(agent, { pid: transport.pid, log: () => log });
}

export async function stdioAgent(scope, { port, flags = [], ...settings } = {}) {
  port ??= await freePort();
  return Object.assign(await commandAgent(scope, ['relay', '--port', String(port), ...flags], settings), {
    port,
  });
}

export async function httpAgent(scope, { era = 'handshake', port }) {
  const Transport = era === '2026' ? StreamableHTTPClientTransport : OldHttp;
  const transport = new Transport(new URL(`http://127.0.0.1:${port}/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${TOKEN}` } },
  });
  return Object.assign(await connectAgent(scope, era, transport), { port });
}

/** Every way for a client to reach a relay, each as a function that starts both. */
export const agentKinds = ['handshake', '2026'].flatMap((era) => [
  [`a ${era} client on stdio`, (scope) => stdioAgent(scope, { era })],
  [
    `a ${era} client on HTTP`,
    async (scope) => httpAgent(scope, { era, port: (await runRelay(scope, ['--http'])).port }),
  ],
]);

/**
 * Opens a socket to the relay. `received` gathers its messages.
 * Rejects with the HTTP status if it is refused.
 */
export async function openSocket(scope, port, { path: route = '/', ...options } = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${route}`, options);
  const received = [];
  socket.on('message', (data) => received.push(JSON.parse(data)));
  scope.after(() => socket.terminate());
  await once(socket, 'open');
  socket.on('error', () => {});
  return Object.assign(socket, {
    received,
    post: (message) => socket.send(JSON.stringify({ jsonrpc: '2.0', ...message })),
  });
}

export const plainTool = (name, more = {}) => ({
  name,
  description: name,
  inputSchema: { type: 'object' },
  ...more,
});

/**
 * Stands in for a page, to say what no real one would.
 * `answer` gives a call's result, or nothing to leave it open.
 */
export async function fakePage(
  scope,
  port,
  tools,
  {
    origin = 'http://localhost',
    pageId,
    path: route = '/',
    answer = ({ name }) => ({ content: [{ type: 'text', text: name }] }),
  } = {},
) {
  const socket = Object.assign(await openSocket(scope, port, { origin }), { tools, calls: [] });
  socket.on('message', (data) => {
    const { id, method, params } = JSON.parse(data);
    if (method === 'tools/call') socket.calls.push(params);
    const result =
      method === 'tools/call' ? answer(params) : method === 'tools/list' ? { tools: socket.tools } : {};
    if (method && id && result !== undefined) socket.post({ id, result });
  });
  socket.post({ method: 'webmcp/page', params: { pageId, url: origin + route, title: 'Fake' } });
  return socket;
}
