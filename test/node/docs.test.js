import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { callOver, toolsOf } from '../support/agent.js';
import { createScope, until } from '../support/relay.js';
import { libraryTag, startBrowser, startSite } from '../support/top-level.js';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
const read = (file) => readFileSync(file, 'utf8');

describe('the docs', () => {
  const scope = createScope();
  let site, browser;
  after(() => scope.end());
  before(async () => {
    [site, browser] = await Promise.all([startSite(scope), startBrowser(scope)]);
    site.page((url) => `Hits for ${url.searchParams.get('q')}`, { at: '/search', head: libraryTag() });
  });

  /** The README's two lines are meant for a page that has such a form. */
  const searchForm = '<form class="search" action="/search"><input name="q"></form>';
  const open = (t, html) =>
    browser.open(
      t,
      site.page(html.replace('"/webmcp-elements.', '"/dist/webmcp-elements.') + searchForm, {
        head: html.includes('<script src') ? '' : libraryTag(),
      }),
    );

  for (const page of pages) {
    for (const [index, [, html]] of [...read(page).matchAll(/```html\n([^]*?)```/g)].entries()) {
      it(`${page}: example ${index + 1} runs`, async (t) => {
        const tab = await open(t, html);
        const offered = html.replace(/<[^>]* for="#(\w+)" optional[^>]*>/g, (tag, id) =>
          html.includes(`id="${id}"`) ? tag : '',
        );
        const named = offered.matchAll(/(?:<webmcp-(?:form-)?tool [^>]*?\bname|toolname)="(.*?)"/g);
        const names = [...new Set([...named].map(([, name]) => name))];
        if (html.includes('<webmcp-site')) names.push('read_page', 'open_page', 'press_button', 'search');
        await until(async () => (await toolsOf(tab)).length >= names.length);
        assert.deepEqual((await toolsOf(tab)).map(({ name }) => name).sort(), names.sort());
        if (html.includes('<webmcp-inspector')) await tab.locator('webmcp-inspector [part~=panel]').waitFor();
        assert.deepEqual(tab.problems, []);
      });
    }
  }

  it("the README's two lines give an agent the results of a search", async (t) => {
    const tab = await open(t, /```html\n([^]*?)```/.exec(read('README.md'))[1]);
    assert.equal((await callOver(tab, 'search', { q: 'tea' })).text, 'Hits for tea');
  });

  it('link only to pages and headings that exist', () => {
    const anchorsOf = (file) =>
      [...read(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    for (const page of pages) {
      for (const [link, file, anchor] of read(page)
        .replace(/```[^]*?```|`.*?`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
        const target = file ? path.join(path.dirname(page), file) : page;
        assert.ok(existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)), `${page}: ${link}`);
      }
    }
  });

  it('list every diagnostic code, and no other', () => {
    const sources = readdirSync('src', { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => read(`src/${file}`));
    const used = sources.flatMap((source) =>
      [...source.matchAll(/\b(?:mistake|report)\([^,]*?'(\w+(?:-\w+)+)',/g)].map(([, code]) => code),
    );
    const listed = [...read('docs/diagnostics.md').matchAll(/^\| `([\w-]+)`/gm)].map(([, code]) => code);
    assert.deepEqual([...new Set(used)].sort(), listed);
  });
});
