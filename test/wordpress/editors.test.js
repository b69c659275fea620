import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { callOver, toolsOf } from '../support/agent.js';
import { createScope } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';
import { startWordPress } from './throwaway.js';

const TYPED = [
  'Our prices.',
  '<table id="prices"><tbody><tr><td>Sencha</td><td>4.50</td></tr></tbody></table>',
  '<webmcp-tool name="read_prices" description="Read the prices" read="#prices tbody > tr"></webmcp-tool>',
  '<webmcp-tool name="find" description="Find posts" src="/?rest_route=/wp/v2/search">\n' +
    '<webmcp-param name="search" required></webmcp-param>\n</webmcp-tool>',
  '<webmcp-form-tool name="find_posts" description="Find posts" autosubmit stay>\n' +
    '<form action="/"><input name="s" aria-label="Words"></form>\n</webmcp-form-tool>',
].join('\n\n');

const TABLE = `<!-- wp:table --><figure class="wp-block-table"><table><tbody><tr><td>Saturday</td><td>9 to 13</td></tr></tbody></table></figure><!-- /wp:table -->`;
const paragraph = (text) => `<!-- wp:paragraph --><p>${text}</p><!-- /wp:paragraph -->`;
/** Stands for a form plugin. */
const SHORTCODE = `add_shortcode('signup', fn () => '<style></style><div><form method="post"><input name="email"><button>Join</button></form></div>');`;

