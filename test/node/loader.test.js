// In top-level pages: a frame of the test runner would load the library at once, since its parent has WebMCP.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { callOver, toolsOf } from '../support/agent.js';
import { createScope } from '../support/relay.js';
import { startBrowser, startSite } from '../support/top-level.js';

const loaderTag = (attributes = '', from = '/dist') =>
  `<script src="${from}/webmcp-elements.loader.js" ${attributes}></script>`;
const hours =
  '<p id="hours">Nine to five</p><webmcp-tool name="hours" description="Hours" read="#hours"></webmcp-tool>';
const namesIn = (tab) =>
  tab.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));
const callHours = (tab) =>
  tab.evaluate(async () => {
    const context = document.modelContext;
    const tool = (await context.getTools()).find(({ name }) => name === 'hours');
    return JSON.parse(await context.executeTool(tool, {})).text;
  });
const hasLoaded = (tab) => tab.waitForFunction(() => customElements.get('webmcp-tool'));
/** Sends a request with no handshake before it, and gives the answer. */
const knock = (tab, channel = 'mcp-default') =>
  tab.evaluate((channel) => {
    const payload = { jsonrpc: '2.0', id: 7, method: 'tools/list' };
    postMessage({ channel, type: 'mcp', direction: 'client-to-server', payload }, '*');
    return new Promise((resolve) =>
      addEventListener('message', ({ data }) => {
        if (data.direction === 'server-to-client' && data.payload.id === 7) resolve(data.payload);
      }),
    );
  }, channel);

