import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { callOver, toolsOf } from '../support/agent.js';
import { createScope } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { startWordPress } from './throwaway.js';

describe('the WordPress plugin', () => {
  const scope = createScope();
  let site, visitor, admin, article;
  after(() => scope.end());
  before(async () => {
    [site, visitor] = await Promise.all([startWordPress(scope), startBrowser(scope)]);
    article = site.publish('Brewing green tea', 'Green tea wants water well below the boil.');
    admin = await site.installPlugin();
  });

  for (const [kind, theme] of [
    ['classic', 'twentytwentyone'],
    ['block', 'twentytwentythree'],
  ]) {
    describe(`with a ${kind} theme`, () => {
      before(() => site.useTheme(theme));

      it('offers search everywhere, and the comment form on a post', async (t) => {
        const tab = await visitor.open(t, site.url);
        assert.deepEqual(
          (await toolsOf(tab)).map(({ name }) => name),
          ['search_site'],
        );
        assert.deepEqual(tab.problems, []);
        const { status, text } = await callOver(tab, 'search_site', { s: 'green' });
        assert.equal(status, 'ok');
        assert.match(text, /Brewing green tea/);
        assert.doesNotMatch(text, /Hello world|Proudly powered/);
      });

      it('holds a comment until the visitor sends it', async (t) => {
        const tab = await visitor.open(t, article);
        const count = () => site.php(`echo get_comments(['search' => '${kind}', 'count' => true]);`);
        const outcome = callOver(tab, 'write_comment', {
          comment: `A ${kind} remark`,
          author: 'Visitor',
          email: 'visitor@example.test',
        });
        await tab.getByRole('button', { name: 'Decline' }).waitFor();
        assert.equal(count(), '0');
        await tab.getByRole('button', { name: 'Post Comment' }).click();
        assert.match((await outcome).text, /awaiting moderation/);
        assert.equal(count(), '1');
      });

      it('shows the inspector to administrators only', async (t) => {
        await (await admin.open(t, article)).locator('webmcp-inspector button').first().waitFor();
        assert.equal(await (await visitor.open(t, article)).locator('webmcp-inspector').count(), 0);
      });

      it('runs elements typed into a post, which the editor rearranges', async (t) => {
        const typed = site.publish(
          `Typed for ${kind}`,
          [
            'Try these.',
            '<webmcp-form-tool name="find_posts" description="Find posts" autosubmit stay>',
            '<form action="/"><label>Words <input name="s"></label>\n<button>Find</button></form>',
            '</webmcp-form-tool>',
            '<webmcp-tool name="read_prices" description="Read the prices" read="#prices &gt; tbody"></webmcp-tool>',
            '<table id="prices"><tr><td>Sencha</td><td>4.50</td></tr></table>',
          ].join('\n\n'),
        );
        const tab = await visitor.open(t, typed);
        assert.match((await callOver(tab, 'find_posts', { s: 'green' })).text, /Brewing green tea/);
        assert.match((await callOver(tab, 'read_prices')).text, /Sencha/);
      });
    });
  }
});
