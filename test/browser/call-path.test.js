import { expect } from '@open-wc/testing';
import {
  chunksOf,
  failingOnce,
  openApi,
  openWithTools,
  says,
  slowTool,
  textOf,
  tool,
} from '../support/script-tools.js';

const returning = (name, value, members) => tool(name, { ...members, execute: () => value });
const nested = (levels) => (levels ? { inner: nested(levels - 1) } : 1);

async function resultOf(value, members) {
  const { client, call } = await openWithTools([returning('give', value, members)]);
  await client.listTools(); // From here on the client holds results to the output schema.
  return call('give');
}

describe('results', () => {
  it('pass through with text, image and resource content', async () => {
    const result = {
      content: [
        { type: 'text', text: 'Hi' },
        { type: 'image', data: 'AAAA', mimeType: 'image/png' },
        { type: 'resource', resource: { uri: 'note://1', text: 'Note' } },
        { type: 'resource_link', uri: 'note://2', name: 'Other' },
      ],
      structuredContent: { count: 1 },
      isError: true,
    };
    expect(await resultOf(result)).to.eql(result);
  });

  it('are wrapped when they are plain values', async () => {
    const editorDocument = { content: [{ type: 'paragraph' }] };
    const cases = [
      ['text', says('text')],
      [0, says('0')],
      [false, says('false')],
      [null, says('null')],
      [undefined, { content: [] }],
      [[1], says('[1]')],
      [{ a: 1 }, { ...says('{"a":1}'), structuredContent: { a: 1 } }],
      [editorDocument, { ...says(JSON.stringify(editorDocument)), structuredContent: editorDocument }],
    ];
    const { call } = await openWithTools(cases.map(([value], index) => returning(`t${index}`, value)));
    for (const [index, [, expected]] of cases.entries()) expect(await call(`t${index}`)).to.eql(expected);
  });

  it('are mended where a client would throw them away', async () => {
    expect(await resultOf({ structuredContent: { a: 1 } })).to.eql({
      ...says('{"a":1}'),
      structuredContent: { a: 1 },
    });
    expect(textOf(await resultOf({ ...says('Two'), structuredContent: [1, 2] }))).to.equal('Two\n[1,2]');
    expect(await resultOf({ ...says('No'), isError: 1 })).to.eql({ ...says('No'), isError: true });
    expect(await resultOf({ content: 'No', isError: true })).to.include({ isError: true });
  });

  it('keep what JSON would lose, and drop what cannot be cloned', async () => {
    const { site, api, call } = await openWithTools([]);
    const { Map, Set, Error } = site.window;
    api.registerTool(
      returning('odd', {
        big: 2n ** 64n,
        map: new Map([['a', 1]]),
        set: new Set([1]),
        error: new Error('No'),
        method() {},
        symbol: Symbol(),
      }),
    );
    api.registerTool(returning('symbol', Symbol()));
    expect((await call('odd')).structuredContent).to.eql({
      big: '18446744073709551616',
      map: { a: 1 },
      set: [1],
      error: { name: 'Error', message: 'No' },
    });
    expect(await site.call('symbol')).to.equal(null);
  });

  it('say that the tool ran when they are cyclic or over 10 MB', async () => {
    const cyclic = {};
    cyclic.self = cyclic;
    const { site, call } = await openWithTools([
      returning('cyclic', cyclic),
      returning('huge', 'é'.repeat(5_000_001)),
      returning('large', 'x'.repeat(9_000_000)),
    ]);
    expect(textOf(await call('cyclic'))).to.include('"cyclic" ran, but its result cannot be returned');
    expect(await site.call('cyclic')).to.include({ isError: true });
    expect(textOf(await call('huge'))).to.include('over the limit of 10 MB');
    expect(textOf(await call('large'))).to.have.length(9_000_000);
  });

  it('are checked against the output schema, unless they are errors', async () => {
    const members = {
      outputSchema: { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] },
    };
    expect(
      (await resultOf({ ...says('3'), structuredContent: { total: 3 } }, members)).structuredContent,
    ).to.eql({ total: 3 });
    expect((await resultOf({ total: 3 }, members)).structuredContent).to.eql({ total: 3 });
    const wrong = await resultOf({ ...says('3'), structuredContent: { total: 'three' } }, members);
    expect(wrong.isError).to.equal(true);
    expect(textOf(wrong)).to.match(/ran, but its result does not match.*\n- total: .*number/);
    expect(textOf(await resultOf(says('3'), members))).to.include('structuredContent: is missing');
    expect(await resultOf({ ...says('No'), isError: true }, members)).to.eql({
      ...says('No'),
      isError: true,
    });
  });

  it('may be lists, with an output schema that MCP has no place for', async () => {
    const members = { outputSchema: { type: 'array', items: { type: 'number' } } };
    expect(await resultOf([1], members)).to.eql(says('[1]'));
    expect(await resultOf(['one'], members)).to.include({ isError: true });
  });
});

