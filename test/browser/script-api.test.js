import { expect } from '@open-wc/testing';
import { namesOf, openApi, openWithTools, rejection, says, textOf, tool } from '../support/script-tools.js';
import { nextEvent, until } from '../support/site.js';

describe('navigator.modelContext', () => {
  it('exists as soon as the script has run, and says nothing in the console', async () => {
    const routes = {
      '/next.js': {
        bundle:
          'window.seen = [navigator.modelContext, navigator.modelContextTesting, document.modelContext, WebMCP];',
      },
    };
    const { site } = await openApi({ head: '<script src="/next.js"></script>', routes });
    expect(site.window.seen.map((found) => typeof found)).to.eql(['object', 'object', 'object', 'object']);
    expect(site.problems).to.eql([]);
  });

  it('replaces only the provided tools at each provideContext', async () => {
    const { site, api, client } = await openWithTools([tool('base1')]);
    const registration = api.registerTool(tool('dynamic'));
    api.provideContext({ tools: [tool('base2')] });
    expect(namesOf(api.listTools())).to.eql(['base2', 'dynamic']);
    expect(namesOf((await client.listTools()).tools)).to.eql(['base2', 'dynamic']);
    registration.unregister();
    expect(namesOf((await client.listTools()).tools)).to.eql(['base2']);
    expect(namesOf(await site.tools())).to.eql(['base2']);
    api.provideContext();
    expect(api.listTools()).to.eql([]);
  });

  it('throws on a collision between or within the buckets, and keeps what was there', async () => {
    const { api } = await openWithTools([tool('base')]);
    api.registerTool(tool('dynamic'));
    expect(() => api.registerTool(tool('base'))).to.throw(
      'Tool name collision: "base" is already registered via provideContext()',
    );
    expect(() => api.registerTool(tool('dynamic'))).to.throw(
      'Tool name collision: "dynamic" is already registered via registerTool()',
    );
    expect(() => api.provideContext({ tools: [tool('new'), tool('dynamic')] })).to.throw(
      '"dynamic" is already registered via registerTool()',
    );
    expect(() => api.provideContext({ tools: [tool('twin'), tool('twin')] })).to.throw('"twin"');
    expect(namesOf(api.listTools())).to.eql(['base', 'dynamic']);
  });

  it('refuses an invalid tool by name, and provideContext then changes nothing', async () => {
    const { api, call } = await openWithTools([tool('earlier')]);
    const cyclic = { type: 'object' };
    cyclic.properties = { cyclic };
    const faults = [
      { description: '' },
      { execute: 'no' },
      { inputSchema: 'text' },
      { inputSchema: { type: 'string' } },
      { inputSchema: cyclic },
      { outputSchema: 5 },
    ];
    for (const fault of faults) {
      expect(() => api.registerTool(tool('faulty', fault))).to.throw('"faulty"');
      expect(() => api.provideContext({ tools: [tool('fine'), tool('faulty', fault)] })).to.throw('"faulty"');
    }
    expect(() => api.registerTool(tool('two words'))).to.throw('"two words" is not a tool name');
    expect(() => api.registerTool(null)).to.throw('not a tool name');
    expect(() => api.provideContext({ tools: tool('alone') })).to.throw('list');
    expect(namesOf(api.listTools())).to.eql(['earlier']);
    expect(await call('earlier')).to.eql(says('earlier ran'));
  });

  it('lets a handle remove only its own registration', async () => {
    const { api } = await openApi();
    const stale = api.registerTool(tool('shared'));
    stale.unregister();
    const current = api.registerTool(tool('shared'));
    stale.unregister();
    expect(namesOf(api.listTools())).to.eql(['shared']);
    current.unregister();
    api.provideContext({ tools: [tool('shared')] });
    expect(() => stale.unregister()).to.throw(
      'Cannot unregister tool "shared": This tool was registered via provideContext()',
    );
  });

  it('unregisters by signal, by name and all at once', async () => {
    const { site, api } = await openWithTools([tool('base'), tool('base2')]);
    const controller = new AbortController();
    api.registerTool(tool('signalled'), { signal: controller.signal });
    api.registerTool(tool('named'));
    api.registerTool(tool('last'));
    await site.document.modelContext.registerTool(tool('standard'));
    controller.abort();
    api.registerTool(tool('too_late'), { signal: controller.signal });
    for (const name of ['named', 'base2', 'standard', 'unknown']) api.unregisterTool(name);
    expect(namesOf(api.listTools())).to.eql(['base', 'last', 'standard']);
    api.clearContext();
    expect(namesOf(api.listTools())).to.eql(['standard']);
  });

  it('lists copies of the descriptors, with titles, output schemas and annotations', async () => {
    const members = {
      title: 'Find',
      inputSchema: {},
      outputSchema: { type: 'object' },
      annotations: { readOnlyHint: true, destructiveHint: false },
    };
    const { api, client } = await openWithTools([tool('find', members)]);
    const expected = {
      ...members,
      name: 'find',
      description: 'The find tool',
      inputSchema: { type: 'object' },
    };
    api.listTools()[0].inputSchema.type = 'changed';
    expect(api.listTools()).to.eql([expected]);
    expect((await client.listTools()).tools).to.eql([expected]);
  });

  it('runs execute as a method of its tool', async () => {
    class Counter {
      name = 'count';
      description = 'Counts';
      #count = 0;
      execute() {
        return ++this.#count;
      }
    }
    const { call } = await openWithTools([new Counter()]);
    expect(textOf(await call('count'))).to.equal('1');
  });

  it('refuses the tool past the limit of 10,000', async () => {
    const { api } = await openApi();
    api.provideContext({ tools: Array.from({ length: 10_000 }, (_, i) => tool(`t${i}`)) });
    expect(() => api.registerTool(tool('extra'))).to.throw(/"extra".*10000 tools/);
    api.clearContext();
  });
});

