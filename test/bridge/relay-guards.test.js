import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { after, before, describe, it } from 'node:test';
import {
  createScope,
  fakePage,
  httpAgent,
  listen,
  openSocket,
  plainTool,
  runRelay,
  stdioAgent,
  textOf,
  TOKEN,
  until,
} from '../support/relay.js';

const initialize = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};
const nested = (levels) => JSON.parse(`${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`);

async function post(port, headers, body = JSON.stringify(initialize)) {
  const all = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    ...headers,
  };
  const request = http
    .request({ host: '127.0.0.1', port, path: '/mcp', method: 'POST', headers: all, agent: false })
    .end(body);
  const [response] = await once(request, 'response');
  request.on('error', () => {});
  return {
    status: response.statusCode,
    headers: response.headers,
    body: (await response.toArray()).join(''),
  };
}

describe('what a relay refuses', () => {
  const scope = createScope();
  const authorization = `Bearer ${TOKEN}`;
  let agent, port;
  const assertUnharmed = async () => assert.equal(await agent.text('steady'), 'steady');

  before(async () => {
    agent = await stdioAgent(scope, { flags: ['--http', '--allow-origin', 'HTTPS://Shop.test:443/'] });
    ({ port } = agent);
    await fakePage(scope, port, [plainTool('steady')]);
    await agent.tool('steady');
  });
  after(scope.end);

  it('listens on 127.0.0.1 alone', { skip: process.platform !== 'linux' }, async (t) => {
    // Linux refuses this if the port is held for every address.
    const server = net.createServer().listen(port, '127.0.0.2');
    t.after(() => server.close());
    await once(server, 'listening');
    await assert.rejects(listen(t, net.createServer(), port), { code: 'EADDRINUSE' });
  });

  for (const [what, headers, status] of [
    ['the token', { authorization }, 200],
    ['the token, from a localhost origin', { authorization, origin: 'http://localhost:5173' }, 200],
    ['no token', {}, 401],
    ['a wrong token', { authorization: `${authorization}x` }, 401],
    ['a foreign Host', { authorization, host: 'rebound.test' }, 403],
    ['a Host that starts like localhost', { authorization, host: 'localhost.rebound.test' }, 403],
    ['a foreign Origin', { authorization, origin: 'https://foreign.test' }, 403],
    ['an Origin that may only offer tools', { authorization, origin: 'https://shop.test' }, 403],
    ['the Origin null', { authorization, origin: 'null' }, 403],
    ['a session that has ended', { authorization, 'mcp-session-id': 'gone' }, 404],
  ]) {
    it(`answers HTTP with ${what} with ${status}`, async () => {
      const response = await post(port, headers);
      assert.equal(response.status, status);
      assert.equal(response.headers['access-control-allow-origin'], undefined);
    });
  }

  it('has no HTTP endpoint without --http', async (t) => {
    const { status, body } = await post((await runRelay(t)).port, { authorization });
    assert.equal(status, 404);
    assert.match(body, /--http/);
  });

  it('answers a malformed or oversized HTTP body with an error', async () => {
    assert.equal((await post(port, { authorization }, '{"jsonrpc":')).status, 400);
    assert.equal((await post(port, { authorization, 'content-length': 50_000_000 }, '{')).status, 413);
    await assertUnharmed();
  });

  it('ends the longest idle session when there are too many', async () => {
    const sessions = [];
    for (let count = 0; count < 257; count++) {
      sessions.push((await post(port, { authorization })).headers['mcp-session-id']);
    }
    const ping = async (id) =>
      (await post(port, { authorization, 'mcp-session-id': id }, '{"jsonrpc":"2.0","id":2,"method":"ping"}'))
        .status;
    assert.deepEqual([await ping(sessions[0]), await ping(sessions[1])], [404, 200]);
  });

  it('lets in pages from localhost and allowed origins only', async (t) => {
    for (const origin of [
      'http://localhost:8080',
      'http://127.0.0.1',
      'http://[::1]:3000',
      'http://blog.localhost',
      'https://shop.test',
    ]) {
      await openSocket(t, port, { origin });
    }
    for (const origin of [
      'http://shop.test',
      'https://shop.test:8443',
      'http://localhost.foreign.test',
      'http://127.0.0.1.foreign.test',
      'null',
      undefined,
    ]) {
      await assert.rejects(openSocket(t, port, { origin }), /403/, origin);
    }
    await assert.rejects(
      openSocket(t, port, { origin: 'http://localhost', headers: { host: 'rebound.test' } }),
      /403/,
    );
    await until(() => agent.log().includes('--allow-origin http://shop.test'));
  });

  it('lets a page call nothing, and be nothing but a page', async (t) => {
    const page = await openSocket(t, port, { origin: 'http://localhost' });
    const methods = ['tools/list', 'tools/call', 'webmcp/hello', 'tab/opened', 'constructor'];
    for (const method of methods) page.post({ id: method, method, params: { name: 'steady' } });
    await until(() => page.received.length === methods.length);
    assert.deepEqual(
      page.received.map(({ error }) => error.code),
      methods.map(() => -32601),
    );
    for (const path of ['/relay', '/extension']) {
      await assert.rejects(openSocket(t, port, { path, origin: 'http://localhost' }), /403/);
    }
  });

  it('serves neither a relay nor an extension that has not proved the token', async (t) => {
    const guests = [
      await openSocket(t, port, { path: '/relay' }),
      await openSocket(t, port, { path: '/extension', origin: 'chrome-extension://other' }),
    ];
    await Promise.all(
      guests.map(async (guest) => {
        guest.post({ id: 1, method: 'webmcp/prove', params: {} });
        guest.post({ id: 2, method: 'webmcp/hello', params: { nonce: 'n' } });
        const { proof } = (await until(() => guest.received.find(({ id }) => id === 2))).result;
        guest.post({ id: 3, method: 'webmcp/prove', params: { proof, wishes: { http: true, origins: [] } } });
        guest.post({ id: 4, method: 'tools/call', params: { name: 'steady' } });
        assert.equal((await once(guest, 'close'))[0], 1008);
        assert.deepEqual(
          guest.received
            .filter(({ error }) => error)
            .map(({ id }) => id)
            .sort(),
          [1, 3, 4],
        );
      }),
    );
    assert.ok(!(await agent.names()).includes('browser_tabs'));
  });

  it('answers malformed messages of a page, and closes only the socket that sends too much', async (t) => {
    const page = await openSocket(t, port, { origin: 'http://localhost' });
    for (const text of ['{', '[]', '{"id":7}']) page.send(text);
    await until(() => page.received.length === 3);
    assert.deepEqual(
      page.received.map(({ id, error }) => [id, error.code]),
      [
        [null, -32700],
        [null, -32600],
        [7, -32600],
      ],
    );
    page.send(Buffer.alloc(48_000_001));
    assert.equal((await once(page, 'close'))[0], 1009);
    await assertUnharmed();
  });

  it('answers malformed and oversized lines on stdio, and goes on', async (t) => {
    const relay = await runRelay(t);
    const huge = 'x'.repeat(12_000_000);
    const lines = [
      '{',
      '',
      '{"id":1}',
      `{"jsonrpc":"2.0","id":2,"method":"${huge}"}`,
      huge,
      '{"jsonrpc":"2.0","id":3,"method":"ping"}\r',
    ];
    relay.child.stdin.write(`${lines.join('\n')}\n`);
    await until(() => relay.lines.length === 5);
    const answers = relay.lines.map((line) => JSON.parse(line)).map(({ id, error }) => [id, error?.code]);
    assert.deepEqual(answers, [
      [null, -32700],
      [1, -32600],
      [2, -32600],
      [null, -32600],
      [3, undefined],
    ]);
  });

  it('takes arguments up to the limits, and names the limit beyond', async (t) => {
    for (const client of [agent, await httpAgent(t, { port, era: '2026' })]) {
      assert.equal(await client.text('steady', { text: 'x'.repeat(9_900_000) }), 'steady');
      assert.match(await client.text('steady', { text: 'x'.repeat(10_000_001) }), /Nothing was sent.*10 MB/);
      assert.match(await client.text('steady', nested(65)), /Nothing was sent.*64 levels/);
    }
    await assert.rejects(agent.call('steady', { text: 'x'.repeat(20_000_000) }), /10 MB/);
  });

  it('turns a result that would break a client into an error', async (t) => {
    const text = (length) => ({ content: [{ type: 'text', text: 'x'.repeat(length) }] });
    const answers = {
      large: () => ({ ...text(9_000_000), structuredContent: { copy: 'x'.repeat(9_000_000) } }),
      data: () => ({ ...text(11_000_000), structuredContent: { copy: 'x'.repeat(9_000_000) } }),
      huge: () => text(11_000_000),
      deep: () => ({ content: [], structuredContent: nested(1000) }),
      malformed: () => ({ content: [{ type: 'film' }] }),
      asking: () => ({
        ...text(1),
        resultType: 'input_required',
        inputRequests: { a: { method: 'roots/list' } },
      }),
    };
    await fakePage(
      t,
      port,
      Object.keys(answers).map((name) => plainTool(name)),
      { answer: ({ name }) => answers[name]() },
    );
    await agent.tool('large');
    assert.equal(textOf(await agent.call('large')).length, 9_000_000);
    assert.equal((await agent.call('data')).structuredContent.copy.length, 9_000_000);
    assert.match(await agent.text('huge'), /ran, but.*10 MB/);
    assert.match(await agent.text('deep'), /ran, but.*500 levels/);
    assert.match(await agent.text('malformed'), /ran, but.*not a valid/);
    assert.deepEqual(await agent.call('asking'), text(1));
  });

  it('leaves out a malformed tool, and an output schema that a client could not compile', async (t) => {
    const output = (properties) => ({ outputSchema: { type: 'object', properties } });
    const kept = plainTool('typed', output({ total: { type: 'number', minimum: 0 } }));
    const doubtful = [{ type: 'text' }, { $ref: '#/nowhere' }, { pattern: '(' }].map((total, index) =>
      plainTool(`doubtful${index}`, output({ total })),
    );
    const malformed = [
      null,
      { name: 'bare' },
      plainTool('list', { inputSchema: { type: 'array' } }),
      plainTool('deep', { inputSchema: { type: 'object', ...nested(100) } }),
    ];
    await fakePage(t, port, [
      ...malformed,
      plainTool('long', { description: 'x'.repeat(1_000_001) }),
      kept,
      ...doubtful,
    ]);
    assert.deepEqual((await agent.tool('typed')).outputSchema, kept.outputSchema);
    const listed = (await agent.tools()).filter(({ name }) => /^(bare|list|deep|long|doubtful.)$/.test(name));
    assert.deepEqual(
      listed,
      doubtful.map(({ name }) => plainTool(name)),
    );
    await until(() => agent.log().includes('Left out tool "bare"'));
  });
});
