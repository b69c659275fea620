// The tools of WebMCP pages, brought along by the extension.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { createScope, stdioAgent, textOf, until } from '../support/relay.js';
import { libraryTag, startExtension, startSite, STRICT_CSP } from '../support/top-level.js';

const OFFICIAL = '/node_modules/@w3c/webmcp-polyfill/dist/polyfill.js';
const hosts = {
  polyfilled: {
    'the official polyfill': `<script src="${OFFICIAL}"></script>`,
    '@mcp-b/webmcp-polyfill':
      '<script src="/node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js"></script>',
    'webmcp-elements': libraryTag(),
  },
  native: { 'the browser alone': '', 'webmcp-elements': libraryTag() },
};

for (const [kind, heads] of Object.entries(hosts)) {
  describe(`with ${kind} WebMCP, the extension`, () => {
    const scope = createScope();
    let browser, site, agent;
    const names = async () => (await agent.pageTools()).map(({ name }) => name).sort();
    const idOf = async (tab) =>
      (await agent.call('browser_tabs')).structuredContent.tabs.find(({ url }) => url === tab.url()).id;
    const anyHost = Object.values(heads)[0];

    before(async () => {
      [browser, site, agent] = await Promise.all([
        startExtension(scope, kind === 'native' ? ['--enable-features=WebMCP'] : []),
        startSite(scope),
        stdioAgent(scope),
      ]);
      await browser.allowAll(true);
      await browser.giveSiteTools(false);
      await browser.connect(agent.port);
      await agent.tool('browser_tabs');
    });
    after(scope.end);

    for (const [host, head] of Object.entries(heads)) {
      it(`lists, calls and follows the tools of a page that uses ${host}`, async (t) => {
        const inputSchema = { type: 'object', properties: { item: { type: 'string' } }, required: ['item'] };
        const script = `const cart = []; tool('add', ({ item }) => ({ count: cart.push(item) }), { inputSchema: ${JSON.stringify(inputSchema)} });
          tool('fail', () => { throw new Error('Out of stock'); });`;
        const tab = await browser.open(t, site.page('', { head, script, headers: STRICT_CSP }));
        assert.deepEqual((await agent.tool('add')).inputSchema, inputSchema);
        assert.deepEqual((await agent.call('add', { item: 'tea' })).structuredContent, { count: 1 });
        assert.equal(
          await agent.text('webmcp_call_tool', {
            name: 'add',
            arguments: { item: 'tea' },
            tabId: await idOf(tab),
          }),
          '{"count":2}',
        );
        assert.deepEqual(tab.problems, []);
        assert.equal((await agent.call('fail')).isError, true);
        await tab.evaluate(`tool('late', () => 'here')`);
        await agent.tool('late');
        assert.equal(await agent.text('late'), 'here');
        await tab.close();
        await until(async () => (await agent.names()).length === 3);
      });
    }

    it('finds tools that a page registers long after loading, and gives a page without any no server', async (t) => {
      const tab = await browser.open(t, site.page(''));
      const session = await browser.context.newCDPSession(tab);
      const scripts = [];
      await session.on('Debugger.scriptParsed', ({ url }) => scripts.push(url)).send('Debugger.enable');
      await agent.call('browser_read', { tabId: await idOf(tab) });
      assert.ok(!scripts.some((url) => url.endsWith('tab-server.js')));
      await tab.addScriptTag({ url: OFFICIAL });
      await tab.evaluate(`tool('late', () => '')`);
      await agent.tool('late');
      assert.ok(scripts.some((url) => url.endsWith('tab-server.js')));
    });

    it('passes on progress and cancellation', async (t) => {
      const script = `tool('export', (_, { progress, signal }) => new Promise(() => { signal.onabort = () => (window.aborted = true); progress({ progress: 1 }); }));`;
      const tab = await browser.open(t, site.page('', { head: libraryTag(), script }));
      await agent.tool('export');
      const controller = new AbortController();
      await assert.rejects(
        agent.call('export', {}, { signal: controller.signal, onprogress: () => controller.abort() }),
      );
      await tab.waitForFunction('window.aborted');
    });

    it('answers a search that then navigates, and follows the tab there and back', async (t) => {
      const action = site.page('<p>Found it</p>', {
        head: libraryTag(),
        script: `tool('onward', () => 'going');`,
      });
      const form = `<webmcp-form-tool name="search" description="Search" autosubmit><form action="${action}"><input name="q"></form></webmcp-form-tool>`;
      const tab = await browser.open(
        t,
        site.page(form, {
          head: libraryTag(),
          script: `let count = 0; tool('count', () => String(++count));`,
        }),
      );
      await agent.tool('search');
      assert.equal(await agent.text('count'), '1');
      assert.equal((await agent.call('search', { q: 'tea' })).structuredContent.text, 'Found it');
      await agent.tool('onward');
      assert.deepEqual([(await names()).includes('search'), await agent.text('onward')], [false, 'going']);
      await tab.goto(site.page('Last'));
      await tab.evaluate(`history.go(-navigation.currentEntry.index)`);
      await agent.tool('count');
      assert.deepEqual(
        [await agent.text('count'), await agent.text('count'), await names()],
        ['2', '3', ['count', 'last_outcome', 'search']],
      );
    });

    it('does not list the tools of a page that has been left, which would crash Chromium', async (t) => {
      const last = site.page('Last');
      for (const name of ['one', 'two', 'three']) {
        const tab = await browser.open(
          t,
          site.page('', { head: anyHost, script: `tool('${name}', () => '');` }),
        );
        await agent.tool(name);
        await tab.evaluate(`location.href = '${last}'`);
        await tab.getByText('Last').waitFor();
      }
      assert.deepEqual(await names(), []);
    });

    for (const [how, end] of [
      ['closed', (tab) => tab.close()],
      ['navigated', (tab) => tab.goto(site.page('Elsewhere'))],
    ]) {
      it(`says that a call may have taken effect when its tab is ${how}`, async (t) => {
        const tab = await browser.open(
          t,
          site.page('', {
            head: anyHost,
            script: `tool('wait', () => new Promise(() => (window.started = true)));`,
          }),
        );
        await agent.tool('wait');
        const pending = agent.call('wait');
        await tab.waitForFunction('window.started');
        await end(tab);
        assert.match(textOf(await pending), /may have taken effect/);
      });
    }

    it('lists a tab that also has its own socket once, under the id that browser_tabs gives', async (t) => {
      const tab = await browser.open(
        t,
        site.page('', {
          head: libraryTag(agent.port),
          script: `let count = 0; tool('count', () => String(++count));`,
        }),
      );
      const tabId = await idOf(tab);
      await tab.waitForFunction(`WebMCP.getRegistry().status.transports.relay?.state === 'connected'`);
      await until(async () => (await agent.pageTools())[0]?.tabId === tabId);
      assert.deepEqual([await names(), await agent.text('count')], [['count'], '1']);
      await tab.evaluate('WebMCP.getRegistry().relay.leave()');
      await tab.evaluate(`tool('after', () => '')`);
      await agent.tool('after');
      assert.deepEqual([await names(), await agent.text('count')], [['after', 'count'], '2']);
    });
  });
}