describe("tools in WordPress's editors", () => {
  const scope = createScope();
  let site, visitor, editor;
  after(() => scope.end());
  before(async () => {
    [site, visitor] = await Promise.all([startWordPress(scope), startBrowser(scope)]);
    await site.installPlugin();
    editor = await site.signIn('editor');
    site.addCode('signup', SHORTCODE);
    site.addCode(
      'classic',
      `add_filter('use_block_editor_for_post', fn ($use, $post) => $post->post_title !== 'Classic', 10, 2);`,
    );
    site.publish('Storing oolong', 'Keep it dark and dry.');
  });

  const idOf = (address) => new URL(address).searchParams.get('p');
  const editAddress = (address) => `${site.url}/wp-admin/post.php?post=${idOf(address)}&action=edit`;

  async function openBlockEditor(t, address, browser = editor) {
    const tab = await browser.open(t, 'about:blank');
    await tab.setViewportSize({ width: 1280, height: 800 });
    await tab.goto(editAddress(address));
    await tab.waitForFunction(() => window.wp?.data?.select('core/editor').getCurrentPostId());
    await tab.evaluate(() => {
      const preferences = window.wp.data.dispatch('core/preferences');
      preferences.set('core/edit-post', 'welcomeGuide', false);
      preferences.set('core/edit-post', 'editorMode', 'visual');
    });
    return tab;
  }

  async function update(tab) {
    await tab.getByRole('button', { name: 'Update', exact: true }).click();
    await tab.locator('.components-snackbar', { hasText: 'Post updated' }).waitFor();
  }

  async function typeInCodeEditor(t, address, content) {
    const tab = await openBlockEditor(t, address);
    await tab
      .getByRole('region', { name: 'Editor top bar' })
      .getByRole('button', { name: 'Options' })
      .click();
    await tab.getByRole('menuitemradio', { name: 'Code editor' }).click();
    await tab.getByLabel('Type text or HTML').fill(content);
    await tab.getByLabel('Type text or HTML').blur();
    await update(tab);
  }

  async function typeOneLetter(tab, text) {
    await text.click();
    await tab.keyboard.press('End');
    await tab.keyboard.type('!');
  }

  async function assertTypedToolsWork(t, address) {
    const tab = await visitor.open(t, address);
    await tab.getByText('Our prices.!').waitFor();
    assert.match((await callOver(tab, 'read_prices')).text, /Sencha/);
    assert.match((await callOver(tab, 'find', { search: 'oolong' })).text, /Storing oolong/);
    assert.equal((await callOver(tab, 'find')).status, 'invalid');
    assert.match((await callOver(tab, 'find_posts', { s: 'oolong' })).text, /Storing oolong/);
  }

  it('keeps what was typed in the Code editor through an edit in the Classic block', async (t) => {
    const address = site.publish('Typed', 'Soon');
    await typeInCodeEditor(t, address, TYPED);
    const tab = await openBlockEditor(t, address);
    await tab.waitForFunction(() => window.tinymce?.activeEditor?.initialized);
    await typeOneLetter(tab, tab.locator('.mce-content-body').getByText('Our prices.'));
    await update(tab);
    await assertTypedToolsWork(t, address);
  });

  it('keeps it through "Convert to blocks"', async (t) => {
    const address = site.publish('Converted', TYPED);
    const tab = await openBlockEditor(t, address);
    await tab.locator('.mce-content-body').getByText('Our prices.').click();
    await tab.getByRole('button', { name: 'Convert to blocks' }).click();
    await typeOneLetter(tab, tab.locator('p[data-type="core/paragraph"]', { hasText: 'Our prices.' }));
    await update(tab);
    await assertTypedToolsWork(t, address);
  });

  it('keeps it between blocks, and inside a paragraph that is edited', async (t) => {
    const [, table, inline, ...rest] = TYPED.split('\n\n');
    const content = [paragraph(`${inline}Our prices.`), table, ...rest].join('\n\n');
    const address = site.publish('Between blocks', content);
    const tab = await openBlockEditor(t, address);
    await typeOneLetter(tab, tab.locator('p[data-type="core/paragraph"]', { hasText: 'Our prices.' }));
    await update(tab);
    await assertTypedToolsWork(t, address);
    await tab.reload();
    await tab.getByText('Our prices.!').waitFor();
    assert.equal(await tab.locator('.block-editor-warning').count(), 0);
  });

  it("keeps it through the classic editor's Visual and Text tabs", async (t) => {
    const address = site.publish('Classic', TYPED);
    const tab = await editor.open(t, editAddress(address));
    await tab.getByRole('button', { name: 'Text', exact: true }).click();
    await tab.getByRole('button', { name: 'Visual', exact: true }).click();
    await typeOneLetter(tab, tab.frameLocator('#content_ifr').getByText('Our prices.'));
    await tab.getByRole('button', { name: 'Update', exact: true }).click();
    await tab.getByText('Post updated').waitFor();
    await assertTypedToolsWork(t, address);
  });

  describe('the Agent tool block', () => {
    const content = [paragraph('Before.'), TABLE, '<!-- wp:shortcode -->[signup]<!-- /wp:shortcode -->'].join(
      '\n\n',
    );
    const boxesIn = (tab) =>
      tab.$$eval('.entry-content, .entry-content :is(p, table, form)', (all) =>
        all.map((element) => JSON.stringify(element.getBoundingClientRect())),
      );
    let address;

    async function makeTool(tab, type, name, description) {
      await tab.locator(`[data-type="${type}"]`).locator('td, textarea').first().click();
      // The toolbar hides while the person types, until the mouse moves.
      await tab.mouse.move(0, 0, { steps: 3 });
      await tab.locator('.block-editor-block-switcher__toggle').click();
      await tab.getByRole('menuitem', { name: 'Agent tool' }).click();
      await tab.getByLabel('Tool name').last().pressSequentially(name);
      await tab.getByLabel('Tool description').last().fill(description);
    }

    before(async () => {
      address = site.publish('Visit us', content);
      const tab = await openBlockEditor(scope, address);
      await makeTool(tab, 'core/table', 'Opening hours', 'When we are "open" <& more>');
      await makeTool(tab, 'core/shortcode', 'join', 'Join the newsletter');
      await update(tab);
      await tab.goto('about:blank');
    });

    it('makes tools of a table and a form, which survive being edited again', async (t) => {
      const editing = await openBlockEditor(t, address);
      assert.equal(await editing.getByLabel('Tool name').first().inputValue(), 'opening_hours');
      await typeOneLetter(editing, editing.locator('td', { hasText: '9 to 13' }));
      await update(editing);
      const tab = await visitor.open(t, address);
      const tools = Object.fromEntries((await toolsOf(tab)).map((tool) => [tool.name, tool]));
      assert.equal(tools.opening_hours.description, 'When we are "open" <& more>');
      assert.deepEqual(Object.keys(tools.join.inputSchema.properties), ['email']);
      assert.match((await callOver(tab, 'opening_hours')).text, /Saturday.*9 to 13!/);
      assert.deepEqual(tab.problems, []);
    });

    for (const theme of ['twentytwentyone', 'twentytwentythree']) {
      it(`changes nothing in the layout of ${theme}, and nor do typed elements`, async (t) => {
        site.useTheme(theme);
        const layoutOf = async (url) => boxesIn(await visitor.open(t, url));
        const saved = site.php(`echo get_post(${idOf(address)})->post_content;`);
        const withoutTools = (html) =>
          html.replace(/<!-- \/?wp:webmcp.*?-->|<\/?webmcp-("[^"]*"|[^>"])*>\n?/g, '');
        for (const html of [saved, TYPED]) {
          const [ours, plain] = [html, withoutTools(html)].map((one) => site.publish('Visit us', one));
          assert.deepEqual(await layoutOf(ours), await layoutOf(plain));
        }
      });
    }

    it('gives no tool when an author saves it, and keeps the table', async (t) => {
      const author = await site.signIn('author');
      site.php(`wp_set_current_user(1); wp_update_post(['ID' => ${idOf(address)}, 'post_author' => username_exists('author')]);
        delete_post_meta(${idOf(address)}, '_edit_lock');`);
      const editing = await openBlockEditor(t, address, author);
      await editing
        .locator('.components-notice', { hasText: 'Your role may not add tools' })
        .first()
        .waitFor();
      await typeOneLetter(editing, editing.locator('td', { hasText: 'Saturday' }));
      await update(editing);
      const tab = await visitor.open(t, address);
      await tab.getByText('Saturday!').waitFor();
      assert.ok(!(await toolsOf(tab)).some(({ name }) => name === 'opening_hours'));
      await editing.reload();
      await editing.locator('td', { hasText: 'Saturday!' }).waitFor();
      assert.equal(await editing.locator('.block-editor-warning').count(), 0);
    });
  });
});
