import { expect } from '@open-wc/testing';
import { layout, redirect, until } from '../../support/site.js';
import { openWholeSite, ownTools, sitePage } from '../../support/whole-site.js';

const form = (button, fields = '<input name="a">', attributes = '') =>
  `<form method="post" action="/act" ${attributes}>${fields}<button>${button}</button></form>`;
const routes = { '/act': redirect('/done'), '/done': sitePage('<h1>Thank you</h1>'), '/s': sitePage('Hits') };
const open = (main, attributes) => openWholeSite(main, attributes, { routes });

/** Calls a tool, and checks that it waits for the person with nothing sent. */
async function expectToWait(site, name, input = {}) {
  const stop = new AbortController();
  const call = site.call(name, input, { signal: stop.signal }).catch(() => {});
  await until(() => site.$('webmcp-notice'));
  expect(site.requests, name).to.deep.equal([]);
  stop.abort();
  await call;
  await until(() => !site.$('webmcp-notice'));
}

describe("<webmcp-site>'s form tools", () => {
  it('run a search at once, and leave any other form for the person to send', async () => {
    const site = await open(
      `${form('Subscribe')}<form action="/act"><button>Delete my account</button></form><form action="/s"><input name="q"></form>`,
    );
    await expectToWait(site, 'delete_account');
    const call = site.call('subscribe', { a: 'tea' });
    await until(() => site.$('webmcp-notice'));
    await site.click('button');
    expect(await call).to.include({ status: 'ok', text: '# Thank you' });
    expect(site.posts.map(({ body }) => body)).to.deep.equal(['a=tea']);
    expect(
      (await (await open('<form action="/s"><input name="q"></form>')).call('search', { q: 'tea' })).text,
    ).to.equal('Hits');
  });

  it('take no name from a heading that is hidden', async () => {
    const site = await open(
      `<div hidden><h1>Upload</h1></div><h2 hidden>Import</h2>${form('Go', undefined, 'id="stock"')}`,
    );
    expect(await ownTools(site)).to.deep.equal(['stock']);
  });

  for (const [what, record, bodies] of [
    ['go on in a copy that the page draws after a change', 1, ['id=1&size=L&note=Hi']],
    ["do not go on in another record's form", 2, []],
  ]) {
    it(what, async () => {
      const order = (id, size = '') =>
        form(
          'Order',
          `<input type="hidden" name="id" value="${id}"><select name="size"><option>S<option ${size}>L</select><input name="note">`,
        );
      const app = `const [first] = document.forms;
        first.size.onchange = () => (first.outerHTML = ${JSON.stringify(order(record, 'selected'))});`;
      const site = await openWholeSite(order(1), 'autosubmit', { routes, app });
      const { status, text } = await site.call('order', { size: 'L', note: 'Hi' });
      expect(status, text).to.equal(bodies.length ? 'ok' : 'cancelled');
      expect(site.posts.map(({ body }) => body)).to.deep.equal(bodies);
    });
  }

  it('send a search by its first button, as the Enter key does', async () => {
    const site = await open(
      '<form action="/s"><input name="q"><button name="all" value="1">Search</button><button name="go">Go</button></form>',
    );
    await site.call('search', { q: 'tea' });
    expect(site.requests.map(({ url }) => url)).to.deep.equal(['/s?q=tea&all=1']);
  });

  it('never send a password or a card unasked, even one that appears after the listing, and do not sign in', async () => {
    const site = await open(
      form('Pay', '<input name="c" autocomplete="cc-number">') +
        form('Close account', '<input name="p" type="password">') +
        form('Sign in', '<input name="u"><input name="p" type="password">') +
        form('Upgrade', '', 'id="late"'),
      'autosubmit',
    );
    expect(await ownTools(site)).to.deep.equal(['close_account', 'pay', 'upgrade']);
    expect((await site.call('read_page')).text).to.contain('sign-in form');
    site.$('#late').insertAdjacentHTML('afterbegin', '<input name="p" type="password">');
    for (const name of ['upgrade', 'pay', 'close_account']) await expectToWait(site, name);
  });

  it('make one tool of a listing, and at most 20, the content first', async () => {
    const card = (tea) =>
      `<li><h3>${tea}</h3>${form('Add to cart', `<input type="hidden" name="tea" value="${tea}">`)}</li>`;
    const many = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => form(`Do ${letter}${letter}`)).join('');
    const site = await open(
      `<nav>${form('Subscribe')}</nav><ul>${card('Assam')}${card('Sencha')}</ul>${many}`,
      'autosubmit',
    );
    expect(await ownTools(site))
      .to.have.length(20)
      .and.not.contain('subscribe');
    await site.call('add_to_cart', { item: 'Sencha' });
    expect(site.posts.map(({ body }) => body)).to.deep.equal(['tea=Sencha']);
  });

  it("give way to the author's markup and scripts, whenever those arrive", async () => {
    const site =
      await open(`${form('Subscribe')}${form('Book', '', 'id="book"')}${form('Order')}${form('Vote', '', 'toolname="cast" tooldescription="Votes"')}
      <webmcp-form-tool name="reserve" description="Reserves" for="#book" disabled></webmcp-form-tool>`);
    expect(await ownTools(site)).to.deep.equal(['cast', 'order', 'subscribe']);
    site
      .$('main')
      .insertAdjacentHTML(
        'beforeend',
        '<webmcp-tool name="order" description="Mine" read="main"></webmcp-tool><webmcp-tool name="read_page" description="Mine" read="main"></webmcp-tool>',
      );
    await site.document.modelContext.registerTool({
      name: 'subscribe',
      description: 'Mine',
      execute: () => 'mine',
    });
    await until(async () => (await ownTools(site)).length === 5);
    for (const name of ['order', 'subscribe', 'read_page']) {
      expect((await site.tool(name)).description).to.equal('Mine');
    }
    expect([await ownTools(site), site.problems]).to.deep.equal([
      ['cast', 'order', 'order_act', 'subscribe', 'subscribe_act'],
      [],
    ]);
  });

  it('follow the page, and are registered again only on a real change', async () => {
    const main = `<h1>Add book</h1>${form('Save')}<p id="clock"></p>`;
    const site = await open(main);
    expect(await ownTools(site)).to.deep.equal(['add_book']);
    const changed = [];
    site.document[Symbol.for('webmcp-elements.registry')].addEventListener('change', ({ detail }) =>
      changed.push(...detail),
    );
    site.$('#clock').textContent = 'Noon';
    site.$('form').className = 'busy';
    await site.tools();
    // As Turbo does, the whole body is replaced by its like.
    site.document.body.innerHTML = /<body>(.*)<\/body>/s.exec(
      layout(`${main}<webmcp-site></webmcp-site>`),
    )[1];
    await site.tools();
    Object.assign(site.$('button'), { textContent: 'Saving…', disabled: true });
    expect([await ownTools(site), changed]).to.deep.equal([['add_book'], []]);

    Object.assign(site.$('button'), { textContent: 'Save', disabled: false });
    site.$('h1').firstChild.data = 'Change book';
    expect(await ownTools(site)).to.deep.equal(['change_book']);
    site.$('webmcp-site').remove();
    await until(async () => !(await site.tools()).length);
  });

  it('never pass a name on to a namesake when its form goes', async () => {
    const site = await open(
      form('Update', '<input name="email">') + form('Update', '<input name="address">'),
    );
    expect((await site.schema('update_act')).properties).to.have.keys('email');
    site.$('form').remove();
    expect(await ownTools(site)).to.deep.equal(['update']);
  });

  it('leave out excluded forms and fields, and the parts that `tools` does not list', async () => {
    const site = await open(
      form('Subscribe', '<input name="a"><input name="b" class="no">') + form('Wipe', '', 'class="no"'),
      'exclude=".no"',
    );
    expect(await ownTools(site)).to.deep.equal(['subscribe']);
    expect((await site.schema('subscribe')).properties).to.have.keys('a');
    site.$('webmcp-site').setAttribute('tools', 'Read_page, open_page');
    await until(async () => (await site.tools()).length === 2);
    expect([await ownTools(site), site.problems]).to.deep.equal([[], []]);
  });

  it('are not offered at all if exclude is no selector', async () => {
    const site = await open(form('Wipe'), 'exclude="#1st" autosubmit');
    expect(await site.tools()).to.have.length(0);
    expect(site.problems.join()).to.contain('exclude="#1st" is not a CSS selector');
  });
});
