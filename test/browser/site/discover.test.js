import { expect } from '@open-wc/testing';
import { openSite } from '../../support/site.js';

const app = `import * as found from './src/discover/discover.ts'; import * as selectors from './src/discover/selectors.ts';
  import * as links from './src/discover/links.ts'; window.discovery = { ...found, ...selectors, ...links };`;

async function discoverIn(html) {
  const site = await openSite(html, { script: '', app });
  const { discovery } = site.window;
  return { site, ...discovery, findings: [...discovery.discover()] };
}

/** Each case is put on the page alone, and `read` says what discovery made of it. */
async function expectEach(cases, read) {
  const page = await discoverIn('');
  const got = cases.map(([html]) => {
    page.site.$('main').innerHTML = html;
    return [html, read(page)];
  });
  expect(got).to.deep.equal(cases);
}

const post = (inside, attributes = '') => `<form method="post" ${attributes}>${inside}</form>`;

describe('discovery', () => {
  it('names a form by what it does', () =>
    expectEach(
      [
        [post('<input name="email"><button>Subscribe</button>'), 'subscribe'],
        [
          `<h1>Change book</h1><h2>Dune</h2>${post('<input name="t"><h2>Available tags</h2><input name="u"><button>Save</button>')}`,
          'change_book',
        ],
        [`<h1>Edit Dune</h1>${post('<input name="t" value="Dune"><button>Save</button>')}`, 'edit'],
        [`<h2>Your profile</h2>${post('<input name="t"><button>Save changes</button>')}`, 'save_profile'],
        [
          `<dialog open><h2>Delete this issue?</h2>${post('<button>No</button><button>Yes</button>')}</dialog>`,
          'delete_issue',
        ],
        [
          `<h1>Are you sure?</h1>${post('<input type="hidden" name="action" value="delete"><button>Yes, go on</button>')}`,
          'confirm_delete',
        ],
        [
          post(
            '<textarea></textarea><button name="s">Close issue</button><button class="primary">Comment</button>',
          ),
          'comment',
        ],
        [post('<button>Check out (3 items) $12.50</button>'), 'check_out'],
        [post('<input name="g"><button>Größe ändern</button>'), 'grosse_andern'],
        [post('<input name="t"><button>送信</button>', 'action="/contact.php"'), 'contact'],
        [
          post(
            '<input name="id"><input name="action"><input name="parentNode"><input name="elements">',
            'id="newsletterForm"',
          ),
          'newsletter',
        ],
        [post('<input name="colour">'), 'submit_colour'],
        ['<form action="/s"><input name="q" placeholder="Search issues…"></form>', 'search_issues'],
      ],
      ({ discover }) => discover()[0].name,
    ));

  it('knows what a form is for', () =>
    expectEach(
      [
        ['<form role="search"><input name="x"></form>', 'search'],
        ['<form action="/find"><input name="s"><button>Go</button></form>', 'search'],
        ['<form><select name="size"><option>S</select><button>Filter</button></form>', 'search'],
        ['<form role="search"><input name="q"><button>Ara</button></form>', 'search'],
        [post('<input type="search" name="keys"><button>Search</button>'), 'search'],
        ['<form action="#"><input name="amount"><button>Pay now</button></form>', 'other'],
        ['<form action="#"><input name="q" value="1"><button>Objednat</button></form>', 'other'],
        ['<form action="/account"><button>Delete my account</button></form>', 'other'],
        ['<form action="/unsubscribe"><input name="q"></form>', 'other'],
        ['<form action="/s"><input name="a"></form>', 'other'],
        ['<form role="search" hx-post="/s"><input name="q"></form>', 'other'],
        ['<form action="https://example.com/s"><input name="q"></form>', 'other'],
        [
          '<form><input name="s"><button>Search</button><select name="action"><option>-<option>trash</select><button>Apply</button></form>',
          'other',
        ],
        [
          '<form role="search"><input name="q"><input name="with"><button>Search and replace</button></form>',
          'other',
        ],
        [post('<input name="q"><button>Ask</button>'), 'other'],
        [post('<input name="user"><input type="password"><button>Weiter</button>'), 'sign-in'],
        [post('<input name="user" autocomplete="username"><button>Sign in</button>'), 'sign-in'],
        [post('<input name="user"><input type="password"><button>Create account</button>'), 'password'],
        [post('<input type="password" name="p"><button>Delete account</button>'), 'password'],
        [post('<input autocomplete="cc-number"><button>Pay</button>'), 'card'],
        [
          post(
            '<input name="email"><iframe title="Secure card payment input frame"></iframe><button>Pay</button>',
          ),
          'card',
        ],
      ],
      ({ discover }) => discover()[0].purpose,
    ));

  it('knows which links act', () =>
    expectEach(
      [
        ...[
          '/posts/how-to-delete-files',
          '/list?page_token=abc',
          '/search?q=delete',
          '#/logout-help',
          '/a?sort=deleted_at',
        ].map((href) => [`<a href="${href}">x</a>`, false]),
        ...[
          '/logout',
          '/users/sign_out',
          '/x?_wpnonce=1',
          '/x?action=delete',
          '/3/delete/',
          '/?add-to-cart=3',
          '/wiki/Special:UserLogout',
          '/logout.php',
          '#delete',
          '#',
        ].map((href) => [`<a href="${href}">x</a>`, true]),
        ['<a href="/books/3" data-turbo-method="delete">x</a>', true],
        ['<a href="/bye">Sign out</a>', true],
      ],
      ({ site, linkActs }) => linkActs(site.$('main a')),
    ));

  it('makes one listing of look-alikes, and keeps apart forms that only resemble each other', async () => {
    const card = (tea) =>
      `<li><h3>${tea}</h3>${post('<button aria-label="Add it">Add to cart</button>', `action="/teas/${tea}/add"`)}</li>`;
    const command = (action) =>
      post(`<input type="hidden" name="action" value="${action}"><button>Yes</button>`, `id="${action}"`);
    const { findings } = await discoverIn(
      `<ul>${['sencha', 'assam', 'oolong'].map(card).join('')}</ul>${command('archive')}${command('hide')}`,
    );
    expect(findings.map(({ name, targets }) => `${name} ${targets.length}`)).to.deep.equal([
      'add_to_cart 3',
      'archive 1',
      'hide 1',
    ]);
  });

  it("lists the content's forms first, and lets the site's own search keep its name beside another", async () => {
    const { site, discover } = await discoverIn(
      '<form action="/orders"><input type="search" name="q"></form>',
    );
    site.$('nav').innerHTML = '<form action="/search"><input type="search" name="q"></form>';
    expect([...discover()].map(({ name }) => name)).to.deep.equal(['search_orders', 'search']);
  });

  it('finds tables and buttons, and what a person means by pointing', async () => {
    const { site, findings, meantBy, findingFor } = await discoverIn(`<h2>Stock</h2>
      <table><tr><th>Tea<th><tr><td>Assam<td><button>Remove</button><tr><td>Sencha<td><button><b>Remove</b></button></table>
      <table role="presentation"><tr><th>Layout<td>only</table><a href="/help">Help</a>`);
    expect(findings.map(({ kind, name, targets }) => `${kind} ${name} ${targets.length}`)).to.deep.equal([
      'read read_stock 1',
      'click remove 2',
    ]);
    const pointed = ['b', 'td', 'main a'].map((selector) => findingFor(meantBy(site.$(selector))));
    expect(pointed.map(({ name, isHarmless }) => [name, isHarmless])).to.deep.equal([
      ['remove', false],
      ['read_stock', true],
      ['open_help', true],
    ]);
  });

  it('builds a selector that matches each element and no other, and prefers what will last', async () => {
    const { site, Selectors, markupSelectors } = await discoverIn(`
      <div id="ember123"><form id='1 "odd">' action="/a?session=abc"><input name="parentNode"><input name="children"></form></div>
      <div id="same"><p class="active mt-2 note">a</p><p>b</p></div><div id="same"><p>c</p><svg><g/><g/></svg></div>
      <ul id="teas"><li><button class="add">Add</button><li><button class="add">Add</button></ul><button class="add">Add</button>
      <x-a><template shadowrootmode="open"><i></i><i></i></template></x-a>`);
    const selectors = new Selectors();
    for (const tree of [site.document, site.$('x-a').shadowRoot]) {
      for (const element of tree.querySelectorAll('*')) {
        const matches = [...tree.querySelectorAll(selectors.of(element))];
        expect(
          matches.map((match) => match === element),
          selectors.of(element),
        ).to.deep.equal([true]);
      }
    }
    const chosen = ['form', '.note', 'li button'].map(
      (some) => markupSelectors()([...site.document.querySelectorAll(some)]).selector,
    );
    expect(chosen).to.deep.equal(["form:has([name='parentNode'])", 'p.note', '#teas button.add']);
  });
});
