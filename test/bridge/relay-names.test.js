// Which page a name stands for, and what one page can do to the list that every page shares.
import assert from 'node:assert/strict';

import { describe, it } from 'node:test';
import { fakePage, plainTool, stdioAgent, until } from '../support/relay.js';

const [A, B] = ['http://a.localhost', 'http://b.localhost'];
const bothWays = (agent, name) => Promise.all([agent.text(name), agent.text('webmcp_call_tool', { name })]);

async function open(t, agent, names, details) {
  const { changes } = agent;
  const page = await fakePage(
    t,
    agent.port,
    names.map((name) => plainTool(name)),
    details,
  );
  await until(() => agent.changes > changes);
  await agent.tools();
  return page;
}

async function close(agent, page) {
  const { changes } = agent;
  page.close();
  await until(() => agent.changes > changes);
}

describe('a name', () => {
  it('does not fall to another origin when its tab moves to a page without the tool', async (t) => {
    const agent = await stdioAgent(t);
    const first = await open(t, agent, ['transfer'], { origin: A, pageId: 100_001 });
    const other = await open(t, agent, ['transfer'], { origin: B, pageId: 100_002, path: '/bank' });
    await close(agent, first);
    await open(t, agent, ['search'], { origin: A, pageId: 100_001 });
    const newcomer = await open(t, agent, ['transfer'], { origin: B, pageId: 100_003, path: '/new' });
    assert.ok(!(await agent.names()).includes('transfer'));
    for (const answer of await bothWays(agent, 'transfer')) {
      assert.match(
        answer,
        /nothing was sent.*tabId.*100002 \(http:\/\/b\.localhost\/bank\).*100003 \(.*\/new\)/,
      );
    }
    assert.deepEqual([other.calls, newcomer.calls], [[], []]);
    assert.equal(await agent.text('webmcp_call_tool', { name: 'transfer', tabId: 100_003 }), 'transfer');
    assert.deepEqual([other.calls.length, newcomer.calls.length], [0, 1]);
  });

  it('does not pay order B when the tab of order A is closed, and says which page each tool is on', async (t) => {
    const agent = await stdioAgent(t);
    const first = await open(t, agent, ['pay', 'cart.pay', 'only'], { pageId: 100_001, path: '/order/a' });
    const second = await open(t, agent, ['pay', 'cart.pay'], { pageId: 100_002, path: '/order/b' });
    const described = Object.fromEntries((await agent.tools()).map((tool) => [tool.name, tool.description]));
    const twin = Object.keys(described).find((name) => name.startsWith('pay_'));
    assert.deepEqual(
      [described.pay, described[twin], described.only],
      [
        'pay (In tab 100001: Fake, http://localhost/order/a)',
        'pay (In tab 100002: Fake, http://localhost/order/b)',
        'only',
      ],
    );
    await close(agent, first);
    for (const name of ['pay', 'cart.pay']) {
      for (const answer of await bothWays(agent, name)) assert.match(answer, /nothing was sent.*order\/b/);
    }
    assert.deepEqual(second.calls, []);
  });

  it('passes from a closed tab to a new one of its origin only, and not before the tools are listed again', async (t) => {
    const agent = await stdioAgent(t);
    await close(agent, await open(t, agent, ['pay'], { origin: A, pageId: 100_001 }));
    const stranger = await open(t, agent, ['pay'], { origin: B, pageId: 100_002 });
    assert.match((await agent.names())[0], /^pay_/);
    await close(agent, stranger);
    await until(async () => !(await agent.names()).length);

    const again = await fakePage(t, agent.port, [plainTool('pay')], { origin: A, pageId: 100_003 });
    await until(() => again.received.some(({ method }) => method === 'tools/list'));
    assert.match(await agent.text('pay'), /nothing was sent.*pay in tab 100003/);
    assert.deepEqual([await agent.names(), await agent.text('pay')], [['pay'], 'pay']);
  });

  it("stays with its tab when another page claims that tab's number", async (t) => {
    const agent = await stdioAgent(t);
    const first = await open(t, agent, ['pay'], { pageId: 100_001 });
    const copy = await fakePage(t, agent.port, [plainTool('pay')], { pageId: 100_001 });
    await until(() => agent.changes === 2);
    await close(agent, first);
    assert.match(await agent.text('pay'), /nothing was sent/);
    assert.deepEqual(copy.calls, []);
  });
});

describe('the list', () => {
  it('leaves out what a provider would refuse, which the fixed pair still reaches', async (t) => {
    const agent = await stdioAgent(t);
    const refused = {
      either: { anyOf: [{ required: ['a'] }, { required: ['b'] }] },
      all: { allOf: [{ required: ['a'] }] },
      brackets: { properties: { 'user[email]': { type: 'string' } } },
      nested: { properties: { user: { type: 'object', properties: { 'first name': { type: 'string' } } } } },
      mistyped: { properties: { a: { type: 'text' } } },
    };
    const schemas = { ...refused, fine: { properties: { a: { anyOf: [{ type: 'string' }] } } } };
    const tools = Object.entries(schemas).map(([name, schema]) =>
      plainTool(name, { inputSchema: { type: 'object', ...schema } }),
    );
    await fakePage(t, agent.port, tools);
    await agent.tool('fine');
    assert.deepEqual(await agent.names(), ['fine']);
    assert.deepEqual(
      (await agent.pageTools()).map(({ inputSchema }) => inputSchema),
      tools.map(({ inputSchema }) => inputSchema),
    );
    for (const name of Object.keys(refused)) {
      assert.equal(await agent.text('webmcp_call_tool', { name }), name);
    }
    assert.match(agent.log(), /"brackets".*the key "user\[email\]".*webmcp_call_tool/);
  });

  it('comes from webmcp_list_tools in parts that lose nothing', async (t) => {
    const agent = await stdioAgent(t);
    const sized = (index) =>
      plainTool(`tool${index}`, { description: 'x'.repeat(index < 12 ? 900_000 : 1000) });
    const tools = Array.from({ length: 200 }, (_, index) => sized(index));
    await fakePage(t, agent.port, tools);
    await agent.tool('tool0');
    const names = [];
    for (let offset = 0; offset !== undefined;) {
      const { structuredContent: part } = await agent.call('webmcp_list_tools', { offset });
      assert.ok(part.tools.length === 1 || JSON.stringify(part).length < 61_000);
      names.push(...part.tools.map(({ name }) => name));
      offset = part.nextOffset;
    }
    assert.deepEqual(
      names,
      tools.map(({ name }) => name),
    );
  });
});
