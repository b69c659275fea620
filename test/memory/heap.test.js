import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { createScope } from '../support/relay.js';
import { libraryTag, startBrowser, startSite } from '../support/top-level.js';

const tool =
  '<webmcp-form-tool name="find" description="Find" autosubmit><form><input name="q"></form></webmcp-form-tool>';

describe('a page that stays open', () => {
  const scope = createScope();
  let site, browser;
  after(() => scope.end());
  before(async () => ([site, browser] = await Promise.all([startSite(scope), startBrowser(scope)])));

  /** Each runs in the page, `count` times. */
  const workloads = {
    'calls of a form': async (count) => {
      document.forms[0].onsubmit = (event) => event.respondWith('Done');
      for (let i = 0; i < count; i++) {
        const { status } = await navigator.modelContextTesting.executeTool('find', { q: `Word ${i}` });
        if (status !== 'ok') throw new Error(status);
      }
    },
    'connects and disconnects': async (count) => {
      const box = document.body.appendChild(document.createElement('div'));
      for (let i = 0; i < count; i++) {
        box.innerHTML = `<webmcp-form-tool name="t${i}" description="Test"><form><input name="q"></form></webmcp-form-tool>`;
        while (!(await document.modelContext.getTools()).some(({ name }) => name === `t${i}`));
      }
      box.remove();
      await document.modelContext.getTools();
    },
  };
  for (const [name, work] of Object.entries(workloads)) {
    it(`has a flat heap over 10,000 ${name}`, async (t) => {
      const tab = await browser.open(t, site.page(tool, { head: libraryTag() }));
      const devtools = await browser.context.newCDPSession(tab);
      async function heapAfter(count) {
        await tab.evaluate(work, count);
        await devtools.send('HeapProfiler.collectGarbage');
        await devtools.send('HeapProfiler.collectGarbage');
        return (await devtools.send('Runtime.getHeapUsage')).usedSize;
      }
      // The first run fills the history and warms the compiler.
      const sizes = [await heapAfter(2000), await heapAfter(5000), await heapAfter(5000)];
      // A leak shows in both halves. The engine's own memory may also rise, in one step.
      const growths = [sizes[1] - sizes[0], sizes[2] - sizes[1]];
      t.diagnostic(`The heap grew by ${growths.join(' and ')} bytes`);
      assert.ok(Math.min(...growths) < 150_000, `The heap grew by ${growths} bytes, 30 or more for each`);
    });
  }
});
