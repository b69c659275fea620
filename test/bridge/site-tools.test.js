// The tools that the extension gives to an allowed site that has none.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { it } from 'node:test';
import { stdioAgent, until } from '../support/relay.js';
import { libraryTag, startExtension, startSite, STRICT_CSP } from '../support/top-level.js';

it('the extension gives a bare site its tools, which wait for the person, until they are switched off', async (t) => {
  const [browser, site, other, agent] = await Promise.all([
    startExtension(t),
    startSite(t),
    startSite(t),
    stdioAgent(t),
  ]);
  const headers = STRICT_CSP;
  const notes = [];
  const saved = site.page('<p role="status" class="success">Note saved</p>', { headers });
  site.routes.set('/notes', async (_, request) => {
    notes.push(await text(request));
    return { status: 303, headers: { location: saved } };
  });
  const form =
    '<form method="post" action="/notes"><label>Title <input name="title"></label><button>Add note</button></form>';
  const writing = site.page(form, { headers, at: '/write' });
  // What an earlier release stored has no word on site tools.
  await browser.options.evaluate((allowedSites) => chrome.storage.local.set({ allowedSites }), [site.origin]);
  const stranger = await browser.open(t, other.page('Not allowed'));
  const tab = await browser.open(t, site.page(`<h1>Notes</h1><a href="${writing}">Write</a>`, { headers }));
  await browser.connect(agent.port);
  await agent.tool('read_page');
  await tab.bringToFront();

  assert.match(await agent.text('read_page'), /# Notes[^]*\[Write\]\(\/write\)/);
  const { tools } = await agent.outcome('open_page', { url: '/write' });
  const saving = agent.outcome(tools[0].name, { title: 'Tea' });
  await tab.locator('webmcp-notice[status=filled]').waitFor();
  assert.deepEqual(notes, []);
  await tab.getByRole('button', { name: 'Add note' }).click();
  const { status, text: words } = await saving;
  assert.deepEqual([status, notes, tab.url(), tab.problems], ['ok', ['title=Tea'], saved, []]);
  assert.match(words, /Note saved/);
  assert.equal(await stranger.evaluate(`'WebMCP' in window`), false);

  await tab.goto(site.page('', { head: libraryTag(), script: `tool('own', () => '');` }));
  await agent.tool('own');
  assert.deepEqual(
    (await agent.pageTools()).map(({ name }) => name),
    ['own'],
  );

  await tab.goto(writing);
  await agent.tool('read_page');
  await browser.giveSiteTools(false);
  await until(async () => !(await agent.pageTools()).length);
  assert.equal(await tab.locator('webmcp-site').count(), 0);
  await browser.giveSiteTools(true);
  await agent.tool('read_page');
  assert.match(await agent.text('read_page'), /Add note/);
});
