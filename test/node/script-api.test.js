import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { bundleForBrowser } from '../support/bundle.js';
import { createScope, textOf } from '../support/relay.js';
import { libraryTag, startBrowser, startSite, STRICT_CSP } from '../support/top-level.js';

const withClient = (head = libraryTag()) => `${head}<script src="/client.js"></script>`;
const callOverMcp = (tab, name, input) =>
  tab.evaluate(async (request) => (window.client ??= await window.stockMcp.connect()).callTool(request), {
    name,
    arguments: input,
  });

describe('the package', () => {
  it('can be imported and initialised on a server', async () => {
    for (const entry of ['webmcp-elements', 'webmcp-elements/polyfill']) {
      const { initializeWebModelContext, cleanupWebModelContext } = await import(entry);
      initializeWebModelContext();
      cleanupWebModelContext();
    }
    assert.deepEqual(
      [globalThis.window, globalThis.WebMCP, globalThis.navigator?.modelContext],
      [undefined, undefined, undefined],
    );
  });

  it('infers the types of arguments', () => {
    const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2022'.split(
      ' ',
    );
    const { status, stdout } = spawnSync(
      process.execPath,
      ['node_modules/typescript/bin/tsc', ...flags, 'test/types/script-api.ts'],
      {
        encoding: 'utf8',
      },
    );
    assert.equal(status, 0, stdout);
  });
});

for (const [kind, args] of [
  ['the polyfill', []],
  ['native WebMCP', ['--enable-features=WebMCP']],
]) {
  describe(`a top-level page with ${kind}`, () => {
    const scope = createScope();
    let browser, site, intranet;
    before(async () => {
      [browser, site, intranet] = await Promise.all([
        startBrowser(scope, args),
        startSite(scope),
        startSite(scope, 'intranet.test'),
      ]);
      // The client's own Zod would be reported under a strict policy.
      const body = `globalThis.__zod_globalConfig = { jitless: true };
        ${await bundleForBrowser("import './test/support/mcp-client.js';")}
        globalThis.__zod_globalConfig.jitless = false;`;
      for (const { routes } of [site, intranet]) routes.set('/client.js', () => ({ body }));
    });
    after(scope.end);

    it('serves MCP on an insecure page, which has no document.modelContext', async (t) => {
      const tab = await browser.open(
        t,
        intranet.page('', { head: withClient(), script: `tool('hello', () => 'Hi');` }),
      );
      assert.equal(textOf(await callOverMcp(tab, 'hello')), 'Hi');
      assert.deepEqual(
        await tab.evaluate(() => [document.modelContext, window.WebMCP.getRegistry().status.host]),
        [undefined, 'none'],
      );
      assert.deepEqual(tab.problems, []);
    });

    it('starts on a page whose scripts have taken the names "origin" and "parent"', async (t) => {
      const head = withClient(
        `<script>var origin = 'Paris', parent = { postMessage: null };</script>${libraryTag()}`,
      );
      const tab = await browser.open(t, intranet.page('', { head, script: `tool('hello', () => 'Hi');` }));
      assert.equal(textOf(await callOverMcp(tab, 'hello')), 'Hi');
    });

    it('works as a bundled module under a strict policy, without the elements', async (t) => {
      const script = await bundleForBrowser(`import 'webmcp-elements/polyfill';
        window.violations = [];
        addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
        navigator.modelContext.registerTool({ name: 'hello', description: 'Greets', execute: () => 'Hi' });`);
      const tab = await browser.open(t, site.page('', { head: withClient(''), script, headers: STRICT_CSP }));
      assert.equal(textOf(await callOverMcp(tab, 'hello')), 'Hi');
      assert.deepEqual(await tab.evaluate(() => [window.violations, customElements.get('webmcp-tool')]), [
        [],
        undefined,
      ]);
    });

    it('answers a pending call on leaving, and goes on after the back/forward cache', async (t) => {
      const script = `tool('hello', () => 'Hi');
        tool('slow', () => new Promise(() => (window.begun = true)));
        addEventListener('pageshow', (event) => (window.restored = event.persisted));`;
      const tab = await browser.open(t, site.page('', { head: withClient(), script }));
      await callOverMcp(tab, 'hello');
      await tab.evaluate(
        () =>
          void window.client.callTool({ name: 'slow' }).then(({ content }) => console.log(content[0].text)),
      );
      await tab.waitForFunction(() => window.begun);
      // The next page waits for the answer.
      // From loopback it can otherwise replace this one before a window's message is delivered.
      const answered = tab.waitForEvent('console');
      site.routes.set('/elsewhere', () => answered.then(() => ({ body: 'Elsewhere' })));
      const [answer] = await Promise.all([answered, tab.goto(`${site.origin}/elsewhere`)]);
      assert.match(answer.text(), /The page was closed or left/);

      // Playwright loses track of a restored page, so the rest goes through the DevTools protocol.
      const session = await browser.context.newCDPSession(tab);
      await session.send('Page.enable');
      await Promise.all([
        new Promise((resolve) => session.once('Page.frameNavigated', resolve)),
        tab.evaluate(() => history.back()),
      ]);
      const expression = `(async () => {
        const [{ content }] = [await client.callTool({ name: 'hello' }), await tool('later', () => 'New')];
        const later = (await document.modelContext.getTools()).find(({ name }) => name === 'later');
        return [restored, content[0].text, await document.modelContext.executeTool(later, {})].join();
      })()`;
      const { result } = await session.send('Runtime.evaluate', { expression, awaitPromise: true });
      assert.match(result.value ?? result.description, /^true,Hi,"?New"?$/);
    });

    it('keeps the heap flat over 10,000 calls, once the history is full', async (t) => {
      const tab = await browser.open(
        t,
        site.page('', { head: withClient(), script: `tool('echo', (input) => input);` }),
      );
      const session = await browser.context.newCDPSession(tab);
      await callOverMcp(tab, 'echo');
      async function heapAfter(calls) {
        await tab.evaluate(async (calls) => {
          for (let n = 0; n < calls; n++) await window.client.callTool({ name: 'echo', arguments: { n } });
        }, calls);
        await session.send('HeapProfiler.collectGarbage');
        return (await session.send('Runtime.getHeapUsage')).usedSize;
      }
      const warm = await heapAfter(5000);
      const growth = (await heapAfter(10_000)) - warm;
      assert.ok(growth < 300_000, `${growth} bytes`);
    });

    it("downloads at most 150 kB in all for an MCP client's first call of a form tool", async (t) => {
      const form = `<webmcp-form-tool name="find" description="Finds" autosubmit stay><form action="${site.page('Found it')}"><input name="q"></form></webmcp-form-tool>`;
      const tab = await browser.open(t, site.page(form, { head: withClient() }));
      const from = site.requests.findLastIndex((request) => request.endsWith('/webmcp-elements.js'));
      assert.match(textOf(await callOverMcp(tab, 'find', { q: 'tea' })), /Found it/);
      const files = new Set(
        site.requests.slice(from).flatMap((request) => /dist\/[^?]+/.exec(request) ?? []),
      );
      const bytes = [...files].reduce(
        (sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length,
        0,
      );
      t.diagnostic(`${bytes} bytes gzipped`);
      assert.ok(bytes <= 150_000, `${bytes} bytes in ${[...files]}`);
    });
  });
}
