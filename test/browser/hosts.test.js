import { expect } from '@open-wc/testing';
import {
  chunksOf,
  namesOf,
  openApi,
  openWithTools,
  rejection,
  says,
  slowTool,
  textOf,
  tool,
} from '../support/script-tools.js';
import { isNative, layout, library, nextEvent, until } from '../support/site.js';

/** A page in which `source` has run before the library. */
const openAfter = (source, main, routes) =>
  openApi(
    {
      script: `<script src="/before.js"></script>${library}`,
      routes: { '/before.js': { bundle: source }, ...routes },
    },
    main,
  );
const listedBy = async (client) => namesOf((await client.listTools()).tools);
const withoutNative = 'delete Document.prototype.modelContext;';
// It refuses to work in a page that is not origin-keyed, which is Firefox's default.
const mcpBPolyfill = `${withoutNative} import { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill';
  Object.defineProperty(window, 'originAgentCluster', { value: true });
  initializeWebMCPPolyfill();`;

describe('mirroring into document.modelContext', () => {
  it('names the kind of host', async () => {
    const { site } = await openApi();
    expect(site.window.WebMCP.getRegistry().status.host).to.equal(isNative ? 'native' : 'polyfill');
  });

  it('keeps the registration through a remount, and runs the new code', async () => {
    const { site, api } = await openApi();
    const first = api.registerTool(tool('widget'));
    await nextEvent(site.document.modelContext, 'toolchange');
    let changes = 0;
    site.document.modelContext.addEventListener('toolchange', () => changes++);
    first.unregister();
    api.registerTool(tool('widget', { execute: () => 'remounted' }));
    expect(await site.call('widget')).to.equal('remounted');
    expect(changes).to.equal(0);
  });

  it('follows a changed descriptor', async () => {
    const { site, api } = await openWithTools([tool('widget')]);
    api.provideContext({ tools: [tool('widget', { description: 'New words' })] });
    await until(async () => (await site.tool('widget')).description === 'New words');
    expect(site.problems).to.eql([]);
  });

  it("passes the agent's abort to the tool", async () => {
    const slow = slowTool('slow');
    const { site } = await openWithTools([slow.definition]);
    const controller = new AbortController();
    const calling = rejection(site.call('slow', {}, { signal: controller.signal }));
    const { signal } = await slow.started;
    controller.abort();
    await Promise.all([nextEvent(signal, 'abort'), calling]);
    expect(signal.aborted).to.equal(true);
  });
});

describe('tools registered on document.modelContext', () => {
  it('go through the one call path, and keep their output schema, annotations and messages', async () => {
    const { site, testing, client, call } = await openWithTools([]);
    const members = {
      inputSchema: { type: 'object', required: ['q'] },
      outputSchema: { type: 'object' },
      annotations: { destructiveHint: true },
    };
    const registering = site.document.modelContext.registerTool(
      tool('standard', { ...members, execute: () => Promise.reject(new Error('No stock')) }),
    );
    expect(await registering).to.equal(undefined);
    expect((await client.listTools()).tools[0]).to.deep.include(members);
    expect(textOf(await call('standard', { q: 1 }))).to.equal('No stock');
    expect(textOf(await site.call('standard'))).to.include('- q: is required');
    expect(testing.getToolCalls()).to.have.length(2);
    expect(chunksOf(site)).not.to.include('host-tools');
  });

  it("are refused with the standard's errors, and leave nothing behind", async () => {
    const { site, api } = await openApi();
    const errorOf = async (...parameters) =>
      (await rejection(site.document.modelContext.registerTool(...parameters))).name;
    api.registerTool(tool('taken'));
    expect(await errorOf(tool('taken'))).to.equal('InvalidStateError');
    expect(await errorOf(tool('two words'))).to.equal('InvalidStateError');
    expect(await errorOf(tool('a', { description: '' }))).to.equal('InvalidStateError');
    expect(await errorOf(tool('a', { execute: undefined }))).to.equal('TypeError');
    expect(await errorOf(tool('a', { inputSchema: null }))).to.equal('TypeError');
    expect(await errorOf(tool('a'), { signal: AbortSignal.abort(new RangeError()) })).to.equal('RangeError');
    expect(await errorOf(tool('a'), { exposedTo: ['*'] })).to.equal('SecurityError');
    expect(namesOf(api.listTools())).to.eql(['taken']);
    expect(namesOf(await site.tools())).to.eql(['taken']);
    expect(site.problems).to.eql([]);
  });

  it('can be registered, aborted and registered again in one tick', async () => {
    const { site, call } = await openWithTools([]);
    const { modelContext } = site.document;
    const controller = new AbortController();
    const first = rejection(modelContext.registerTool(tool('widget'), { signal: controller.signal }));
    controller.abort(new RangeError());
    await modelContext.registerTool(tool('widget', { execute: () => 'second' }));
    expect((await first).name).to.equal('RangeError');
    expect(await site.call('widget')).to.equal('second');
    expect(await call('widget')).to.eql(says('second'));
  });

  it('are shown to another origin only through exposedTo', async () => {
    const child = `const context = document.modelContext;
      const tool = (name) => ({ name, description: name, execute: () => name });
      context.registerTool(tool('private')).then(() => context.registerTool(tool('shared'), { exposedTo: ['${location.origin}'] }));`;
    const { site } = await openApi({ routes: { '/child': layout(`${library}<script>${child}</script>`) } });
    site.$('main').innerHTML = `<iframe allow="tools" src="${site.otherOrigin}/child"></iframe>`;
    const list = () => site.document.modelContext.getTools({ fromOrigins: [site.otherOrigin] });
    await until(async () => (await list()).length);
    expect(namesOf(await list())).to.eql(['shared']);
  });
});

