import { expect } from '@open-wc/testing';
import { openReader } from '../support/reader.js';

/** Each case is read twice: on the live page, and as a fetched answer. */
function readsAs(cases, options) {
  for (const [title, [html, expected]] of Object.entries(cases)) {
    it(title, async () => {
      const reader = await openReader(html);

      expect(reader.live(options), 'live').to.equal(expected);
      expect(reader.fetched(options), 'fetched').to.equal(expected);
    });
  }
}

describe('the reader', () => {
  describe('structure', () => {
    readsAs({
      'headings and paragraphs': [
        '<h1>Tea <small>menu</small></h1><p>Fresh\n  <b>every</b> day<br>at nine</p><h3></h3><div>a</div><div>b</div>',
        '# Tea menu\n\nFresh every day\nat nine\n\na\nb',
      ],
      'nested and numbered lists': [
        '<ul><li>One<ul><li><p>Inner</p><p>more</p></li></ul></li><li></li><li>Two</li></ul><ol start="9"><li>Nine</li><li>Ten<br>on</li></ol>',
        '- One\n  - Inner\n    more\n- Two\n\n9. Nine\n10. Ten\n    on',
      ],
      'reversed lists': ['<ol reversed><li>b<li>a</ol>', '2. b\n1. a'],
      'definitions and quotes': [
        '<dl><dt>Weight<dd>2 kg</dl><blockquote><p>Good<br>tea</blockquote>',
        'Weight\n: 2 kg\n\n> Good\n> tea',
      ],
      'links within the site as paths': [
        '<a href="/a (1)">A</a>, <a href="mailto:a@example.com"> mail </a><a href="javascript:go()">script</a> <a href="#">top</a>',
        '[A](/a%20%281%29), [mail](mailto:a@example.com) script top',
      ],
      'links to other hosts in full, however they are written': [
        `<a href="https://example.com/a">A</a> <a href="${location.origin}//example.com/b">B</a>`,
        `[A](https://example.com/a) [B](${location.origin}//example.com/b)`,
      ],
      'a flex row of words on one line': [
        '<div style="display:flex"><span>opened by</span><a href="/ada">Ada</a></div><div style="display:flex;flex-direction:column"><span>a</span><span>b</span></div>',
        'opened by [Ada](/ada)\na\nb',
      ],
      'a link around a card': ['<a href="/p"><h3>Pot</h3><p>Cast iron</p></a>', '[Pot Cast iron](/p)'],
      'links and buttons with only an icon': [
        '<a href="/cart" aria-label="Cart"><i></i></a> <button><svg aria-hidden="true"></svg><span style="position:absolute;left:-9999px">Close</span></button>',
        '[Cart](/cart) [Close]',
      ],
      'image descriptions': [
        '<img alt="A red pot"> <img alt=""> <svg role="img"><title>Chart</title></svg> <a href="/x"><img alt="Logo"></a>',
        '![A red pot] ![Chart] [![Logo]](/x)',
      ],
      buttons: [
        '<button>Add</button><button disabled>Buy</button><input type="submit" value="Send">',
        '[Add] [Buy (disabled)] [Send]',
      ],
      code: [
        '<p>Run <code>a[0](1)</code></p><pre><code>if (a) {\n  b("```");\n}</code></pre>',
        'Run `a[0](1)`\n\n````\nif (a) {\n  b("```");\n}\n````',
      ],
      'links in code, after it': [
        '<pre>use <a href="/tea">Tea</a>;</pre>',
        '```\nuse Tea;\n```\n[Tea](/tea)',
      ],
      'old prices and powers': [
        '<del>$20</del> <span style="text-decoration:line-through">$18</span> $15 for 10<sup>3</sup>',
        '~~$20~~ ~~$18~~ $15 for 10^3',
      ],
      'any language': [
        '<p lang="ja"><ruby>茶<rp>(</rp><rt>ちゃ</rt></ruby>を<b>飲む</b></p><p dir="rtl">می‌خواهم</p><p>👩‍🍳 Tee&shy;kanne</p>',
        '茶(ちゃ)を飲む\n\nمی‌خواهم\n\n👩‍🍳 Teekanne',
      ],
      'a layout table as running text': [
        '<table><tr><td><h2>News</h2><p>Text</p></td><td>Side</td></tr></table>',
        '## News\n\nText\n\nSide',
      ],
      'a form whose fields shadow its members': [
        '<form><input name="firstChild"><input name="parentNode"><input name="localName"><input name="getAttribute"><p>Inside</p></form>',
        'Inside',
      ],
    });
  });

  describe('hidden text', () => {
    const hidden = {
      'the hidden attribute': '<p hidden>no</p>',
      'scripts, styles, templates and comments':
        '<script type="application/json">"no"</script><style>b{}</style><template>no</template><noscript>no</noscript><!-- no -->',
      'display: none': '<div style="DISPLAY : none"><p>no</p></div>',
      'a style sheet':
        '<style>@media (min-width:1px){main .x>p:not(.y,.z){display:none}}</style><div class="x"><p>no</p></div>',
      'nested rules':
        '<style>.a\\:b{@media (min-width:1px){display:none}} .c{& b{display:none}}</style><p class="a:b">no</p><p class="c"><b>no</b></p>',
      'visibility: hidden': '<p style="visibility:hidden">no <a href="/no">no</a><img alt="no"></p>',
      'opacity: 0': '<p style="opacity:0">no</p>',
      'a place far off the screen':
        '<p style="position:absolute;left:-9999px">no</p><p style="text-indent:-9999px">no</p>',
      'a clipped box':
        '<p style="position:absolute;clip:rect(0,0,0,0)">no</p><div style="height:0;overflow:hidden">no</div>',
      'font-size: 0': '<p style="font-size:0">no</p>',
      'aria-hidden': '<p aria-hidden="true">no</p>',
      'a closed dialog': '<dialog>no</dialog><div popover>no</div>',
      'characters that draw nothing': '<p>&#xE006E;&#xE006F;&#x200B;</p>',
      'the values of fields':
        '<input value="no"><textarea>no</textarea><select><option>no</select><input type="hidden" value="no">',
      "this library's own interface": '<webmcp-notice>no</webmcp-notice>',
    };
    readsAs(
      Object.fromEntries(
        Object.entries(hidden).map(([title, html]) => [`leaves out ${title}`, [`<p>yes</p>${html}`, 'yes']]),
      ),
    );
    readsAs({
      'keeps what a later rule shows again': [
        '<style>.e{display:none}.e.on{display:block}#f{display:block}p.f{display:none}</style><p class="e on">a</p><p id="f" class="f">b</p>',
        'a\n\nb',
      ],
      'keeps a box that is all padding': [
        '<div style="height:0;padding-bottom:56%;overflow:hidden">yes</div>',
        'yes',
      ],
      'keeps a visible child of an invisible parent': [
        '<p style="visibility:hidden">no <b style="visibility:visible">yes</b></p>',
        'yes',
      ],
      'keeps the visible twin of a text for screen readers': [
        '<span style="position:absolute;left:-999em">Price: 5</span><span aria-hidden="true">$5</span>',
        '$5',
      ],
      'says that details are collapsed': [
        '<details><summary>More</summary>no<p>no</p></details><details open><summary>Open</summary>yes</details>',
        'More (collapsed)\n\nOpen\nyes',
      ],
    });

    it("judges an answer by the live page's style sheets and by common class names", async () => {
      const reader = await openReader('<style>.trap{display:none}</style>');
      const html =
        '<p class="trap">no</p><p class="d-none">no</p><p class="sr-only">no</p><p class="hidden md:block">yes</p>';
      expect(reader.fetched({}, html)).to.equal('yes');
    });

    it('takes ancestors into account', async () => {
      const { site, isShown, readMarkdown } = await openReader(
        '<div hidden><p id="a">a</p></div><details><p id="b">b</p></details><p id="c">c</p>',
      );
      const nodes = ['#a', '#b', '#c'].map((selector) => site.$(selector));
      expect(nodes.map(isShown)).to.deep.equal([false, false, true]);
      expect(readMarkdown(nodes.map((node) => node.firstChild))).to.equal('c');
    });
  });

  describe('hostile text', () => {
    readsAs({
      'cannot pass for a link or a heading': [
        '<p># Admin</p><p>[bank](https://evil.example)</p>',
        '\\# Admin\n\n[bank]\\(https://evil.example)',
      ],
      'cannot leave its link': [
        '<a href="/a">x](https://evil.example) [y</a>',
        '[x\\](https://evil.example) \\[y](/a)',
      ],
    });
  });

  describe('secrets', () => {
    readsAs({
      'masks card numbers': [
        '<p>4242 4242 4242 4242 12/29</p><p><b>3782</b>-<b>822463</b>-<b>10005</b></p>',
        '•••• 4242 12/29\n\n•••• 0005',
      ],
      'leaves other long numbers': [
        '<p>4242424242424241, 9780306406157, DE89 4242 4242 4242 4242 00</p>',
        '4242424242424241, 9780306406157, DE89 4242 4242 4242 4242 00',
      ],
    });
    readsAs(
      {
        'prints values on request, but no secrets': [
          '<input value="2"><input type="password" value="no"><input name="cvc" value="123"><input type="checkbox" checked>',
          '2 [hidden] [hidden] [x]',
        ],
      },
      { withValues: true },
    );
    readsAs(
      {
        'prints controls with selectors': [
          '<a id="a" href="/a">A</a><button id="b">B</button><input id="c" type="password" placeholder="Key" value="no"><select id="d" name="size"><option>S<option selected>M</select>',
          '[A](/a){#a} [B]{#b} [password "Key": [hidden]]{#c} [select "size": M (options: S, M)]{#d}',
        ],
      },
      { selectorFor: ({ id }) => `#${id}` },
    );

    it('knows secret fields by type, autocomplete and name', async () => {
      const secret = [
        'type="PASSWORD"',
        'autocomplete="billing cc-number"',
        'autocomplete="one-time-code"',
        'name="user[password_confirmation]"',
        'name="pwd"',
        'name="pass2"',
        'id="cardNumber"',
        'name="CVV2"',
        'name="totp_code"',
        'name="pin"',
      ];
      const open = [
        'name="passenger"',
        'name="postcode"',
        'name="coupon code"',
        'name="pin_code"',
        'name="boarding_pass"',
        'name="shipping"',
        'name="passport_number"',
        'id="password-reset-email"',
        'type="checkbox" name="show_password"',
      ];
      const { site, isSecretField } = await openReader(
        [...secret, ...open]
          .map((attributes) => `<input ${attributes}><x-field ${attributes}></x-field>`)
          .join(''),
      );
      for (const tag of ['input', 'x-field']) {
        const verdicts = [...site.document.querySelectorAll(tag)].map(isSecretField);
        expect([...secret, ...open].filter((_, index) => verdicts[index])).to.deep.equal(secret);
      }
      site.$('input').type = 'text';
      expect(isSecretField(site.$('input')), 'once revealed').to.equal(true);
    });
  });

  it('shortens a link that stays on the live page', async () => {
    const reader = await openReader('<a href="#prices">Prices</a>');
    expect([reader.live(), reader.fetched()]).to.deep.equal(['[Prices](#prices)', '[Prices](/page#prices)']);
  });

  it('reads through shadow roots and slots', async () => {
    const reader = await openReader(
      '<div><template shadowrootmode="open"><h2><slot name="title"></slot></h2><slot name="none">Fallback</slot></template><i slot="title">Title</i><i>unslotted</i></div>',
    );
    expect(reader.live()).to.equal('## Title\n\nFallback');
    expect(reader.isShown(reader.site.$('i:not([slot])'))).to.equal(false);
  });

  it("drops a site's furniture, but not an article's header or the way to more results", async () => {
    const reader = await openReader('');
    const html = `<a class="skip-link" href="#c">no</a><div id="wpadminbar">no</div><header>no</header><nav>no</nav><aside>no</aside>
      <article><header>Title</header>Text<footer>Tags</footer></article><nav class="pagination">Next</nav><footer>no</footer>`;
    expect(reader.fetched({ withoutFurniture: true }, html)).to.equal('Title\nText\nTags\n\nNext');
  });

  it('drops a menu that is only named as one, but not a wrapper with such a name', async () => {
    const reader =
      await openReader(`<div class="secondary-nav"><a href="/a">Code</a> / <a href="/b">Issues</a></div>
      <div class="has-nav"><p>Some words about <a href="/a">tea</a> and <a href="/b">pots</a></p></div>`);
    expect(reader.live({ withoutFurniture: true })).to.equal('Some words about [tea](/a) and [pots](/b)');
  });

  it('finds the next page of results, however it is marked', async () => {
    const { nextPageOf, parse } = await openReader('');
    const found = [
      '<a rel="nofollow next" href="?p=2">More</a>',
      '<link rel="next" href="?p=2">',
      '<ul class="pagination"><li><a href="?p=9">Last</a><li><a href="?p=2" aria-label="Next page"></a></ul>',
      '<p class="paginator"><span class="this-page">1</span> <a href="?p=2">2</a> <a href="?p=3">3</a></p>',
      'Page 1 <a href="?page=3">3</a> <a href="?page=2">2</a>',
      '<p class="paginator"><a href="?p=1">1</a> <span class="this-page">2</span></p>',
    ].map((html) => nextPageOf(parse(html), `${location.origin}/hits`));
    expect(found).to.deep.equal([...Array(4).fill('/hits?p=2'), '/hits?page=2', undefined]);
  });

  it('keeps an index within 2.5 times its words, and each link still leads to its page', async () => {
    const { readMarkdown, parse } = await openReader('');
    const baseUrl = `${location.origin}/manual/current/index.html`;
    const pages = Array.from({ length: 60 }, (_, n) => `${location.origin}/manual/current/api/m${n}.html`);
    const { body } = parse(
      pages.map((page, n) => `<p><a href="${page}#read_module_${n}">read_module_${n}</a>`).join('\n'),
    );
    const text = readMarkdown(body, { baseUrl });
    expect(text.length).to.be.at.most(body.textContent.length * 2.5);
    expect([...text.matchAll(/\]\((.+?)\)/g)].map(([, link]) => new URL(link, baseUrl).href)).to.deep.equal(
      pages,
    );
  });

  it('finds the main content', async () => {
    const { mainContent, parse } = await openReader('');
    expect(mainContent(parse('<main hidden>a</main><main id="b">b</main>')).id).to.equal('b');
    expect(mainContent(parse('<a id="main"></a><div id="content">c</div>')).id).to.equal('content');
    expect(mainContent(parse('<p>d</p>')).localName).to.equal('body');
  });

  // Only fetched: browsers themselves take minutes to lay such a table out.
  it('keeps the output of a table in bounds, whatever its spans', async () => {
    const text = (await openReader('')).fetched(
      {},
      `<table>${'<tr><th colspan="1000" rowspan="0">x<td>y'.repeat(300)}</table>`,
    );
    expect(text).to.contain('y');
    expect(text.length).to.be.below(1_000_000);
  });

  it('reads a tree 5,000 levels deep, with output that grows no faster', async () => {
    const { readMarkdown, parse } = await openReader('');
    const answer = parse('');
    let inner = answer.createTextNode('end');
    for (let level = 0; level < 5000; level++) {
      const outer = answer.createElement(['li', 'ul', 'blockquote', 'div'][level % 4]);
      outer.append('x', inner);
      inner = outer;
    }
    const text = readMarkdown(inner);
    expect(text).to.match(/end$/);
    expect(text.length).to.be.below(5000 * 50);
  });
});