describe('the toolcall event', () => {
  it('comes first, and lets execute run if no one prevents it', async () => {
    const order = [];
    const { api, call } = await openWithTools([tool('greet', { execute: () => void order.push('execute') })]);
    api.addEventListener('toolcall', (event) =>
      order.push([event.name, event.arguments, event.target === api]),
    );
    await call('greet', { who: 'Ada' });
    expect(order).to.eql([['greet', { who: 'Ada' }, true], 'execute']);
  });

  it('answers in the place of execute, for every caller', async () => {
    const { site, api, testing, call } = await openWithTools([tool('greet')]);
    const listener = (event) => {
      event.preventDefault();
      event.respondWith(says('from the event'));
    };
    api.addEventListener('toolcall', listener);
    expect(await call('greet')).to.eql(says('from the event'));
    expect(await site.call('greet')).to.eql(says('from the event'));
    expect(await testing.executeTool('greet', '{}')).to.equal('from the event');
    api.removeEventListener('toolcall', listener);
    expect(await call('greet')).to.eql(says('greet ran'));
  });

  it('takes a promise, or an answer that comes after an await', async () => {
    const { api, call } = await openWithTools([tool('promised'), tool('late'), tool('failing')]);
    api.addEventListener('toolcall', async (event) => {
      event.preventDefault();
      if (event.name === 'late') await fetch('/');
      event.respondWith(
        event.name === 'failing' ? Promise.reject(new Error('No stock')) : Promise.resolve(event.name),
      );
    });
    expect(await call('promised')).to.eql(says('promised'));
    expect(await call('late')).to.eql(says('late'));
    expect(await call('failing')).to.eql({ ...says('No stock'), isError: true });
  });
});

describe('navigator.modelContextTesting', () => {
  it('lists schemas as JSON text, and the same tools as objects', async () => {
    const inputSchema = { type: 'object', properties: { q: { type: 'string' } } };
    const { api, testing } = await openWithTools([tool('find', { inputSchema })]);
    expect(testing.listTools()).to.eql([
      { name: 'find', description: 'The find tool', inputSchema: JSON.stringify(inputSchema) },
    ]);
    expect(testing.getRegisteredTools()).to.eql(api.listTools());
  });

  it('executes a tool, and rejects for bad JSON or an unknown name', async () => {
    const { testing } = await openWithTools([
      tool('echo', { execute: (input) => input }),
      tool('text'),
      tool('fail', { execute: () => Promise.reject('No') }),
    ]);
    expect(await testing.executeTool('echo', '{"a":1}')).to.eql({ a: 1 });
    expect(await testing.executeTool('text', {})).to.equal('text ran');
    expect(await testing.executeTool('fail')).to.eql({ ...says('No'), isError: true });
    expect((await rejection(testing.executeTool('echo', '{'))).name).to.equal('SyntaxError');
    expect((await rejection(testing.executeTool('other', '{}'))).message).to.equal('Tool not found: other');
  });

  it('calls back once for each burst of changes', async () => {
    const { api, testing } = await openApi();
    const seen = [];
    testing.registerToolsChangedCallback(() => seen.push(namesOf(testing.listTools())));
    api.provideContext({ tools: [tool('a')] });
    api.registerTool(tool('b'));
    await until(() => seen.length);
    api.clearContext();
    await until(() => seen.length > 1);
    expect(seen).to.eql([['a', 'b'], []]);
  });

  it('records the calls of every caller until they are cleared', async () => {
    const { site, testing, call } = await openWithTools([tool('greet')]);
    const before = Date.now();
    await call('greet', { n: 1 });
    await site.call('greet', { n: 2 });
    const calls = testing.getToolCalls();
    expect(calls.map(({ toolName, arguments: input }) => [toolName, input])).to.eql([
      ['greet', { n: 1 }],
      ['greet', { n: 2 }],
    ]);
    expect(calls[0].timestamp).to.be.within(before - 1, Date.now() + 1);
    testing.clearToolCalls();
    expect(testing.getToolCalls()).to.eql([]);
  });

  it('answers with mocks until they are cleared', async () => {
    const { site, testing, call } = await openWithTools([tool('a'), tool('b')]);
    const mockBoth = () => ['a', 'b'].forEach((name) => testing.setMockToolResponse(name, says('mock')));
    const answers = async () => [textOf(await call('a')), textOf(await call('b'))];
    mockBoth();
    expect(await site.call('a')).to.eql(says('mock'));
    testing.clearMockToolResponse('a');
    expect(await answers()).to.eql(['a ran', 'mock']);
    expect(testing.getToolCalls()).to.have.length(3);
    testing.clearAllMockToolResponses();
    expect(await answers()).to.eql(['a ran', 'b ran']);
    mockBoth();
    const cleared = nextEvent(site.window.WebMCP.getRegistry(), 'record');
    testing.reset();
    expect((await cleared).detail).to.equal(null);
    expect(testing.getToolCalls()).to.eql([]);
    expect(await answers()).to.eql(['a ran', 'b ran']);
  });
});
