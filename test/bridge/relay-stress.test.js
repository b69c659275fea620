import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { Page } from '../../dist/lib/relay/page.js';
import { Peer } from '../../dist/lib/core/wire/peer.js';
import {
  fakePage,
  httpAgent,
  openSocket,
  plainTool,
  runRelay,
  stdioAgent,
  TOKEN,
  until,
} from '../support/relay.js';

const seed = 20_27;
const PORTABLE_NAME = /^[A-Za-z_][\w-]{0,50}$/;

const words = (text) => fc.constantFrom(...text.split(' '));
const anything = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
const methods = words(
  'initialize ping tools/list tools/call server/discover subscriptions/listen webmcp/page webmcp/hello __proto__ notifications/progress notifications/cancelled notifications/tools/list_changed',
);
const params = fc.dictionary(
  words('name arguments cursor _meta progressToken progress requestId url title pageId'),
  fc.oneof(anything, words('webmcp_call_tool browser_read')),
);
const envelopes = fc.record(
  {
    jsonrpc: fc.constant('2.0'),
    id: fc.oneof(fc.nat(9), anything),
    method: fc.oneof({ weight: 5, arbitrary: methods }, anything),
    params: fc.oneof(params, anything),
  },
  { requiredKeys: ['jsonrpc'] },
);
const replies = fc.record(
  { id: fc.oneof(fc.nat(9), anything), result: anything, error: anything },
  { requiredKeys: [] },
);
const messages = fc.oneof(
  fc.oneof({ weight: 4, arbitrary: envelopes }, replies, anything).map(JSON.stringify),
  fc.string({ unit: 'grapheme' }),
);

const schemas = fc
  .letrec((tie) => ({
    schema: fc.record(
      {
        type: fc.oneof(words('object string array text'), anything),
        properties: fc.oneof({ maxDepth: 2 }, anything, fc.dictionary(words('a b __proto__'), tie('schema'))),
        ...Object.fromEntries(
          ['required', 'enum', 'pattern', 'format', '$ref', 'items', 'minimum'].map((keyword) => [
            keyword,
            fc.oneof(fc.constant(undefined), anything),
          ]),
        ),
      },
      { requiredKeys: [] },
    ),
  }))
  .schema.map((schema) => ({ ...schema, type: 'object' }));
const descriptors = fc.record(
  {
    name: fc.oneof(
      fc.string({ unit: 'grapheme', size: 'medium' }),
      words('a.b a_b browser_tabs webmcp_call_tool'),
    ),
    description: fc.oneof(fc.string(), anything),
    inputSchema: fc.oneof(schemas, fc.constant({ type: 'object' })),
    outputSchema: schemas,
    annotations: anything,
  },
  { requiredKeys: ['name', 'inputSchema'] },
);

describe('a relay under seeded fuzzing', () => {
  it('outlives any message from a page, a guest, stdio or HTTP', async (t) => {
    const relay = await runRelay(t, ['--http']);
    const agent = await httpAgent(t, relay);
    await fakePage(t, relay.port, [plainTool('steady')]);
    await agent.tool('steady');
    const page = await fakePage(t, relay.port, []);
    const guest = await openSocket(t, relay.port, { path: '/relay' });
    const samples = fc.sample(messages, { seed, numRuns: 3000 });
    for (const text of samples) {
      for (const socket of [page, guest]) socket.send(text);
      relay.child.stdin.write(`${text}\n`);
    }
    const headers = {
      authorization: `Bearer ${TOKEN}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    for (const body of samples.slice(0, 200)) {
      const response = await fetch(`http://127.0.0.1:${relay.port}/mcp`, { method: 'POST', headers, body });
      await response.body?.cancel();
      assert.ok(response.status < 500, body);
    }
    page.post({ id: 'last', method: 'ping' });
    relay.child.stdin.write('{"jsonrpc":"2.0","id":"last","method":"ping"}\n');
    await until(
      () =>
        page.received.some(({ id }) => id === 'last') &&
        relay.lines.some((line) => JSON.parse(line).id === 'last'),
    );
    assert.equal(await agent.text('steady'), 'steady');
  });

  it('gives clients of both eras a list that they accept, whatever a page lists', async (t) => {
    const agent = await stdioAgent(t, { flags: ['--http'] });
    await fakePage(t, agent.port, [...fc.sample(descriptors, { seed, numRuns: 5000 }), plainTool('last')]);
    await agent.tool('last');
    for (const client of [agent, await httpAgent(t, { port: agent.port, era: '2026' })]) {
      const names = (await client.tools()).map(({ name }) => name);
      assert.ok(names.length > 100);
      assert.equal(new Set(names).size, names.length);
      assert.deepEqual(
        names.filter((name) => !PORTABLE_NAME.test(name)),
        [],
      );
    }
  });

  it('answers every call, whatever a page returns', async (t) => {
    const agent = await stdioAgent(t);
    const block = fc.record(
      { type: words('text image resource other'), text: anything, data: anything, annotations: anything },
      { requiredKeys: ['type'] },
    );
    const result = fc.record(
      {
        content: fc.oneof(fc.array(block, { maxLength: 2 }), anything),
        structuredContent: anything,
        isError: anything,
      },
      { requiredKeys: [] },
    );
    const results = fc.sample(fc.oneof(result, anything), { seed, numRuns: 1000 });
    await fakePage(t, agent.port, [plainTool('any')], { answer: (call) => results[call.arguments.index] });
    await agent.tool('any');
    for (const index of results.keys()) {
      assert.ok(Array.isArray((await agent.call('any', { index })).content));
    }
  });
});

