import { expect } from '@open-wc/testing';
import {
  namesOf,
  openApi,
  openWithTools,
  rawClient,
  rejection,
  says,
  scriptTag,
  slowTool,
  textOf,
  tool,
} from '../support/script-tools.js';
import { layout, library, nextEvent, until } from '../support/site.js';

const withGlobalOptions = (options, tag = library) =>
  `<script>window.__webModelContextOptions = ${options};</script>${tag}`;
const transportsOf = (site) => Object.keys(site.window.WebMCP.getRegistry().status.transports);

function connectOnChannel({ window }, channelId) {
  const { connect, TabClientTransport } = window.stockMcp;
  return connect(new TabClientTransport({ targetOrigin: location.origin, channelId }));
}

describe('set-up', () => {
  for (const [way, script] of [
    ['data-webmcp-auto-initialize', scriptTag('data-webmcp-auto-initialize="false"')],
    ['data-webmcp-options', scriptTag(`data-webmcp-options='{"autoInitialize":false}'`)],
    ['__webModelContextOptions', withGlobalOptions('{ autoInitialize: false }')],
  ]) {
    it(`waits for initializeWebModelContext when ${way} says so`, async () => {
      const { site } = await openApi({ script });
      expect('modelContext' in site.window.navigator).to.equal(false);
      site.window.WebMCP.initializeWebModelContext();
      site.window.navigator.modelContext.registerTool(tool('late'));
      expect(await (await site.mcp()).callTool({ name: 'late' })).to.eql(says('late ran'));
    });
  }

  it('is undone by cleanupWebModelContext, and can be done again', async () => {
    const slow = slowTool('slow');
    const { site, client, call } = await openWithTools([slow.definition]);
    const { WebMCP, navigator } = site.window;
    const calling = call('slow');
    await slow.started;
    const closed = new Promise((resolve) => (client.onclose = resolve));
    WebMCP.cleanupWebModelContext();
    expect(textOf(await calling)).to.include('stopped answering');
    await closed;
    expect([navigator.modelContext, navigator.modelContextTesting, site.window.__mcpBridge]).to.eql([
      undefined,
      undefined,
      undefined,
    ]);
    expect(Object.hasOwn(site.document.modelContext, 'registerTool')).to.equal(false);
    expect(await site.tools()).to.eql([]);
    expect(transportsOf(site)).to.eql([]);

    WebMCP.initializeWebModelContext();
    navigator.modelContext.registerTool(tool('again'));
    expect(namesOf((await (await site.mcp()).listTools()).tools)).to.eql(['again']);
    expect(site.problems).to.eql([]);
  });

  it("keeps the page's own registrations on document.modelContext through a cleanup and a new start", async () => {
    const { site } = await openApi();
    const controller = new AbortController();
    await site.document.modelContext.registerTool(tool('standard'), { signal: controller.signal });
    site.window.WebMCP.cleanupWebModelContext();
    expect(await site.call('standard')).to.equal('standard ran');
    site.window.WebMCP.initializeWebModelContext();
    const client = await site.mcp();
    expect(await client.callTool({ name: 'standard' })).to.eql(says('standard ran'));
    controller.abort();
    expect((await client.listTools()).tools).to.eql([]);
    expect(await site.tools()).to.eql([]);
    expect(site.problems).to.eql([]);
  });

  it('runs a call once when the library is loaded twice', async () => {
    let runs = 0;
    const { site, call } = await openWithTools([tool('count', { execute: () => ++runs })], {
      script: library + library.replace('.js', '.all.js'),
    });
    await call('count');
    await site.call('count');
    expect(runs).to.equal(2);
    expect(site.problems).to.eql([]);
  });

  it('takes the channel from an attribute, over JSON options, over the global', async () => {
    const tag = scriptTag(
      `data-webmcp-channel-id="attribute" data-webmcp-options='{"transport":{"tabServer":{"channelId":"json"}}}'`,
    );
    const { site } = await openApi({
      script: withGlobalOptions(
        '{ transport: { tabServer: { channelId: "global" }, iframeServer: false } }',
        tag,
      ),
    });
    expect(await (await connectOnChannel(site, 'attribute')).ping()).to.eql({});
    expect(transportsOf(site)).to.eql(['tab']);
  });

  it('restarts the transports with new options, and keeps the tools', async () => {
    const { site, api } = await openApi();
    api.registerTool(tool('kept'));
    site.window.WebMCP.initializeWebModelContext({ transport: { tabServer: { channelId: 'new' } } });
    expect(await (await connectOnChannel(site, 'new')).callTool({ name: 'kept' })).to.eql(says('kept ran'));
    site.window.WebMCP.initializeWebModelContext({ transport: { tabServer: false } });
    expect(transportsOf(site)).to.eql(['iframe']);
  });

  it('takes neither options nor its address from an image named "currentScript"', async () => {
    const image = '<img name="currentScript" src="/uploads/cat.png" data-webmcp-auto-initialize="false">';
    const { site } = await openApi({ script: '' }, image + library);
    expect(await (await site.mcp()).ping()).to.eql({});
    expect(site.requests.filter(({ path }) => path.endsWith('.js'))).to.eql([]);
  });

  it('warns of bad JSON in data-webmcp-options, and still starts', async () => {
    const { site } = await openApi({ script: scriptTag('data-webmcp-options="{oops"') });
    expect(site.problems).to.have.length(1);
    expect(site.problems[0]).to.include('data-webmcp-options');
    expect(await (await site.mcp()).ping()).to.eql({});
  });

  it('takes words for visitors from the options and from WebMCP.words', async () => {
    const { site } = await openApi({
      script: scriptTag(`data-webmcp-options='{"words":{"allow":"Erlauben"}}'`),
    });
    site.window.WebMCP.words.decline = 'Ablehnen';
    expect(site.window.WebMCP.getRegistry().words).to.eql({ allow: 'Erlauben', decline: 'Ablehnen' });
  });

  it('shows the tools and the server in __mcpBridge', async () => {
    const { site } = await openWithTools([tool('a')]);
    const { tools, server } = site.window.__mcpBridge;
    expect([...tools.keys()]).to.eql(['a']);
    expect(server.getClientVersion().name).to.equal('test');
  });

  it('serves the transport that transport.create makes, in place of the others', async () => {
    const app = `import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
      const [near, far] = InMemoryTransport.createLinkedPair();
      WebMCP.initializeWebModelContext({ transport: { create: () => near } });
      window.connecting = stockMcp.connect(far);`;
    const { site, api } = await openApi({ app });
    api.registerTool(tool('a'));
    const client = await site.window.connecting;
    expect(await client.callTool({ name: 'a' })).to.eql(says('a ran'));
    expect(transportsOf(site)).to.eql(['custom']);
    await client.close();
    expect(transportsOf(site)).to.eql([]);
  });

  it('does not answer its own tab when the allowed origins leave it out, until configure allows it', async () => {
    const { site, api } = await openApi({
      script: scriptTag('data-webmcp-allowed-origins="https://a.example, https://b.example"'),
    });
    const raw = rawClient(site);
    const connecting = site.mcp();
    await until(() => site.problems.length);
    expect(site.problems[0]).to.include(location.origin).and.include('data-webmcp-allowed-origins');
    expect(raw.heard).to.eql([]);
    api.configure({ allowedOrigins: [`${location.origin.toUpperCase()}/`] });
    expect(await (await connecting).ping()).to.eql({});
  });
});