describe('tools that only the host knows', () => {
  const register = (
    name,
    answer,
  ) => `document.modelContext.registerTool({ name: '${name}', description: 'A tool', execute: (input) => (${answer}),
    inputSchema: { type: 'object', properties: { n: { type: 'number' } } } });`;

  it('are adopted if they were registered before the script ran', async () => {
    const { site, testing } = await openAfter(
      `import '@w3c/webmcp-polyfill/auto'; ${register('early', '{ double: input.n * 2 }')}`,
    );
    await until(() => testing.listTools().length);
    const client = await site.mcp();
    expect((await client.callTool({ name: 'early', arguments: { n: 2 } })).structuredContent).to.eql({
      double: 4,
    });
    expect(await client.callTool({ name: 'early', arguments: { n: 'two' } })).to.include({ isError: true });
    expect(site.problems).to.eql([]);
  });

  it('never include one of ours that came and went while the host made its list', async () => {
    const { site, api } = await openAfter(`import '@w3c/webmcp-polyfill/auto';
      document.modelContext.registerTool({ name: 'early', description: 'Early', execute() {} });`);
    const registry = site.window.WebMCP.getRegistry();
    const context = site.document.modelContext;
    await until(() => registry.tools.has('early'));
    context.getTools = async () => {
      delete context.getTools;
      const brief = api.registerTool(tool('brief'));
      await nextEvent(context, 'toolchange');
      const listed = await context.getTools();
      brief.unregister();
      return listed;
    };
    await registry.adopt();
    expect([...registry.tools.keys()]).to.eql(['early']);
  });

  it("include a frame's, beside the page's own of that name, until the frame goes", async () => {
    const routes = { '/child': layout(`${library}<script>${register('shared', '"child"')}</script>`) };
    const { site, api, testing } = await openApi({ routes }, '<iframe src="/child"></iframe>');
    await until(() => testing.listTools().length);
    const client = await site.mcp();
    expect(await client.callTool({ name: 'shared' })).to.eql(says('child'));
    api.registerTool(tool('shared'));
    expect(await listedBy(client)).to.eql(['shared', 'shared_2']);
    expect(await client.callTool({ name: 'shared' })).to.eql(says('shared ran'));
    expect(await client.callTool({ name: 'shared_2' })).to.eql(says('child'));

    const childRegistry = site.$('iframe').contentWindow.WebMCP.getRegistry();
    api.registerTool(tool('parent_only'));
    await site.tool('parent_only');
    await childRegistry.adopt();
    expect([...childRegistry.tools.keys()]).to.eql(['shared']);

    site.$('iframe').remove();
    await until(() => testing.listTools().length === 2);
    expect(await listedBy(client)).to.eql(['parent_only', 'shared']);
  });

  const form = `<form toolname="greet" tooldescription="Greets" toolautosubmit><input name="who" required></form>
    <script>document.forms[0].onsubmit = (event) => { event.preventDefault(); event.respondWith(Promise.resolve('Hello ' + event.target.who.value)); };</script>`;

  async function expectFormOverMcp(site) {
    const client = await site.mcp();
    await site.tool('greet');
    expect(await listedBy(client)).to.eql(['greet']);
    expect(await client.callTool({ name: 'greet', arguments: { who: 'Ada' } })).to.eql(says('Hello Ada'));
    site.$('form').remove();
    await until(async () => !(await listedBy(client)).length);
    expect(site.problems).to.eql([]);
  }

  (isNative ? it : it.skip)("include Chromium's declarative forms", async () => {
    await expectFormOverMcp((await openApi({}, form)).site);
  });

  // Its forms cannot work with the SubmitEvent of a browser that has WebMCP.
  (isNative ? it.skip : it)(
    'include the forms of @mcp-b/webmcp-polyfill, which takes its input as text',
    async () => {
      const { site } = await openAfter(mcpBPolyfill, form);
      await expectFormOverMcp(site);
    },
  );
});