describe('a relay at scale', () => {
  it('routes each call to its own tab among 100 tabs of 100 tools with the same names', async (t) => {
    const agent = await stdioAgent(t);
    const tools = Array.from({ length: 100 }, (_, index) => plainTool(`tool${index}`));
    const pageIds = tools.map((_, index) => 100_000 + index);
    for (const pageId of pageIds) {
      await fakePage(t, agent.port, tools, {
        pageId,
        answer: () => ({ content: [{ type: 'text', text: String(pageId) }] }),
      });
    }
    await until(async () => new Set(await agent.names()).size === 10_000);
    const answers = await Promise.all(
      pageIds.map((tabId) => agent.text('webmcp_call_tool', { name: 'tool7', tabId })),
    );
    assert.deepEqual(answers, pageIds.map(String));
  });

  it('splits a list that is too long for one message, and takes at most 10,000 tools of a page', async (t) => {
    const agent = await stdioAgent(t);
    await fakePage(
      t,
      agent.port,
      Array.from({ length: 10_001 }, (_, index) =>
        plainTool(`tool${index}`, { description: 'x'.repeat(1100) }),
      ),
    );
    await agent.tool('tool0');
    const first = await agent.client.listTools();
    const second = await agent.client.listTools({ cursor: first.nextCursor });
    assert.equal(first.tools.length + second.tools.length, 10_002);
    assert.equal(second.nextCursor, undefined);
    assert.match(agent.log(), /limit of 10000 tools/);
  });

  it('neither asks nor announces once for each of a flood of changes', async (t) => {
    const agent = await stdioAgent(t);
    const page = await fakePage(t, agent.port, [plainTool('first')]);
    await until(() => agent.changes === 1);
    page.tools = [plainTool('second')];
    for (let count = 0; count < 1000; count++) page.post({ method: 'notifications/tools/list_changed' });
    await until(() => agent.changes > 1);
    assert.deepEqual([await agent.names(), agent.changes], [['second'], 2]);
    assert.ok(page.received.filter(({ method }) => method === 'tools/list').length < 10);
  });

  it('gives up on the calls of a page that has stopped running, but not of one that is only slow', async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    let isRunning = true;
    const peer = new Peer((text) => {
      const { id, method } = JSON.parse(text);
      if (method === 'ping' && isRunning) peer.receive(JSON.stringify({ id, result: {} }));
    });
    let failure;
    new Page(peer, 'http://localhost', {}).call('slow', {}, {}).catch((error) => (failure = error.message));
    const pass = async (seconds) => {
      for (let second = 0; second < seconds; second++) {
        t.mock.timers.tick(1000);
        await new Promise(setImmediate);
      }
    };
    await pass(600);
    assert.equal(failure, undefined);
    isRunning = false;
    await pass(51);
    assert.match(failure, /not responded for 45 seconds/);
  });
});
