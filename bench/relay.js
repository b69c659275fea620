// From a stock stdio client to a page's tool and back, through each relay, in one Chromium.
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { COMMAND, createScope, environment, freePort, until } from '../test/support/relay.js';
import { libraryTag, startBrowser, startSite } from '../test/support/top-level.js';
import { median } from './support/median.js';

const ROUNDS = 61;
const PEER = 'node_modules/@mcp-b/webmcp-local-relay/dist';
const peerName = '@mcp-b/webmcp-local-relay';

const toolsOf = (tab, count) => `for (let index = 0; index < ${count}; index++) {
  tool('echo_${tab}_' + index, ({ text }) => ({ content: [{ type: 'text', text }] }), {
    inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  });
}`;

const echoServer = (port) => `(function dial() {
  const socket = new WebSocket('ws://127.0.0.1:${port}');
  socket.onerror = () => setTimeout(dial, 50);
  socket.onmessage = ({ data }) => {
    const { id, method, params } = JSON.parse(data);
    const greeting = { ...params, serverInfo: { name: 'echo', version: '1' }, capabilities: { tools: {} } };
    const result = method === 'tools/call' ? { content: [{ type: 'text', text: params.arguments.text }] } : greeting;
    if (id !== undefined) socket.send(JSON.stringify({ jsonrpc: '2.0', id, result }));
  };
})();`;

/** For each relay: its command, and the URL of a page that joins it and runs `script`. */
const relays = {
  ours: {
    args: (port) => [COMMAND, 'relay', '--port', port],
    page: (site, port, script) => site.page('', { head: libraryTag(port), script }),
  },
  peer: {
    args: (port, site) => [
      `${PEER}/cli.js`,
      '--host',
      '127.0.0.1',
      '--port',
      port,
      '--widget-origin',
      site.origin,
    ],
    page(site, port, script) {
      // Its frame scans other ports when this one is silent. The policy keeps it to this one.
      const headers = { 'content-security-policy': `connect-src ws://127.0.0.1:${port}` };
      site.routes.set('/embed.js', () => ({ body: readFileSync(`${PEER}/browser/embed.js`) }));
      site.routes.set('/widget.html', () => ({ headers, body: readFileSync(`${PEER}/browser/widget.html`) }));
      const head = `<script src="/node_modules/@mcp-b/global/dist/index.iife.js"></script><script defer src="/embed.js" data-relay-port="${port}"></script>`;
      return site.page('', { head, script });
    },
  },
};

async function connect(scope, args) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  scope.after(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: environment(), stderr: 'ignore' }),
  );
  return client;
}

async function startRelay(scope, browser, relay, { tabs, tools }) {
  const [site, port] = [await startSite(scope), String(await freePort())];
  const client = await connect(scope, relay.args(port, site));
  for (let tab = 0; tab < tabs; tab++) await browser.open(scope, relay.page(site, port, toolsOf(tab, tools)));
  await until(
    async () =>
      (await client.listTools()).tools.filter(({ name }) => name.startsWith('echo_')).length === tabs * tools,
    120,
  );
  return client;
}

async function startEcho(scope, browser) {
  const [site, port] = [await startSite(scope), String(await freePort())];
  const [client] = await Promise.all([
    connect(scope, ['bench/support/echo-relay.js', port]),
    browser.open(scope, site.page('', { script: echoServer(port) })),
  ]);
  return client;
}

const callWith = (text) => async (client) => {
  const { content } = await client.callTool({ name: 'echo_0_0', arguments: { text } });
  if (content[0].text !== text) throw new Error(`The echo came back wrong: ${content[0].text.slice(0, 200)}`);
};

/** The median microseconds of each client, over interleaved rounds. The first round only warms up. */
async function race(clients, action, times) {
  const samples = clients.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, client] of clients.entries()) {
      for (let count = 0; count < times; count++) {
        const start = performance.now();
        await action(client);
        if (round) samples[index].push((performance.now() - start) * 1000);
      }
    }
  }
  return samples.map(median);
}

export default async function measureRelay() {
  const rows = [];
  for (const size of [
    { tabs: 2, tools: 20 },
    { tabs: 20, tools: 200 },
  ]) {
    const scope = createScope();
    try {
      const browser = await startBrowser(scope);
      const clients = [
        await startRelay(scope, browser, relays.ours, size),
        await startRelay(scope, browser, relays.peer, size),
      ];
      const among = `${size.tabs} tabs of ${size.tools} tools`;
      const add = (measure, [ours, peer], goal) =>
        rows.push({ measure, unit: 'µs', ours, peer, peerName, goal });
      const call = await race([...clients, await startEcho(scope, browser)], callWith('Hello'), 50);
      add(`Call from a stdio client to a page, ${among}`, call, 0.5);
      rows.push({
        measure: `The same call beside the floor, ${among}`,
        unit: 'µs',
        ours: call[0],
        peer: call[2],
        peerName: 'bare stdio-to-WebSocket echo',
        goal: 2,
      });
      add(`Call with 100 kB each way, ${among}`, await race(clients, callWith('x'.repeat(100_000)), 3));
      add(`tools/list, ${among}`, await race(clients, (client) => client.listTools(), 2));
    } finally {
      await scope.end();
    }
  }
  return rows;
}
