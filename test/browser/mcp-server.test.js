import { expect } from '@open-wc/testing';
import {
  chunksOf,
  failingOnce,
  namesOf,
  openApi,
  openWithTools,
  rawClient,
  rejection,
  says,
  slowTool,
  textOf,
  tool,
} from '../support/script-tools.js';
import { library, nextEvent, until } from '../support/site.js';

const callOf = (id, name, input) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: input },
});
const answerTo = ({ heard }, id) => until(() => heard.find((message) => message.id === id));

function countListChanges(site, client) {
  const counter = { count: 0 };
  client.setNotificationHandler(
    site.window.stockMcp.types.ToolListChangedNotificationSchema,
    () => counter.count++,
  );
  return counter;
}

describe('the MCP server', () => {
  it('is downloaded only when a client knocks, and then lists and calls', async () => {
    const { site, api } = await openApi();
    api.registerTool(tool('hello'));
    await site.tool('hello');
    expect(chunksOf(site)).to.eql([]);
    const client = await site.mcp();
    expect((await client.listTools()).tools).to.eql([
      { name: 'hello', description: 'The hello tool', inputSchema: { type: 'object', properties: {} } },
    ]);
    expect(await client.callTool({ name: 'hello' })).to.eql(says('hello ran'));
    expect(client.getServerCapabilities()).to.eql({ tools: { listChanged: true } });
    expect(site.problems).to.eql([]);
  });

  it('connects a client that was made before the script ran', async () => {
    const { site } = await openApi({ script: '' });
    const asked = nextEvent(site.window, 'message');
    const connecting = site.mcp();
    await asked;
    site.document.head.append(
      Object.assign(site.document.createElement('script'), { src: '/dist/webmcp-elements.js' }),
    );
    expect(await (await connecting).ping()).to.eql({});
  });

  it('loses no message while it loads, and runs each once', async () => {
    const { site, api } = await openApi();
    const seen = [];
    api.registerTool(tool('note', { execute: ({ n }) => seen.push(n) }));
    const raw = rawClient(site);
    for (const n of [1, 2, 3]) raw.send(callOf(n, 'note', { n }));
    await answerTo(raw, 3);
    expect(seen).to.eql([1, 2, 3]);
  });

  it('gives a clear error when its chunk fails to load, and tries again at the next knock', async () => {
    const { site } = await openApi(failingOnce('mcp-server'));
    expect((await rejection(site.mcp())).message).to.match(/failed to load.*Try again/);
    expect(site.window.WebMCP.getRegistry().status.transports.tab.state).to.equal('failed');
    expect(await (await site.mcp()).ping()).to.eql({});
  });

  it('works from the single-file build', async () => {
    const { site, call } = await openWithTools([tool('hello')], {
      script: library.replace('.js', '.all.js'),
    });
    expect(await call('hello')).to.eql(says('hello ran'));
    expect(chunksOf(site)).to.eql(['all']);
  });

  it('reports no violation under a strict CSP, and leaves the settings of Zod as they were', async () => {
    const headers = { 'content-security-policy': "script-src 'self'; require-trusted-types-for 'script'" };
    const { site, api } = await openApi({
      headers,
      mcp: false,
      app: "window.stockMcp = { post: (message) => postMessage(message, '*') };",
    });
    api.registerTool(
      tool('hello', { inputSchema: { type: 'object', properties: { n: { multipleOf: 1 } } } }),
    );
    const raw = rawClient(site);
    const params = {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'raw', version: '1' },
    };
    raw.send({ jsonrpc: '2.0', id: 0, method: 'initialize', params });
    raw.send({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
    raw.send(callOf(2, 'hello', { n: 1 }));
    expect((await answerTo(raw, 0)).result.protocolVersion).to.equal('2025-06-18');
    expect((await answerTo(raw, 1)).result.tools).to.have.length(1);
    expect((await answerTo(raw, 2)).result).to.eql(says('hello ran'));
    expect(site.problems).to.eql([]);
    expect(site.window.__zod_globalConfig.jitless).to.equal(undefined);
  });

  it("passes a client's cancellation to the tool's signal", async () => {
    const slow = slowTool('slow');
    const { call } = await openWithTools([slow.definition]);
    const controller = new AbortController();
    const calling = rejection(call('slow', {}, { signal: controller.signal }));
    const { signal } = await slow.started;
    controller.abort();
    await Promise.all([nextEvent(signal, 'abort'), calling]);
    expect(signal.reason.name).to.equal('AbortError');
  });

  it('reports progress to a client that asks for it', async () => {
    const slow = slowTool('slow');
    const { call } = await openWithTools([slow.definition]);
    const heard = Promise.withResolvers();
    const calling = call('slow', {}, { onprogress: heard.resolve });
    (await slow.started).progress({ progress: 1, total: 2, message: 'Half' });
    expect(await heard.promise).to.eql({ progress: 1, total: 2, message: 'Half' });
    slow.finish('done');
    expect(textOf(await calling)).to.equal('done');
  });

  it('raises progress that would stand still or fall', async () => {
    const slow = slowTool('slow');
    const { call } = await openWithTools([slow.definition]);
    const heard = [];
    const calling = call('slow', {}, { onprogress: ({ progress }) => heard.push(progress) });
    for (const progress of [0, 0, 5, 2, 6]) (await slow.started).progress({ progress });
    await until(() => heard.length === 5);
    expect(heard).to.eql([0, 0.001, 5, 5.001, 6]);
    slow.finish('done');
    await calling;
  });

  it('sends one list_changed for a burst, even when each registration is awaited', async () => {
    const { site, api, client } = await openWithTools([]);
    const changes = countListChanges(site, client);
    for (let i = 0; i < 50; i++) api.registerTool(tool(`a${i}`));
    await until(() => changes.count);
    await site.tool('a49');
    for (let i = 0; i < 5; i++) await site.document.modelContext.registerTool(tool(`b${i}`));
    await until(() => changes.count > 1);
    expect((await client.listTools()).tools).to.have.length(55);
    expect(changes.count).to.equal(2);
  });

  it('leaves out only the tool that a client would refuse, with a warning', async () => {
    const { site, client } = await openWithTools([
      tool('good'),
      tool('bad', { inputSchema: { type: 'object', required: 'q' } }),
    ]);
    expect(namesOf((await client.listTools()).tools)).to.eql(['good']);
    expect(site.problems.join()).to.match(/"bad" is hidden from MCP clients.*inputSchema\.required/);
  });

  it('does the same for an output schema that a client could not compile', async () => {
    const slips = [
      { type: 'text' },
      { required: true },
      { enum: [] },
      { pattern: '(' },
      { items: { $ref: '#/$defs/none' } },
    ];
    const withMember = (name, member) =>
      tool(name, { outputSchema: { type: 'object', properties: { type: member } } });
    const { site, client } = await openWithTools([
      withMember('good', { $ref: '#' }),
      ...slips.map((slip, index) => withMember(`bad${index}`, slip)),
    ]);
    expect(namesOf((await client.listTools()).tools)).to.eql(['good']);
    expect(site.problems).to.have.length(slips.length);
    expect(site.problems[0]).to.include('"bad0"').and.include('"type": "text"');
  });

  it('answers an unknown tool with an error that says what to do', async () => {
    const { call } = await openWithTools([]);
    const result = await call('nothing');
    expect(result.isError).to.equal(true);
    expect(textOf(result)).to.match(/no tool named "nothing".*List the tools/);
  });

  it('refuses malformed JSON-RPC and goes on serving', async () => {
    const { site, call } = await openWithTools([tool('hello')]);
    const raw = rawClient(site);
    for (const junk of [
      null,
      7,
      'text',
      [],
      {},
      { id: {} },
      { jsonrpc: '2.0', id: 'stray', result: {} },
      { method: 'notifications/cancelled' },
    ]) {
      raw.send(junk);
    }
    raw.send({ id: 'version', method: 'tools/call', params: { name: 'hello' } });
    raw.send({ jsonrpc: '2.0', id: 'method', method: 5 });
    raw.send({ jsonrpc: '2.0', id: 'unknown', method: 'tools/explode' });
    raw.send({ jsonrpc: '2.0', id: 'params', method: 'tools/call', params: 'hello' });
    raw.send(callOf('arguments', 'hello', [1]));
    const codes = await Promise.all(
      ['version', 'method', 'unknown', 'params'].map(async (id) => (await answerTo(raw, id)).error.code),
    );
    expect(codes).to.eql([-32600, -32600, -32601, -32602]);
    expect(textOf((await answerTo(raw, 'arguments')).result)).to.include('must be an object');
    expect(await call('hello')).to.eql(says('hello ran'));
    expect(site.problems).to.eql([]);
  });

  it('names its clients in the status', async () => {
    const { site, api } = await openApi();
    const registry = site.window.WebMCP.getRegistry();
    expect(registry.status.transports.tab).to.eql({ state: 'listening', detail: 'mcp-default' });
    await Promise.all([site.mcp(), nextEvent(registry, 'status')]);
    api.configure({ allowedOrigins: [location.origin] });
    expect(registry.status.transports.tab).to.eql({ state: 'connected', clients: ['test'] });
  });
});

describe('two clients in one tab', () => {
  it("get an error, not each other's result, for two slow calls with one id", async () => {
    const slow = slowTool('slow');
    const { site, client } = await openWithTools([slow.definition, tool('quick')]);
    const other = await site.mcp();
    const first = rejection(client.callTool({ name: 'slow' }));
    const { signal } = await slow.started;
    const errors = await Promise.all([first, rejection(other.callTool({ name: 'quick' }))]);
    for (const error of errors) expect(error.message).to.include('Two requests in flight have the id 1');
    expect(signal.aborted).to.equal(true);
  });

  it('get that error for instant calls too, neither of which runs', async () => {
    const { site, client, testing } = await openWithTools([tool('a'), tool('b')]);
    await testing.executeTool('a');
    const other = await site.mcp();
    const errors = await Promise.all([
      rejection(client.callTool({ name: 'a' })),
      rejection(other.callTool({ name: 'b' })),
    ]);
    for (const error of errors) expect(error.message).to.include('Two requests in flight');
    expect(testing.getToolCalls()).to.have.length(1);
    expect(await other.callTool({ name: 'b' })).to.eql(says('b ran'));
  });

  it('can connect and list at the same moment', async () => {
    const { site, api } = await openApi();
    api.registerTool(tool('a'));
    const clients = await Promise.all([site.mcp(), site.mcp()]);
    const lists = await Promise.all(clients.map((client) => client.listTools()));
    expect(lists.map(({ tools }) => namesOf(tools))).to.eql([['a'], ['a']]);
  });
});
