// `tools`, `call` and `check`, as a person in a terminal and a CI job use them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { startOrderSite } from '../support/order-site.js';
import { finish, freePort, tempFolder } from '../support/relay.js';
import { libraryTag, startSite, STRICT_CSP } from '../support/top-level.js';

const head = libraryTag();
const search = (fields = '<input name="q" aria-label="Words">') =>
  `<webmcp-form-tool name="search" description="Searches" autosubmit><form action="/hits">${fields}</form></webmcp-form-tool>`;
const sitemap = (root, entry, urls) =>
  `<?xml version="1.0"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.map((url) => `<${entry}><loc> ${url.replaceAll('&', '&amp;')} </loc></${entry}>`).join('')}</${root}>`;

describe('tools and call', () => {
  it('list a page for a person and for a script', async (t) => {
    const url = (await startSite(t)).page(
      search('<select name="size" required><option>S<option>M</select>'),
      { head },
    );
    const [plain, json] = await Promise.all([finish(t, ['tools', url]), finish(t, ['tools', url, '--json'])]);
    assert.match(plain.output, /has 1 tool\.\n\nsearch\n {2}Searches.*\n {4}size \(string.*"S" \| "M"/);
    assert.deepEqual(
      [plain.code, JSON.parse(json.output).tools[0].inputSchema.properties.size.enum],
      [0, ['S', 'M']],
    );
  });

  it('exit with 0 only for ok and sent', async (t) => {
    const site = await startOrderSite(t, { head });
    for (const [input, status, code] of [
      [{ item: 'tea' }, 'ok', 0],
      [{ item: 'jam', way: 'empty' }, 'sent', 0],
      [{ item: 'egg', way: 'refused' }, 'rejected', 1],
      [{ colour: 'red' }, 'invalid', 1],
    ]) {
      const run = await finish(t, ['call', site.url, 'order', JSON.stringify(input), '--json']);
      assert.deepEqual([JSON.parse(run.output).status, run.code], [status, code]);
    }
    assert.deepEqual(site.posts, ['tea', 'jam', 'egg']);
    const unknown = await finish(t, ['call', site.url, 'odrer']);
    assert.deepEqual(
      [unknown.code, unknown.log],
      [1, 'webmcp-elements: The page has no tool named "odrer". It has: order.\n'],
    );
  });

  it("print a page's control characters as text", async (t) => {
    const nasty = 'a\u001b[2J\u001b]0;title\u0007\u009b1m\r\u202eb';
    const script = `tool('echo', () => ${JSON.stringify(nasty)}, { description: ${JSON.stringify(nasty)} });`;
    const url = (await startSite(t)).page(
      `<webmcp-tool name="x" description="X" read="#${nasty}"></webmcp-tool>`,
      { head, script },
    );
    const runs = [
      ['tools', url],
      ['call', url, 'echo'],
      ['check', url],
      ['call', url, 'echo', '--json'],
    ];
    for (const args of runs) {
      const { output, log } = await finish(t, args);
      assert.match(output, /\[2J/);
      assert.doesNotMatch(output + log, /[^\P{Cc}\n]|\u202e/u);
      if (args.includes('--json')) assert.equal(JSON.parse(output).text, nasty);
    }
  });
});

describe('a page that cannot be opened', () => {
  it('gets one line that names the cause', async (t) => {
    const [site, other] = await Promise.all([startSite(t), startSite(t)]);
    const login = site.page('<form><input name="user"><input type="password"></form>', { at: '/login' });
    site.routes.set('/admin', () => ({ status: 302, headers: { location: login } }));
    site.routes.set('/moved', () => ({ status: 301, headers: { location: other.page('Elsewhere') } }));
    site.routes.set('/gone', () => ({ status: 404, body: '<h1>Not found</h1>' }));
    for (const [command, url, cause] of [
      ['tools', `127.0.0.1:${await freePort()}`, /connection was refused/],
      ['tools', `${site.origin}/none`, /answers HTTP 404/],
      ['check', `${site.origin}/gone`, /answers HTTP 404/],
      ['check', `${site.origin}/admin`, /leads to a sign-in page/],
      ['tools', `${site.origin}/moved`, new RegExp(`--allow-origin ${other.origin}`)],
      ['check', `${site.origin}/sitemap.xml`, /answers HTTP 404/],
      ['check', 'missing.xml', /sitemap missing\.xml: there is no such file/],
    ]) {
      const { code, output, log } = await finish(t, [command, url]);
      assert.deepEqual(
        [code, output, log.trim().split('\n').length],
        [command === 'check' ? 2 : 1, '', 1],
        log,
      );
      assert.match(log, cause);
    }
    assert.deepEqual(other.requests, []);
  });
});

describe('check', () => {
  it('names each mistake with its fix, and the forms that have no tool, and sends nothing', async (t) => {
    const site = await startSite(t);
    const main = `${search()}<webmcp-tool name="stock" description="Stock" read="#gone"></webmcp-tool>
      <webmcp-tool name="prices" description="Prices" raed="main"></webmcp-tool>
      <form id="contact" method="post" action="/contact"><label>Message <textarea name="message"></textarea></label><button>Send message</button></form>`;
    const script = `tool('cart.add', () => fetch('/called'));`;
    const { code, output } = await finish(t, [
      'check',
      site.page(main, { head, script, headers: STRICT_CSP }),
    ]);
    assert.equal(code, 1);
    for (const finding of [
      /\d+ characters/,
      /mistake .*#gone/,
      /mistake .*raed[^]*"read"/,
      /refused .*cart\.add/,
      /no tool[^]*<webmcp-form-tool[^>]*#contact/,
    ]) {
      assert.match(output, finding);
    }
    assert.deepEqual(
      site.requests.filter((request) => /POST|hits|called/.test(request)),
      [],
    );
  });

  it('passes a sound page with either script, and fails one whose script is missing', async (t) => {
    const site = await startSite(t);
    const sound = [head, head.replace('.js', '.loader.js')].map((tag) => site.page(search(), { head: tag }));
    const passed = await finish(t, ['check', ...sound, '--json']);
    assert.deepEqual(
      [passed.code, JSON.parse(passed.output).pages.map(({ tools }) => tools[0].name)],
      [0, ['search', 'search']],
    );
    assert.equal(
      (await finish(t, ['check', site.page(search(), { head: head.replace('dist', 'lost') })])).code,
      1,
    );
  });

  it('takes a sitemap, shows its progress, and goes on past a page that fails', async (t) => {
    const site = await startSite(t);
    const urls = [1, 2, 3, 4, 5].map((number) => `${site.page(search(), { head })}?a=1&n=${number}`);
    site.routes.set('/part.xml.gz', () => ({
      body: gzipSync(sitemap('urlset', 'url', [`${site.origin}/lost`, ...urls, urls[0]])),
    }));
    site.routes.set('/sitemap.xml', () => ({
      body: sitemap('sitemapindex', 'sitemap', [`${site.origin}/part.xml.gz`, `${site.origin}/sitemap.xml`]),
    }));
    const { code, output, log } = await finish(t, ['check', `${site.origin}/sitemap.xml`]);
    assert.equal(code, 2);
    assert.match(log, /\[1\/6\][^]*lost answers HTTP 404[^]*\[6\/6\]/);
    assert.match(output, /n=5: 1 tool[^]*Checked 5 pages: 0 mistakes\. 1 page could not be checked/);

    const file = `${tempFolder()}/sitemap.xml`;
    writeFileSync(file, sitemap('urlset', 'url', [urls[0]]));
    assert.equal((await finish(t, ['check', file])).code, 0);
    writeFileSync(file, '<urlset><url>');
    assert.match(
      (await finish(t, ['check', file])).log,
      /^webmcp-elements: The sitemap .* is not XML with a <urlset>.*\n$/,
    );
  });

  it("prints what changed in a tool's contract, on any port, until --update accepts it", async (t) => {
    const [before, now] = await Promise.all([startSite(t), startSite(t)]);
    const sizes = (options) => `<select name="size" aria-label="Size">${options}</select>`;
    const stock = '<webmcp-tool name="stock" description="Stock" read="main"></webmcp-tool>';
    const old = before.page(
      search(`<input name="q" aria-label="Words">${sizes('<option>S<option>M')}`) + stock,
      { head, at: '/shop' },
    );
    const url = now.page(search(`<input name="query" aria-label="Words">${sizes('<option>S<option>L')}`), {
      head,
      at: '/shop',
    });
    const flags = ['--snapshot', `${tempFolder()}/tools.json`];
    assert.equal(
      (await finish(t, ['check', old, before.page(search(), { head, at: '/other' }), ...flags, '--update']))
        .code,
      0,
    );
    const written = readFileSync(flags[1], 'utf8');

    const { code, output } = await finish(t, ['check', url, ...flags]);
    assert.deepEqual([code, readFileSync(flags[1], 'utf8')], [1, written]);
    for (const change of [
      /properties\.q was removed/,
      /properties\.query was added/,
      /size\.enum lost \["M"\]/,
      /stock was removed/,
    ]) {
      assert.match(output, change);
    }
    assert.equal((await finish(t, ['check', url, ...flags, '--update'])).code, 0);
    assert.equal((await finish(t, ['check', url, ...flags])).code, 0);
    const { format, pages } = JSON.parse(readFileSync(flags[1], 'utf8'));
    assert.deepEqual([format, Object.keys(pages)], [1, ['/other', '/shop']]);
  });
});
