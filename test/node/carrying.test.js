// What only a real tab shows of a call that outlives its page:
// its history, its neighbours and a client's patience.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { callOnceOver, callOver, toolsOf } from '../support/agent.js';
import { createScope, until } from '../support/relay.js';
import { libraryTag, startBrowser, startSite } from '../support/top-level.js';

const head = libraryTag();
const formTo = (action, attributes = 'autosubmit') =>
  `<webmcp-form-tool name="save" description="Save" ${attributes}><form method="post" action="${action}"><input name="who"><button>Go</button></form></webmcp-form-tool>`;
const namesIn = async (tab) => (await toolsOf(tab)).map(({ name }) => name);

describe('a call that outlives its page', () => {
  const scope = createScope();
  let site, browser, thanks;
  after(() => scope.end());
  before(async () => {
    [site, browser] = await Promise.all([startSite(scope), startBrowser(scope)]);
    thanks = site.page((url) => `<p class="success">Thanks, ${url.search.slice(1)}</p>`, { head });
  });

  it('stays with its own tab', async (t) => {
    const tabs = await Promise.all(
      ['one', 'two'].map((word) => browser.open(t, site.page(formTo(`${thanks}?${word}`), { head }))),
    );
    const bystander = await browser.open(t, site.page(formTo(thanks), { head }));
    const outcomes = await Promise.all(tabs.map((tab) => callOver(tab, 'save')));
    assert.deepEqual(
      outcomes.map(({ text }) => text),
      ['Thanks, one', 'Thanks, two'],
    );
    await bystander.reload();
    assert.deepEqual(await namesIn(bystander), ['save']);
  });

  it('is never ok on coming back from a page without the library, and the form takes calls again', async (t) => {
    const bare = site.page('<p class="success">No library here</p>');
    const script = `addEventListener('pageshow', () => (window.shows = (window.shows ?? 0) + 1));`;
    const tab = await browser.open(t, site.page(formTo(bare), { head, script }));
    assert.equal((await callOnceOver(tab, 'save', { who: 'a' })).next, 'last_outcome');
    await tab.waitForURL(bare);
    await tab.evaluate(() => history.back());
    await until(() => tab.evaluate(() => window.shows === 2).catch(() => false));
    const { status, text } = await callOver(tab, 'last_outcome');
    assert.equal(status, 'sent');
    assert.match(text, /may not be its answer|come back/);
    assert.equal((await callOnceOver(tab, 'save', { who: 'b' })).next, 'last_outcome');
    await until(() => site.requests.filter((line) => line === `POST ${new URL(bare).pathname}`).length === 2);
  });

  it('does not take a later page for its answer', async (t) => {
    const bare = site.page(`<a href="${thanks}?later">On</a>`);
    const tab = await browser.open(t, site.page(formTo(bare), { head }));
    await callOnceOver(tab, 'save');
    await tab.waitForURL(bare);
    // The person reads for a moment.
    await tab.waitForFunction(() => performance.now() > 2000);
    await Promise.all([tab.waitForURL(`${thanks}?later`), tab.click('a')]);
    assert.equal((await callOver(tab, 'last_outcome')).status, 'sent');
  });

  it('answers an MCP client with waiting before it gives up, and goes on', async (t) => {
    const tab = await browser.open(t, 'about:blank');
    await tab.clock.install();
    await tab.goto(site.page(formTo(`${thanks}?late`, 'stay'), { head }));
    const first = callOnceOver(tab, 'save', { who: 'a' });
    await tab.locator('webmcp-notice').waitFor();
    await tab.clock.fastForward(50_000);
    const { status, next, pending, isError } = await first;
    assert.deepEqual([status, next, pending, isError], ['waiting', 'last_outcome', true, false]);
    const final = callOnceOver(tab, 'last_outcome');
    await tab.getByRole('button', { name: 'Go' }).click();
    assert.equal((await final).text, 'Thanks, late');
  });
});
