import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { callOver, toolsOf } from '../support/agent.js';
import { createScope } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { startWordPress } from './throwaway.js';

/** Stands for a form plugin: it keeps what it gets in an option. */
const CONTACT_FORM = `add_shortcode('contact', function () {
  if (isset($_POST['question'])) {
    update_option('questions', [...get_option('questions', []), $_POST['question']]);
    return '<p class="contact-success" role="status">Thank you for writing.</p>';
  }
  return '<form method="post"><label>Question <input name="question"></label><button>Ask us</button></form>';
});`;

describe('the WordPress plugin', () => {
  const scope = createScope();
  let site, visitor, admin, article, contact;
  after(() => scope.end());
  before(async () => {
    [site, visitor] = await Promise.all([startWordPress(scope), startBrowser(scope)]);
    site.addCode('contact', CONTACT_FORM);
    site.php(`update_option('posts_per_page', 2); update_option('disallowed_keys', 'casino');
      update_option('sidebars_widgets', ['sidebar-1' => ['block-2'], 'array_version' => 3]);`);
    article = site.publish('Brewing green tea', 'Green tea wants water well below the boil.');
    // The oldest hit is on the second page.
    site.php(`wp_update_post(['ID' => url_to_postid('${article}'), 'post_date' => '2020-01-01 12:00:00']);`);
    for (const tea of ['Oolong', 'Assam']) site.publish(`${tea} tea`, `All about ${tea}.`);
    contact = site.publish('Write to us', '[contact]');
    admin = await site.installPlugin();
  });

  const namesOn = async (tab) => (await toolsOf(tab)).map(({ name }) => name).sort();
  const linkIn = (text, label) => new RegExp(`\\[[^\\]]*${label}[^\\]]*\\]\\((\\S+?)\\)`).exec(text)[1];
  const storedAs = (words) =>
    site.php(
      `global $wpdb; echo implode(',', $wpdb->get_col("SELECT comment_approved FROM $wpdb->comments WHERE comment_content = '${words}'"));`,
    );

  /** An agent drafts a comment, and the visitor sends it. */
  async function comment(tab, words, more = {}) {
    const before = storedAs(words);
    const outcome = callOver(tab, 'write_comment', {
      comment: words,
      author: 'Visitor',
      email: 'visitor@example.test',
      ...more,
    });
    await tab.getByRole('button', { name: 'Decline' }).waitFor();
    assert.equal(storedAs(words), before);
    await tab.getByRole('button', { name: 'Post Comment' }).click();
    return outcome;
  }

  for (const [kind, theme] of [
    ['classic', 'twentytwentyone'],
    ['block', 'twentytwentythree'],
  ]) {
    describe(`with a ${kind} theme`, () => {
      before(() => site.useTheme(theme));

      it('gives a visitor without an agent only the loader', async (t) => {
        const tab = await visitor.open(t, article);
        await tab.waitForLoadState('networkidle');
        const loaded = await tab.evaluate(() =>
          performance.getEntriesByType('resource').map(({ name }) => name),
        );
        const ours = loaded
          .filter((url) => url.includes('webmcp'))
          .map((url) => new URL(url).pathname.split('/').pop());
        assert.deepEqual(ours, ['webmcp-elements.loader.js']);
        assert.equal(await tab.locator('webmcp-inspector').count(), 0);
      });

      it('lets an agent search, page through the hits and read a post', async (t) => {
        const tab = await visitor.open(t, site.url);
        const first = await callOver(tab, 'search_site', { s: 'tea' });
        assert.equal(first.status, 'ok');
        assert.doesNotMatch(first.text, /Brewing green tea|Hello world|Proudly powered/);
        const second = await callOver(tab, 'open_page', { url: linkIn(first.text, '(?:Older|Next)') });
        const post = await callOver(tab, 'open_page', { url: linkIn(second.text, 'Brewing green tea') });
        assert.match(post.text, /well below the boil/);
        assert.equal(tab.url(), article);
        assert.deepEqual(
          await namesOn(tab).then((names) => names.filter((name) => /search|comment/.test(name))),
          ['search_site', 'write_comment'],
        );
        assert.deepEqual(tab.problems, []);
      });

      it("offers another plugin's form, which the visitor sends", async (t) => {
        const tab = await visitor.open(t, contact);
        const { name } = (await toolsOf(tab)).find(({ inputSchema }) => inputSchema.properties?.question);
        const outcome = callOver(tab, name, { question: kind });
        await tab.getByRole('button', { name: 'Decline' }).waitFor();
        await tab.getByRole('button', { name: 'Ask us' }).click();
        assert.equal((await outcome).status, 'ok');
        assert.equal(site.php(`echo count(array_keys(get_option('questions'), '${kind}'));`), '1');
      });

      it('says that a comment awaits moderation, and that its duplicate was refused', async (t) => {
        const words = `A ${kind} remark`;
        const first = await comment(await visitor.open(t, article), words);
        assert.equal(first.status, 'ok');
        assert.match(first.text, /awaiting moderation/);
        const second = await comment(await visitor.open(t, article), words);
        assert.equal(second.status, 'rejected');
        assert.match(second.text, /Duplicate comment detected/);
        assert.equal(storedAs(words), '0');
      });

      it('does not call a comment ok that went to the trash in silence', async (t) => {
        const words = `A ${kind} casino`;
        assert.equal((await comment(await visitor.open(t, article), words)).status, 'sent');
        assert.equal(storedAs(words), 'trash');
      });
    });
  }

  it('is rejected on the error page that comes with HTTP 200, and can go on from there', async (t) => {
    const tab = await visitor.open(t, article);
    const outcome = await comment(tab, 'Bad address', { email: 'visitor@nowhere' });
    assert.equal(outcome.status, 'rejected');
    assert.match(outcome.text, /valid email address/);
    assert.equal(storedAs('Bad address'), '');
    assert.match((await callOver(tab, 'open_page', { url: article })).text, /below the boil/);
  });

  it('does not call a comment ok that another plugin drops', async (t) => {
    site.addCode(
      'drop',
      `add_filter('preprocess_comment', fn ($c) => $c['comment_content'] === 'Dropped' ? wp_safe_redirect(get_permalink($c['comment_post_ID'])) && exit : $c);`,
    );
    assert.equal((await comment(await visitor.open(t, article), 'Dropped')).status, 'sent');
    assert.equal(storedAs('Dropped'), '');
  });

  it('finds a comment form whose action has a query, and is ok for a comment that is published', async (t) => {
    site.addCode(
      'host',
      `add_filter('comment_form_defaults', fn ($form) => ['action' => $form['action'] . '?host=1'] + $form);`,
    );
    site.php(`update_option('comment_previously_approved', 0);`);
    const outcome = await comment(await visitor.open(t, article), 'Straight in');
    assert.equal(outcome.status, 'ok');
    assert.match(outcome.text, /Straight in/);
    assert.equal(storedAs('Straight in'), '1');
  });

  it('shows the inspector to editors and not to authors, and it finds no fault', async (t) => {
    const tab = await (await site.signIn('editor')).open(t, article);
    await tab.getByRole('button', { name: 'Open the WebMCP inspector' }).click();
    await tab.getByRole('button', { name: 'write_comment' }).waitFor();
    await tab.getByRole('tab', { name: 'Why not', exact: true }).waitFor();
    const authors = await (await site.signIn('author')).open(t, `${article}&webmcp-inspector=1`);
    assert.equal(await authors.locator('webmcp-inspector').count(), 0);
  });

  it('has a switch for each part, and a link to the inspector', async (t) => {
    const tool = '<webmcp-tool name="in_post" description="Read" read="#text"></webmcp-tool>';
    const page = site.publish(
      'Everything',
      `<p id="text">Text</p>\n\n${tool}\n\n<button>Dim the lights</button>\n\n[contact]`,
    );
    const offered = async () => namesOn(await visitor.open(t, page));
    const settings = await admin.open(t, `${site.url}/wp-admin/plugins.php`);
    await settings.locator('[data-plugin^=webmcp-elements]').getByRole('link', { name: 'Settings' }).click();
    let expected = [
      'ask_us',
      'in_post',
      'open_page',
      'press_button',
      'read_page',
      'search_site',
      'write_comment',
    ];
    assert.deepEqual(await offered(), expected);
    for (const [label, ...names] of [
      ['draft comments', 'write_comment'],
      ['search the site', 'search_site'],
      ['press buttons', 'press_button'],
      ['fill in the forms', 'ask_us'],
      ['tools that editors add', 'in_post'],
      ['read pages', 'open_page', 'read_page'],
      ['Show its button'],
    ]) {
      await settings.getByLabel(label).uncheck();
      await Promise.all([
        settings.waitForEvent('load'),
        settings.getByRole('button', { name: 'Save Changes' }).click(),
      ]);
      expected = expected.filter((name) => !names.includes(name));
      assert.deepEqual(await offered(), expected, label);
    }
    assert.equal(await (await admin.open(t, page)).locator('webmcp-inspector').count(), 0);
    await settings.getByRole('link', { name: 'Try the tools in the inspector' }).click();
    await settings.getByText('No tools on this page').waitFor();
  });

  it('takes no update from the directory, and leaves nothing behind when it is deleted', async (t) => {
    const header = `require ABSPATH . 'wp-admin/includes/plugin.php'; echo get_plugins()['webmcp-elements/webmcp-elements.php']['UpdateURI'];`;
    assert.equal(site.php(header), 'false');
    const countOptions = () =>
      site.php(
        `global $wpdb; echo $wpdb->get_var("SELECT COUNT(*) FROM $wpdb->options WHERE option_name LIKE '%webmcp%'");`,
      );
    site.php(`add_option('webmcp_elements', []);`);
    assert.equal(countOptions(), '1');
    const tab = await admin.open(t, `${site.url}/wp-admin/plugins.php`);
    await tab.getByRole('link', { name: 'Deactivate WebMCP Elements' }).click();
    tab.once('dialog', (dialog) => dialog.accept());
    await tab.getByRole('link', { name: 'Delete WebMCP Elements' }).click();
    await tab.getByText('was successfully deleted').waitFor();
    assert.equal(countOptions(), '0');
    assert.ok(!existsSync(`${site.root}/wp-content/plugins/webmcp-elements`));
  });
});
