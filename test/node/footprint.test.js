import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { callOver } from '../support/agent.js';
import { callEachKind, downloadedKb, everyKindOfTool } from '../support/downloads.js';
import { createScope, until } from '../support/relay.js';
import { libraryTag, startBrowser, startSite } from '../support/top-level.js';

// These stop further growth. The goals, and how far off they are, stand in docs/performance.md.
const LOADER_KB = 2;
const FIRST_DOWNLOAD_KB = 27;
const CALL_TIME_KB = 95;
const tool = (attributes) =>
  `<webmcp-form-tool name="find" description="Find" autosubmit ${attributes}><form action="/found"><input name="q"></form></webmcp-form-tool>`;

describe('what a page pays', () => {
  const scope = createScope();
  let site, browser;
  after(() => scope.end());
  before(async () => {
    [site, browser] = await Promise.all([startSite(scope), startBrowser(scope)]);
    site.page('Found', { at: '/found', head: libraryTag() });
  });

  it('stays within the download budgets', async (t) => {
    const tab = await browser.open(t, site.page(tool('stay'), { head: libraryTag() }));
    await tab.waitForFunction(async () => (await document.modelContext.getTools()).length);
    const first = downloadedKb(site);
    assert.ok(first > 0 && first <= FIRST_DOWNLOAD_KB, `${first} kB before any agent`);
    site.requests.length = 0;
    const further = await callEachKind(
      await browser.open(t, site.page(everyKindOfTool, { head: libraryTag() })),
      site,
    );
    assert.ok(further <= CALL_TIME_KB, `${further} kB to call each kind of tool`);
  });

  it('downloads only the loader for a visitor without an agent', async (t) => {
    site.requests.length = 0;
    const head = '<script src="/dist/webmcp-elements.loader.js"></script>';
    const tab = await browser.open(t, site.page(tool(''), { head }));
    await tab.fill('[name=q]', 'tea');
    await tab.waitForLoadState('networkidle');
    const kb = downloadedKb(site);
    assert.ok(kb > 0 && kb <= LOADER_KB, `${kb} kB`);
    assert.equal(
      await tab.evaluate(() => getComputedStyle(document.forms[0].parentNode).display),
      'contents',
    );
  });

  it('stays in the back/forward cache, and its form tool works after the return', async (t) => {
    const tab = await browser.open(
      t,
      site.page(tool(''), {
        head: libraryTag(),
        script: `addEventListener('pageshow', (event) => (window.restored = event.persisted));`,
      }),
    );
    await callOver(tab, 'find', { q: 'tea' });
    await tab.waitForURL('**/found?q=tea');
    await tab.evaluate(() => history.back());
    await until(() => tab.evaluate(() => window.restored).catch(() => false));
    assert.match((await callOver(tab, 'find')).url, /found\?q=$/);
  });
});