describe('the loader', () => {
  const scope = createScope();
  let site, cdn, browser, native;
  after(() => scope.end());
  before(async () => {
    [site, cdn, browser, native] = await Promise.all([
      startSite(scope),
      startSite(scope),
      startBrowser(scope),
      startBrowser(scope, ['--enable-features=WebMCP']),
    ]);
    cdn.routes.get = (path) => () =>
      path.startsWith('/cdn/') && {
        headers: { 'access-control-allow-origin': '*' },
        body: readFileSync(path.replace('/cdn', 'dist')),
      };
  });
  const open = (t, options, main = hours) =>
    browser.open(t, site.page(main, { head: loaderTag(), ...options }));

  for (const host of ['the polyfill', 'a native host']) {
    it(`serves the first listing and call with ${host}, from another origin and under a nonce`, async (t) => {
      const url = site.page(hours, {
        head: loaderTag('nonce="n0nce"', `${cdn.origin}/cdn`),
        headers: {
          'content-security-policy':
            "script-src 'nonce-n0nce' 'self'; style-src 'none'; require-trusted-types-for 'script'",
        },
        script: 'window.early = document.modelContext.getTools();',
      });
      const tab = await (host === 'the polyfill' ? browser : native).open(t, url);
      assert.equal(await tab.evaluate(async () => (await window.early).length), 1);
      assert.equal(await callHours(tab), 'Nine to five');
      assert.deepEqual(tab.problems, []);
    });
  }

  it('passes on what a script registers and listens for, and keeps its reference working', async (t) => {
    const tab = await open(t, {
      script: `window.kept = document.modelContext;
        window.heard = Promise.all([new Promise((resolve) => kept.addEventListener('toolchange', resolve)),
          new Promise((resolve) => (kept.ontoolchange = resolve))]);
        window.registered = tool('early', () => 1);`,
    });
    await tab.evaluate(() => Promise.all([window.heard, window.registered]));
    await tab.evaluate(() => window.kept.registerTool({ name: 'late', description: 'Late', execute() {} }));
    assert.deepEqual(await namesIn(tab), ['early', 'hours', 'late']);
  });

  it('answers a stock MCP client, and a request that comes with no handshake', async (t) => {
    assert.equal((await callOver(await open(t), 'hours')).text, 'Nine to five');
    const tab = await open(t, { head: loaderTag('data-webmcp-channel-id="own"') });
    assert.equal((await knock(tab, 'own')).result.tools[0].name, 'hours');
  });

  it('tells a client that asked before it ran that the page is ready', async (t) => {
    site.routes.set('/listen.js', () => ({
      body: `addEventListener('message', ({ data }) => (window.told = data.payload));`,
    }));
    const tab = await open(t, { head: `<script src="/listen.js"></script>${loaderTag()}` });
    await tab.waitForFunction(() => window.told === 'mcp-server-ready');
    assert.equal(await tab.evaluate(() => 'WebMCP' in window), false);
  });

  it('says when the download failed, and tries again at the next use', async (t) => {
    const tab = await open(t);
    await tab.route(/webmcp-elements\.js/, (route) => route.abort(), { times: 1 });
    assert.match((await knock(tab)).error.message, /failed to load/);
    assert.equal((await toolsOf(tab))[0].name, 'hours');
  });

  it('loads for an inspector, also one that arrives later', async (t) => {
    await hasLoaded(await open(t, {}, '<webmcp-inspector hidden></webmcp-inspector>'));
    const tab = await open(t);
    await tab.evaluate(() => document.body.append(document.createElement('webmcp-inspector')));
    await hasLoaded(tab);
  });

  it('loads for a call that is being carried over', async (t) => {
    const tab = await open(t);
    await tab.evaluate(() => sessionStorage.setItem('webmcp-elements:call', '{}'));
    await tab.reload();
    await hasLoaded(tab);
  });

  it('waits on a landing page for a request that began before the library came', async (t) => {
    const landing = site.page('<p>Your order</p>', {
      head: loaderTag(),
      script: `fetch('/payment').then(() => (document.querySelector('main').innerHTML += '<p role="alert" class="error">Card declined</p>'));`,
    });
    const form = `<webmcp-form-tool name="pay" description="Pay" autosubmit><form method="post" action="${landing}"></form></webmcp-form-tool>`;
    const tab = await open(t, {}, form);
    await namesIn(tab);
    // The library comes after the page's script, and the answer well after the library.
    await tab.route(/webmcp-elements\.js/, (route) =>
      tab.waitForLoadState('load').then(() => route.continue()),
    );
    await tab.route('**/payment', async (route) => {
      await tab.waitForFunction(() => window.WebMCP?.getRegistry().tools.has('last_outcome'));
      await tab.waitForTimeout(500);
      await route.fulfill({ body: '' });
    });
    const { status, text } = await callOver(tab, 'pay');
    assert.equal(status, 'rejected', text);
  });

  it('loads for a host that an agent brings later', async (t) => {
    const tab = await open(t);
    await tab.evaluate(() => (document.modelContext = { registerTool: ({ name }) => (window.got = name) }));
    await tab.waitForFunction(() => window.got === 'hours');
  });

  it("lists a frame's tools in its parent", async (t) => {
    const tab = await open(t, {}, `<iframe src="${site.page(hours, { head: loaderTag() })}"></iframe>`);
    await tab.waitForFunction(() => {
      void document.modelContext.getTools().then((tools) => (window.count = tools.length));
      return window.count;
    });
  });

  it('gives way to the library in a tag of its own', async (t) => {
    site.requests.length = 0;
    const head = `${loaderTag()}${loaderTag()}<script src="/dist/webmcp-elements.js"></script>${loaderTag()}`;
    const tab = await open(t, { head });
    assert.equal(await callHours(tab), 'Nine to five');
    assert.equal(site.requests.filter((line) => line.includes('webmcp-elements.js')).length, 1);
  });

  it('remembers a password that the person typed and showed before the library came', async (t) => {
    const tab = await open(t, {}, hours.replace('Nine to five', '<input type="password">'));
    await tab.fill('input', 'hunter2');
    await tab.evaluate(() => (document.querySelector('input').type = 'text'));
    assert.equal(await callHours(tab), '[hidden]');
  });
});
