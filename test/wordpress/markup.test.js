import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { callOver } from '../support/agent.js';
import { createScope } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { startWordPress } from './throwaway.js';

describe('WordPress with a script tag and two elements', () => {
  const scope = createScope();
  let site, browser, article;
  after(() => scope.end());
  before(async () => {
    [site, browser] = await Promise.all([startWordPress(scope), startBrowser(scope)]);
    cpSync('dist', `${site.root}/webmcp`, { recursive: true });
    site.useTheme('twentytwentyone');
    site.php(`update_option('sidebars_widgets', ['sidebar-1' => ['block-2'], 'array_version' => 3]);`);
    site.addCode(
      'tools',
      `add_action('wp_footer', function () { ?>
      <script src="/webmcp/webmcp-elements.loader.js"></script>
      <webmcp-form-tool name="search_site" description="Search the articles" for="form[role=search]" autosubmit></webmcp-form-tool>
      <webmcp-form-tool name="comment" description="Comment on this article" for="#commentform" autosubmit optional stay></webmcp-form-tool>
    <?php });`,
    );
    site.publish('Brewing green tea', 'Green tea wants water well below the boil.');
    site.publish('Storing oolong tea', 'Keep oolong dark and dry.');
    article = site.publish(
      'A long read',
      Array.from({ length: 200 }, (_, i) => `Paragraph ${i} is about kettles.`).join('\n\n'),
    );
  });

  const comment = { comment: 'Which kettle is best?', author: 'Visitor', email: 'visitor@example.test' };

  it('gives the hits of a search, briefly, and then shows them', async (t) => {
    const tab = await browser.open(t, site.url);
    const { status, text } = await callOver(tab, 'search_site', { s: 'tea' });
    assert.equal(status, 'ok');
    assert.match(text, /\[Brewing green tea\]\(\S+\)/);
    assert.match(text, /Storing oolong tea/);
    assert.doesNotMatch(text, /A long read|Proudly powered/);
    assert.ok(text.length < 3000, `${text.length} characters`);
    await tab.waitForURL(`${site.url}/?s=tea`);
  });

  it('says that nothing was found, also from a page with two search forms', async (t) => {
    const { status, text } = await callOver(await browser.open(t, `${site.url}/?s=coffee`), 'search_site', {
      s: 'zeppelin',
    });
    assert.equal(status, 'ok');
    assert.match(text, /nothing (found|matched)/i);
  });

  it('says that a comment awaits moderation, and refuses its duplicate', async (t) => {
    const first = await callOver(await browser.open(t, article), 'comment', comment);
    assert.equal(first.status, 'ok');
    assert.match(first.text, /awaiting moderation/);
    const second = await callOver(await browser.open(t, article), 'comment', comment);
    assert.deepEqual([second.status, second.httpStatus, second.isError], ['rejected', 409, true]);
    assert.match(second.text, /Duplicate comment detected/);
    assert.equal(site.php(`echo get_comments(['search' => 'kettle', 'count' => true]);`), '1');
  });

  it('is rejected for a bad email, which comes back as HTTP 200', async (t) => {
    const outcome = await callOver(await browser.open(t, article), 'comment', {
      ...comment,
      comment: 'Hello',
      email: 'visitor@nowhere',
    });
    assert.deepEqual([outcome.status, outcome.httpStatus], ['rejected', 200]);
    assert.match(outcome.text, /valid email address/);
  });

  it('calls the REST search through src', async (t) => {
    const page = site.publish(
      'Look-up',
      `<webmcp-tool name="find" description="Find posts" src="/?rest_route=/wp/v2/search&amp;search={words}"></webmcp-tool>`,
    );
    const { status, data } = await callOver(await browser.open(t, page), 'find', { words: 'oolong' });
    assert.deepEqual([status, data.map(({ title }) => title)], ['ok', ['Storing oolong tea']]);
  });
});
