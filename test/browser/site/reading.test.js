import { expect } from '@open-wc/testing';
import { layout, openSite, redirect, until } from '../../support/site.js';
import { answerDialog, dialogOf, openWholeSite, sitePage } from '../../support/whole-site.js';

const repeat = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join('');
const offsetIn = (text) => Number(/Call read_page with offset (\d+)/.exec(text)?.[1]);

/** The whole of an answer that was cut. */
async function readOn(site, { text }, input) {
  const part = text.split('\n\n[Cut at')[0];
  return offsetIn(text)
    ? part + (await readOn(site, await site.call('read_page', { ...input, offset: offsetIn(text) }), input))
    : part;
}

describe('read_page', () => {
  it("gives the content with its links and buttons, and the forms' tools with their values", async () => {
    const site =
      await openWholeSite(`<h1>Sencha</h1><p>From <a href="/gardens/uji">Uji</a> <span role="button">Like</span></p>
      <details><summary>More</summary><button>Archive</button></details>
      <form method="post"><textarea name="note" aria-label="Note">a\nb</textarea><button>Save note</button></form>`);
    const { status, text, tools } = await site.call('read_page');
    expect(status).to.equal('ok');
    expect(text)
      .to.match(/^# Sencha\n\nFrom \[Uji\]\(\/gardens\/uji\) \[Like\]/)
      .and.contain('In the menu [More]: [Archive]');
    expect(text).to.not.contain('Site navigation');
    expect(tools.map(({ name, values }) => [name, values])).to.deep.equal([['save_note', { note: 'a\nb' }]]);
    expect(site.problems).to.deep.equal([]);
  });

  it('finds passages under their headings, rows under their header, and the navigation', async () => {
    const site =
      await openWholeSite(`<h1>Teas</h1><h2>Brewing</h2><p>Use soft water.</p><p>Pour the Café au lait.</p>
      <h2>Prices</h2><table><tr><th>Tea<th>Price${repeat(50, (n) => `<tr><td>Tea ${n}x<td>${n}`)}</table>`);
    const found = async (find) => (await site.call('read_page', { find })).text;
    expect(await found('LAIT cafe')).to.equal('## Brewing\nPour the Café au lait.');
    expect(await found('47x')).to.equal('## Prices\n| Tea | Price |\n| --- | --- |\n| Tea 47x | 47 |');
    expect(await found('brewing')).to.equal('## Brewing\nUse soft water.\nPour the Café au lait.');
    expect(await found('navigation')).to.contain('[Site navigation](/home)');
    expect(await found('coffee')).to.contain('Nothing on this page');
  });

  it('pages a long list without loss, and keeps the link to the next page in the first part', async () => {
    const site = await openWholeSite(
      `${repeat(60, (n) => `<p>Hit ${n}</p>`)}<a rel="next" href="?p=2">Older</a>`,
      'max-length="200"',
    );
    const first = await site.call('read_page');
    expect(first.text).to.contain('[Next page](/page?p=2)');
    expect(await readOn(site, first)).to.equal(`${repeat(60, (n) => `Hit ${n}\n\n`)}[Older](/page?p=2)`);
    const hits = await readOn(site, await site.call('read_page', { find: 'hit' }), { find: 'hit' });
    expect(hits).to.equal(repeat(60, (n) => `Hit ${n}\n`).trim());
  });

  it("goes on with a form's outcome that was cut, and sends nothing more", async () => {
    const routes = { '/s': sitePage(repeat(60, (n) => `<p>Hit ${n}</p>`)) };
    const site = await openWholeSite(
      '<form action="/s"><input type="search" name="q"></form>',
      'max-length="200"',
      { routes },
    );
    expect(await readOn(site, await site.call('search', { q: 'tea' }))).to.equal(
      repeat(60, (n) => `Hit ${n}\n\n`).trim(),
    );
    expect(site.requests).to.have.length(1);
  });

  it('names a tool that is too long to list, and gives it whole or by field when asked', async () => {
    const settings = `<form method="post">${repeat(60, (n) => `<label>Setting ${n}x <input name="s${n}" value="v${n}"></label>`)}<button>Save shop</button></form>`;
    const draft = `<form method="post" action="/d"><textarea name="text">${'Tea. '.repeat(400)}</textarea><button>Save draft</button></form>`;
    const routes = { '/settings': sitePage(settings + draft, 'max-length="1200"') };
    const site = await openWholeSite('', 'max-length="1200"', { routes });
    for (const { text, tools } of [
      await site.call('open_page', { url: '/settings' }),
      await site.call('read_page'),
    ]) {
      expect(JSON.stringify(tools).length).to.be.at.most(1500);
      expect(tools.map(({ name, truncated }) => [name, truncated])).to.deep.equal([
        ['save_shop', true],
        ['save_draft', true],
      ]);
      expect(tools[1].inputSchema.properties).to.have.keys('text');
      expect(text).to.match(/save_shop, save_draft.*read_page/);
    }
    const found = async (find) => (await site.call('read_page', { find })).tools;
    const [narrowed] = await found('setting 47X');
    expect(narrowed.inputSchema.properties).to.have.keys('s47');
    expect(narrowed.values).to.deep.equal({ s47: 'v47' });
    expect(Object.keys((await found('save_shop'))[0].inputSchema.properties)).to.have.length(60);
    expect((await found('save_draft'))[0].values.text).to.equal('Tea. '.repeat(400));
    expect(await found('coffee')).to.equal(undefined);
  });

  it('keeps every field of a form that is too long only for its options', async () => {
    const site = await openWholeSite(`<form method="post"><label>Name <input name="name" value="Ada"></label>
      <label>Town <select name="town">${repeat(900, (n) => `<option>Town ${n}`)}</select></label><button>Join</button></form>`);
    const [{ inputSchema, values, truncated }] = (await site.call('read_page')).tools;
    expect([truncated, values]).to.deep.equal([true, { name: 'Ada', town: 'Town 0' }]);
    expect(inputSchema.properties.name).to.deep.equal({ type: 'string', description: 'Name' });
    expect(inputSchema.properties.town).to.have.all.keys('type', 'description');
    expect((await site.schema('join')).properties.town.enum).to.have.length(900);
  });

  it("leaves out an editor's row of icons and a combobox's hint, and names a bare icon by the tooltip around it", async () => {
    const icons = repeat(
      6,
      (n) => `<button type="button" title="Style ${n}"><span hidden>Style ${n}</span></button>`,
    );
    const site = await openWholeSite(
      `<span title="Add"><a href="/new"><i></i></a></span><div><div><ul><li><div>${icons}</div></ul></div><textarea></textarea></div>
      <input role="combobox"><span role="status" style="position:absolute;clip:rect(0,0,0,0)">Type a letter</span>`,
    );
    expect((await site.call('read_page')).text).to.equal('[Add](/new)');
  });

  it("hides the key in a feed's address", async () => {
    const site = await openWholeSite(
      `<a href="/feed?key=${'3fa9'.repeat(10)}">Feed</a> <a href="/teas?key=name">Sort</a>`,
    );
    expect((await site.call('read_page')).text).to.equal('[Feed](/feed?key=[hidden]) [Sort](/teas?key=name)');
  });

  it('leaves out what is excluded, also from find and on the page that a call lands on', async () => {
    const main = '<p>Open</p><div class="private"><p>Salary</p></div>';
    const site = await openWholeSite(main, 'exclude=".private"', {
      routes: { '/next': sitePage(main, 'exclude=".private"') },
    });
    expect((await site.call('read_page')).text).to.equal('Open');
    expect((await site.call('read_page', { find: 'salary' })).text).to.contain('Nothing on this page');
    expect((await site.call('open_page', { url: '/next' })).text).to.equal('Open');
  });
});

describe('open_page', () => {
  const routes = {
    '/teas/1': sitePage('<h1>Sencha</h1><form method="post"><input name="n"><button>Order</button></form>'),
    '/gone': { status: 404, body: sitePage('<h1>Page not found</h1>') },
    '/logout': redirect('/teas/1'),
    '/reset': sitePage('Reset'),
  };

  it('takes the tab there with one request, and answers as read_page does', async () => {
    const site = await openWholeSite('', '', { routes });
    const opened = await site.call('open_page', { url: ' /teas/1 ' });
    expect([site.window.location.pathname, site.requests.length]).to.deep.equal(['/teas/1', 1]);
    expect(opened).to.deep.include(await site.call('read_page'));
    expect(opened.tools[0].inputSchema.properties).to.have.keys('n');
    const tellsStatus = 'responseStatus' in PerformanceNavigationTiming.prototype;
    expect(await site.call('open_page', { url: '/gone' })).to.include(
      tellsStatus ? { status: 'rejected', httpStatus: 404 } : { status: 'sent' },
    );
  });

  it('refuses other origins and schemes, and excluded addresses', async () => {
    const site = await openWholeSite(
      '<p class="own"><a href="/reset">Reset</a></p>',
      `exclude=".own, a[href^='/teas']" autosubmit`,
      { routes },
    );
    const foreign = [
      site.otherOrigin,
      `//${new URL(site.otherOrigin).host}`,
      'javascript:document.write(1)',
      'data:text/html,a',
      `blob:${location.origin}/1`,
    ];
    for (const url of [...foreign, '/teas/1', '/reset']) {
      expect((await site.call('open_page', { url })).status, url).to.equal('invalid');
    }
    expect([site.window.location.pathname, site.requests]).to.deep.equal(['/page', []]);
  });

  it('asks before an address that acts, and follows a link whose token the agent was not shown', async () => {
    const site = await openWholeSite('<a href="/reset?token=s3cret-value">Reset</a>', '', { routes });
    const declined = site.call('open_page', { url: '/logout' });
    await answerDialog(site, 'decline');
    expect([(await declined).status, site.requests]).to.deep.equal(['cancelled', []]);

    const [, url] = /\((.*)\)/.exec((await site.call('read_page')).text);
    expect(url).to.not.contain('s3cret');
    const allowed = site.call('open_page', { url });
    await answerDialog(site, 'allow');
    await allowed;
    expect(site.requests.map(({ query }) => query.token)).to.deep.equal(['s3cret-value']);
  });

  it('is ok for an address that seems to act only if its page asks for a confirmation', async () => {
    const asking =
      '<form method="post"><input type="hidden" name="sure" value="1"><button>Yes</button></form>';
    const pages = {
      '/teas/1/delete/': [`<h1>Are you sure?</h1>${asking}`, 'ok'],
      '/teas/2/delete/': ['<h1>Teas</h1>', 'sent'],
      '/teas/3/delete/': ['<form method="post"><input name="tea"><button>Add</button></form>', 'sent'],
      '/teas/4/delete/': ['<form method="post" action="/clear"><button>Clear</button></form>', 'sent'],
    };
    const site = await openWholeSite('<a href="/teas/1/delete/">Delete</a>', 'autosubmit', {
      routes: Object.fromEntries(
        Object.entries(pages).map(([url, [main]]) => [url, sitePage(main, 'autosubmit')]),
      ),
    });
    for (const url of [...Object.keys(pages), '/teas/1/delete/']) {
      expect((await site.call('open_page', { url })).status, url).to.equal(pages[url][1]);
    }
  });

  it("lets a single-page app's router show the page, and reads all of it", async () => {
    const app = `window.state = 'kept'; document.addEventListener('click', (event) => {
      event.preventDefault();
      history.pushState(null, '', event.target.href);
      document.querySelector('#view').innerHTML = '<h2>Basket</h2><form method="post"><button>Check out</button></form>';
    });`;
    const site = await openWholeSite('<h1>Shop</h1><a href="/basket">Basket</a><div id="view"></div>', '', {
      app,
    });
    const { status, text, tools } = await site.call('open_page', { url: '/basket' });
    expect([status, tools[0].name, site.window.state, site.requests]).to.deep.equal([
      'ok',
      'check_out',
      'kept',
      [],
    ]);
    expect(text).to.match(/^# Shop.*## Basket/s);
  });

  it('knows that a page was only fetched, also where a script has wrapped XMLHttpRequest', async () => {
    const app = `const Native = XMLHttpRequest;
    window.XMLHttpRequest = function () { return new Native(); };
    document.querySelector('#next').onclick = (event) => {
      event.preventDefault();
      const request = new XMLHttpRequest();
      request.open('GET', '/part');
      request.onload = () => (document.querySelector('#view').innerHTML = request.responseText);
      request.send();
    };`;
    const site = await openWholeSite('<a id="next" href="/teas/1">Sencha</a><div id="view"></div>', '', {
      app,
      routes: { '/part': '<p>From Uji</p>' },
    });
    expect(await site.call('open_page', { url: '/teas/1' })).to.include({ status: 'ok', text: 'From Uji' });
  });

  it('moves the tab over no text that the person has typed, by any tool', async () => {
    const site = await openWholeSite(
      `<textarea aria-label="Draft"></textarea><a href="/teas/1">Sencha</a><button onclick="location = '/teas/1'">Next tea</button>
      <form action="/teas/1"><input type="search" name="q"></form>`,
      'autosubmit',
      { routes },
    );
    await site.click('textarea');
    await site.type('Dear shop');
    const calls = { open_page: { url: '/teas/1' }, press_button: { label: 'Sencha' }, search: { q: 'tea' } };
    for (const [name, input] of Object.entries(calls)) {
      expect((await site.call(name, input)).status, name).to.equal('cancelled');
    }
    void site.call('press_button', { label: 'Next tea' }).catch(() => {});
    await dialogOf(site);
    expect([site.$('textarea').value, site.requests]).to.deep.equal(['Dear shop', []]);
  });
});

describe('<webmcp-tool open>', () => {
  const tool = (attributes) =>
    `<webmcp-tool name="show" description="Shows a book" ${attributes}></webmcp-tool>`;
  const shared = `${tool('open="/books/{id}"')}<webmcp-form-tool name="order" description="Orders it" for="#order" optional></webmcp-form-tool>`;

  it('makes a form on another page reachable, and keeps a value inside its placeholder', async () => {
    const routes = {
      '/books/a%2Fb': layout(`<h1>Dune</h1><form id="order"><input name="n"></form>${shared}`),
    };
    const site = await openSite(shared, { routes });
    expect((await site.call('show', { id: '../admin' })).status).to.equal('invalid');
    const { status, text, tools } = await site.call('show', { id: 'a/b' });
    expect([status, text, site.requests.length]).to.deep.equal(['ok', '# Dune', 1]);
    expect(tools.map(({ name }) => name)).to.have.members(['show', 'order']);
  });

  it('warns of a script for an address, and not of an optional element with no target', async () => {
    const missing = '<webmcp-tool name="hours" description="Hours" read="#hours"></webmcp-tool>';
    const site = await openSite(shared.replace('/books/', 'javascript:') + missing);
    await until(() => site.problems.some((problem) => problem.includes('"hours"')));
    expect(site.problems).to.have.length(2);
    expect(site.problems[0]).to.contain('open="javascript:{id}" must be');
  });
});