describe('a tool that fails', () => {
  it('tells every caller what it threw', async () => {
    const cases = [
      [new Error('Out of stock'), 'Out of stock'],
      ['Plain', 'Plain'],
      [{ code: 402 }, '{"code":402}'],
      [undefined, 'The tool failed, and gave no reason.'],
    ];
    const { site, call } = await openWithTools(
      cases.map(([thrown], index) =>
        tool(`t${index}`, {
          execute() {
            throw thrown;
          },
        }),
      ),
    );
    for (const [index, [, text]] of cases.entries()) {
      expect(await call(`t${index}`)).to.eql({ ...says(text), isError: true });
      expect(await site.call(`t${index}`)).to.eql({ ...says(text), isError: true });
    }
    expect(site.problems).to.eql([]);
  });

  it('times out while other calls go on', async () => {
    const slow = slowTool('slow', { timeout: 0.3 });
    const { call } = await openWithTools([slow.definition, tool('quick')]);
    const calling = call('slow');
    const { signal } = await slow.started;
    expect(await call('quick')).to.eql(says('quick ran'));
    expect(textOf(await calling)).to.equal(
      'Timed out after 0.3 seconds. The tool had begun, and may have taken effect.',
    );
    expect(signal.aborted).to.equal(true);
  });

  it('has 60 seconds, or 5 minutes while it waits for a person', async () => {
    const { site, testing } = await openApi();
    const { window } = site;
    const { setTimeout } = window;
    window.setTimeout = (callback, delay) => setTimeout(callback, delay > 10_000 ? delay / 1000 : delay);
    const add = (name, run) =>
      window.WebMCP.getRegistry().add({
        descriptor: { name, description: name, inputSchema: {} },
        source: 'element',
        run,
      });
    add('stuck', () => new Promise(() => {}));
    add('asking', (_, call) => new Promise(() => call.setWaiting(true)));
    expect(await testing.executeTool('stuck')).to.eql({
      status: 'cancelled',
      text: 'Timed out after 60 seconds. Nothing was sent.',
    });
    expect((await testing.executeTool('asking')).text).to.include('300 seconds of waiting for the person');
  });

  it('is not run if the call-time code fails to load, and is at the next try', async () => {
    const { site, api } = await openApi(failingOnce('call'));
    api.registerTool(tool('hello'));
    expect((await site.call('hello')).text).to.match(/failed to load.*Try again/);
    expect(await site.call('hello')).to.equal('hello ran');
  });
});