describe('other hosts', () => {
  it('@mcp-b/webmcp-polyfill gets the answer of a tool that removes itself', async () => {
    const { site, api } = await openAfter(mcpBPolyfill);
    const execute = async () => {
      api.unregisterTool('once');
      await fetch('/');
      return 'done';
    };
    api.registerTool(tool('once', { execute }));
    expect(await site.document.modelContext.executeTool(await site.tool('once'), '{}')).to.equal('done');
    await until(async () => !(await site.tools()).length);
    expect(site.problems).to.eql([]);
  });

  it('a frozen object with only registerTool gets each tool once', async () => {
    const { site, api } = await openAfter(`window.registered = [];
      Object.defineProperty(document, 'modelContext', { value: Object.freeze({ registerTool: (tool, { signal }) => void registered.push({ ...tool, signal }) }) });`);
    const { registered } = site.window;
    api.provideContext({ tools: [tool('a'), tool('b')] });
    await until(() => registered.length);
    api.provideContext({ tools: [tool('a')] });
    expect(await listedBy(await site.mcp())).to.eql(['a']);
    expect(registered.map(({ name, signal }) => [name, signal.aborted])).to.eql([
      ['a', false],
      ['b', true],
    ]);
    expect(await registered[0].execute({})).to.equal('a ran');
    expect(site.problems).to.eql([]);
  });

  it('one that refuses a tool gives a warning, and MCP still serves it', async () => {
    const { site, api } = await openAfter(
      `Object.defineProperty(document, 'modelContext', { value: { registerTool() { throw new Error('Too many'); } } });`,
    );
    api.registerTool(tool('a'));
    expect(await listedBy(await site.mcp())).to.eql(['a']);
    expect(site.problems.join()).to.match(/host-refused.*"a": Too many/);
  });

  it('an element that hides document.modelContext leaves the rest working', async () => {
    const { site, api } = await openApi(
      { script: '' },
      `<form name="modelContext"><input name="registerTool"></form>${library}`,
    );
    api.registerTool(tool('a'));
    expect(await listedBy(await site.mcp())).to.eql(['a']);
    expect(site.problems).to.eql([]);
  });

  it('an older native navigator.modelContext gets our tools and lends its own', async () => {
    const { site, api } = await openAfter(`${withoutNative}
      const tools = (window.nativeTools = new Map());
      const context = { registerTool: (tool) => void tools.set(tool.name, tool), unregisterTool: (name) => void tools.delete(name) };
      const testing = {
        listTools: () => [...tools.values()].map(({ name, description, inputSchema }) => ({ name, description, inputSchema: JSON.stringify(inputSchema) })),
        executeTool: async (name, json) => JSON.stringify(await tools.get(name).execute(JSON.parse(json))),
      };
      Object.defineProperties(Navigator.prototype, { modelContext: { get: () => context }, modelContextTesting: { get: () => testing } });
      context.registerTool({ name: 'early', description: 'Early', execute: (input) => input });`);
    const { nativeTools } = site.window;
    const client = await site.mcp();
    const registration = api.registerTool(tool('ours'));
    expect(await listedBy(client)).to.eql(['early', 'ours']);
    expect(await nativeTools.get('ours').execute({})).to.equal('ours ran');
    expect((await client.callTool({ name: 'early', arguments: { n: 1 } })).structuredContent).to.eql({
      n: 1,
    });
    registration.unregister();
    expect(await listedBy(client)).to.eql(['early']);
    expect([...nativeTools.keys()]).to.eql(['early']);
    expect(site.problems).to.eql([]);
  });
});
