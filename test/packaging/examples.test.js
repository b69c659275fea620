import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { callOver, toolsOf } from '../support/agent.js';
import { createScope, tempFolder, until } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { serveFolder } from './static-site.js';

const bin = (name) => path.resolve('node_modules/.bin', name);
const run = (example, command, ...args) =>
  execFileSync(command, args, { cwd: `integrations/${example}`, stdio: ['ignore', 'inherit', 'inherit'] });

const layoutShifts = (tab) =>
  tab.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().length;
  });

describe('the examples', () => {
  const scope = createScope();
  let browser;
  before(async () => (browser = await startBrowser(scope)));
  after(() => scope.end());

  const generators = {
    hugo: (out) => run('hugo', 'hugo', '--quiet', '--noBuildLock', '--destination', out),
    eleventy: (out) => run('eleventy', bin('eleventy'), '--quiet', `--output=${out}`),
  };
  for (const [name, generate] of Object.entries(generators)) {
    it(`${name} builds a site whose search an agent can use`, async (t) => {
      const out = tempFolder();
      generate(out);
      const head = '<script src="/webmcp/webmcp-elements.loader.js"></script>';
      const tab = await browser.open(t, (await serveFolder(t, out, { head })).url);
      assert.equal((await toolsOf(tab))[0].description, 'Search the "Tea notes" articles');
      assert.deepEqual([await layoutShifts(tab), tab.problems], [0, []]);
      assert.equal((await callOver(tab, 'search_site', { q: 'tea' })).text, 'Hits for tea');
    });
  }

  for (const [name, checker] of [
    ['react', 'tsc'],
    ['vue', 'vue-tsc'],
  ]) {
    it(`${name} type-checks, and hydrates server markup with no mismatch and no layout shift`, async (t) => {
      run(name, bin(checker));
      const out = tempFolder();
      run(name, process.execPath, '../prerender.js', '.', out);
      const { url } = await serveFolder(t, out);
      const tab = await browser.open(t, 'about:blank');
      // The script is held back until the server's markup has been painted.
      await tab.route('**/assets/index-*.js', async (route) => {
        await until(() => tab.evaluate(() => performance.getEntriesByName('first-contentful-paint').length));
        await route.continue();
      });
      await tab.goto(url);
      await until(async () => (await toolsOf(tab)).length === 2);
      assert.deepEqual([await layoutShifts(tab), tab.problems], [0, []]);
      const added = await callOver(tab, 'add_tea', { tea: 'Sencha' });
      assert.deepEqual([added.status, added.text], ['ok', 'Basket: Sencha']);
      assert.deepEqual((await callOver(tab, 'count_teas')).data, { count: 1 });
    });
  }
});