describe('arguments', () => {
  const inputSchema = {
    type: 'object',
    properties: {
      q: { type: 'string' },
      size: { type: 'string', enum: ['s', 'm'], default: 'm' },
      note: { type: ['string', 'null'] },
      constructor: { type: 'string' },
      lines: {
        type: 'array',
        items: { type: 'object', properties: { count: { type: 'integer', default: 1 } } },
      },
    },
    required: ['q'],
    additionalProperties: false,
  };

  async function openEcho(members = { inputSchema }) {
    const seen = [];
    return {
      seen,
      ...(await openWithTools([tool('echo', { ...members, execute: (input) => void seen.push(input) })])),
    };
  }

  it('never reach execute when wrong, and the answer names each field and what is accepted', async () => {
    const { site, testing, call, seen } = await openEcho();
    const text = textOf(await call('echo', { size: 'xl', colour: 'red', lines: [{ count: 1.5 }] }));
    expect(text)
      .to.include('- q: is required (string)')
      .and.match(/- size: .*"s","m"/)
      .and.match(/- colour: .*Known keys: q, size/)
      .and.match(/- lines\.0\.count: .*integer/);
    expect(await site.call('echo', { q: 1 })).to.include({ isError: true });
    expect(await testing.executeTool('echo', '{"q":null}')).to.include({ isError: true });
    expect(seen).to.eql([]);
  });

  it('get their defaults, and lose the nulls that stand for "not given"', async () => {
    const { call, seen } = await openEcho();
    await call('echo', { q: 'tea', size: null, note: null, lines: [{}, { count: null }, { count: 2 }] });
    expect(seen).to.eql([
      { q: 'tea', size: 'm', note: null, lines: [{ count: 1 }, { count: 1 }, { count: 2 }] },
    ]);
  });

  it('cannot reach a prototype', async () => {
    const { site, testing, seen } = await openEcho({
      inputSchema: { type: 'object', properties: { q: { type: 'string' } } },
    });
    await testing.executeTool('echo', '{"__proto__": {"q": 1, "admin": true}}');
    expect(seen[0].admin).to.equal(undefined);
    expect(site.window.Object.prototype).not.to.have.property('admin');
  });

  it('are refused past 10 MB or 64 levels', async () => {
    const { site, call, seen } = await openEcho({});
    expect(textOf(await call('echo', { text: 'x'.repeat(10_000_000) }))).to.include(
      'over the limit of 10 MB',
    );
    expect(textOf(await call('echo', nested(65)))).to.include('limit of 64 levels');
    expect(seen).to.eql([]);
    await call('echo', nested(64));
    await call('echo', { text: 'x'.repeat(9_000_000) });
    expect(seen).to.have.length(2);
    expect(chunksOf(site)).not.to.include('validate');
  });

  it('are refused briefly, however many are wrong', async () => {
    const { call } = await openEcho();
    const text = textOf(await call('echo', { q: 'tea', lines: Array(200_000).fill('wrong') }));
    expect(text).to.include('- lines.0:');
    expect(text.length).to.be.below(3000);
  });
});

describe('the history', () => {
  it('keeps the last 1,000 calls', async () => {
    const { testing } = await openWithTools([tool('count')]);
    for (let n = 1; n <= 1005; n++) await testing.executeTool('count', { n });
    const calls = testing.getToolCalls();
    expect([calls.length, calls[0].arguments.n, calls.at(-1).arguments.n]).to.eql([1000, 6, 1005]);
  });

  it('stays within its byte budget, and one huge call does not push the others out', async () => {
    const { site, testing } = await openWithTools([tool('echo', { execute: ({ text }) => text })]);
    const { history } = site.window.WebMCP.getRegistry();
    for (let n = 0; n < 60; n++) await testing.executeTool('echo', { text: 'x'.repeat(100_000) });
    expect(JSON.stringify(history).length).to.be.within(4_000_000, 5_100_000);
    const { length } = history;
    await testing.executeTool('echo', { text: 'x'.repeat(6_000_000) });
    expect(history.length).to.be.at.least(length);
    expect(JSON.stringify(history.at(-1)).length).to.be.below(1000);
  });

  it('keeps secrets out of arguments and results, while the tool and its caller see them', async () => {
    const { site, testing } = await openWithTools([
      tool('login', { execute: ({ user, password, pin }) => `${user} ${password} ${pin}` }),
    ]);
    expect(await testing.executeTool('login', { user: 'ada', password: 'se"same', pin: 4711 })).to.equal(
      'ada se"same 4711',
    );
    await testing.executeTool('login', {
      user: 'ada',
      password: 'se"same',
      pin: 4711,
      photo: 'x'.repeat(1_000_000),
    });
    expect(testing.getToolCalls()[0].arguments).to.eql({
      user: 'ada',
      password: '[hidden]',
      pin: '[hidden]',
    });
    expect(site.window.WebMCP.getRegistry().history.map(({ result }) => textOf(result))).to.eql(
      Array(2).fill('ada [hidden] [hidden]'),
    );
  });
});