describe('the iframe server', () => {
  // The child does what its parent posts as `{run}`, and tells the server of its warnings and of a call that
  // has begun.
  const childPage = (tag) =>
    layout(`<script>console.warn = (text) => fetch('/warned', { method: 'POST', body: text });</script>${tag}<script>
      navigator.modelContext.provideContext({ tools: [
        { name: 'hello', description: 'Greets', execute: () => 'from the child' },
        { name: 'slow', description: 'Never ends', execute: () => new Promise(() => fetch('/begun')) },
      ] });
      addEventListener('message', ({ data }) => data.run && Function(data.run)());
      </script>`);

  async function embed({ tag = library, foreign = true, channelId, early } = {}) {
    const { site } = await openApi({
      script: '',
      routes: { '/child': childPage(tag), '/warned': '', '/begun': '', '/next': 'Next' },
    });
    const targetOrigin = foreign ? site.otherOrigin : location.origin;
    const iframe = Object.assign(site.document.createElement('iframe'), { src: `${targetOrigin}/child` });
    const heard = [];
    site.window.addEventListener(
      'message',
      ({ source, data }) => source === iframe.contentWindow && data?.type === 'mcp' && heard.push(data),
    );
    site.$('main').append(iframe);
    if (!early) await nextEvent(iframe, 'load');
    const { connect, IframeParentTransport } = site.window.stockMcp;
    const connecting = connect(new IframeParentTransport({ iframe, targetOrigin, channelId }));
    const requested = (path) => until(() => site.requests.find((request) => request.path === path));
    return {
      site,
      iframe,
      heard,
      connecting,
      requested,
      run: (source) => iframe.contentWindow.postMessage({ run: source }, '*'),
    };
  }
  const allowingParent = scriptTag(`data-webmcp-allowed-origins="${location.origin}"`);
  const hello = async (connecting) => textOf(await (await connecting).callTool({ name: 'hello' }));

  it('answers a parent of its own origin, and its own tab at the same time', async () => {
    const { iframe, connecting } = await embed({
      foreign: false,
      tag: `${library}<script src="/mcp-client.js"></script>`,
    });
    expect(await Promise.all([hello(connecting), hello(iframe.contentWindow.stockMcp.connect())])).to.eql([
      'from the child',
      'from the child',
    ]);
  });

  it('tells a foreign parent nothing, names the attribute, and answers once configure allows it', async () => {
    const { heard, connecting, requested, run } = await embed();
    expect((await requested('/warned')).body)
      .to.include(location.origin)
      .and.include('data-webmcp-allowed-origins');
    expect(heard).to.eql([]);
    run(`navigator.modelContext.configure({ allowedOrigins: ['${location.origin}'] })`);
    expect(await hello(connecting)).to.equal('from the child');
  });

  it('is not opened by the origins of the tab server', async () => {
    const { heard, requested } = await embed({
      tag: scriptTag(`data-webmcp-options='{"transport":{"tabServer":{"allowedOrigins":["*"]}}}'`),
    });
    await requested('/warned');
    expect(heard).to.eql([]);
  });

  it('answers an allowed parent whose client was made before the frame loaded, with no warning', async () => {
    const { site, connecting } = await embed({ tag: allowingParent, early: true });
    expect(await hello(connecting)).to.equal('from the child');
    expect(site.posts).to.eql([]);
  });

  it('takes its own channel and origins', async () => {
    const options = { transport: { iframeServer: { allowedOrigins: ['*'], channelId: 'widget' } } };
    const { connecting } = await embed({
      tag: scriptTag(`data-webmcp-options='${JSON.stringify(options)}'`),
      channelId: 'widget',
    });
    expect(await hello(connecting)).to.equal('from the child');
  });

  it('drops a connected parent that configure no longer allows', async () => {
    const { connecting, run } = await embed({ tag: allowingParent });
    const client = await connecting;
    const closed = new Promise((resolve) => (client.onclose = resolve));
    run('navigator.modelContext.configure({ allowedOrigins: [] })');
    await closed;
    expect((await rejection(client.ping())).message).to.include('Not connected');
  });

  for (const foreign of [false, true]) {
    it(`answers a pending call when the page is left (${foreign ? 'foreign' : 'same'} origin)`, async () => {
      const { connecting, requested, run } = await embed({ tag: allowingParent, foreign });
      const calling = (await connecting).callTool({ name: 'slow' }, undefined, { timeout: 5000 });
      await requested('/begun');
      run('location.href = "/next"');
      expect(await calling).to.eql({
        ...says('The page was closed or left. The tool had begun, and may have taken effect.'),
        isError: true,
      });
    });
  }

  it('posts the answer of a pending call when the frame is removed', async () => {
    const { site, iframe, connecting, requested } = await embed({ foreign: false });
    const client = await connecting;
    const calling = client.callTool({ name: 'slow' });
    await requested('/begun');
    iframe.remove();
    // Read from the window: in Chromium the stock client no longer knows the sender, and ignores it.
    expect(textOf((await nextEvent(site.window, 'message')).data.payload.result)).to.include(
      'The page was closed or left.',
    );
    await Promise.allSettled([client.close(), calling]);
  });

  it('delivers the own answer of a tool that navigates', async () => {
    const { connecting, run } = await embed({ tag: allowingParent });
    run(
      `navigator.modelContext.registerTool({ name: 'go', description: 'Goes', execute: async () => (location.href = '/next') })`,
    );
    expect(await (await connecting).callTool({ name: 'go' })).to.eql(says('/next'));
  });
});
