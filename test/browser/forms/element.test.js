import { expect } from '@open-wc/testing';
import { bodyAfter, heldAnswer, input, openForm, post, refusalOf, select } from '../../support/forms.js';
import { isNative, layout, nextEvent, openSite, redirect, until } from '../../support/site.js';

const tool = (attributes = '', inside = '') =>
  `<webmcp-form-tool name="t" description="Test" ${attributes}>${inside}</webmcp-form-tool>`;
const form = post(input('Note', 'note'), 'id="f" class="notes"');
const gone = (site) => until(async () => !(await site.tools()).length);

describe('<webmcp-form-tool>', () => {
  const placements = {
    'around its form': tool('', form),
    'by selector': form + tool('for=" form.notes "'),
    'by a bare id': form + tool('for="f"'),
    'by a wrapper of the form': `<div id="box">${form}</div>${tool('for="#box"')}`,
    'with curly quotes in its selector': form + tool('for="form[action=“/submit”]"'),
    'right before its form': `${tool()}<br>${form}`,
    'wrapped in a paragraph by an editor': `<p>${tool('', form)}</p>`,
    'in upper case': `<WEBMCP-FORM-TOOL NAME=" t " DESCRIPTION="Test" FOR="#f"></WEBMCP-FORM-TOOL>${form}`,
    'with its form in an open shadow root': `<div><template shadowrootmode="open">${form}</template></div>${tool('for="#f"')}`,
  };
  for (const [where, html] of Object.entries(placements)) {
    it('lists the fields that a call has added as soon as it has answered, though timers run late', async function () {
      if (isNative) this.skip();
      const app = `const start = setTimeout;
      window.setTimeout = (task, delay = 1000) => start(task, delay);
      f.onsubmit = (event) => {
        f.insertAdjacentHTML('beforeend', '<input name="more">');
        event.respondWith('Saved');
      };`;
      const site = await openForm(form, { app });
      await site.call('t', { note: 'a' });
      expect((await site.schema('t')).properties).to.have.all.keys('note', 'more');
    });

    it('waits for the person when a template has printed autosubmit as None', async () => {
      const site = await openForm(form, { tool: 'autosubmit="None"' });
      site.call('t', {}).catch(() => {});
      await until(() => site.$('webmcp-form-tool').matches(':state(waiting)'));
      expect(site.posts).to.have.length(0);
    });

    it(`works ${where}`, async () => {
      const site = await openSite(html);
      expect((await site.schema('t')).properties).to.have.all.keys('note');
      expect(site.problems).to.eql([]);
    });
  }

  it('lists and calls over MCP, with the outcome as structured content', async () => {
    const site = await openForm(form, { mcp: true, tool: 'autosubmit stay label="Notes" consequential' });
    const client = await site.mcp();
    const [listed] = (await client.listTools()).tools;
    expect(listed).to.include({ name: 't', title: 'Notes' });
    const result = await client.callTool({ name: 't', arguments: { note: 'hi' } });
    expect(result.structuredContent).to.include({
      status: 'ok',
      text: 'Saved as order 77',
      httpStatus: 200,
      url: `${location.origin}/done`,
    });
    expect(result.content[0].text).to.contain('Saved as order 77');
    expect(result.isError).to.not.equal(true);
    expect((await client.callTool({ name: 't', arguments: { note: [] } })).isError).to.equal(true);
    expect((await site.tool('t')).annotations).to.include({
      untrustedContentHint: true,
      consequentialHint: true,
    });
  });

  it('comes and goes with its form and its own attributes', async () => {
    const site = await openSite(`<div id="slot"></div>${tool('for="#f"')}`);
    site.$('#slot').innerHTML = form;
    await site.tool('t');
    site.$('webmcp-form-tool').setAttribute('disabled', '');
    await gone(site);
    site.$('webmcp-form-tool').disabled = false;
    site.$('webmcp-form-tool').setAttribute('name', 'renamed');
    await site.tool('renamed');
    site.$('#slot').replaceChildren();
    await gone(site);
    expect(await site.tools()).to.eql([]);
  });

  it('follows its fields, and registers again only for a real change', async () => {
    const site = await openForm(post(select('Size', 'size', { s: 'S' }) + input('Note', 'note')));
    await site.tool('t');
    let changes = 0;
    site.window.navigator.modelContextTesting.registerToolsChangedCallback(() => changes++);
    site.$('form').className = 'touched';
    site.$('input').setAttribute('value', 'typed');
    site.$('main').append(site.$('webmcp-form-tool'));
    site.window.navigator.modelContext.listTools();
    await site.tools();
    site.$('select').append(new Option('M', 'm'));
    await until(async () => (await site.schema('t')).properties.size.enum.includes('m'));
    expect(changes).to.equal(1);
  });

  it('adds no box, and loads no call-time code before a call', async () => {
    const site = await openSite(tool('', form));
    await site.tool('t');
    expect(site.window.getComputedStyle(site.$('webmcp-form-tool')).display).to.equal('contents');
    const loaded = site.window.performance
      .getEntriesByType('resource')
      .map(({ name }) => new URL(name).pathname);
    expect(loaded.filter((path) => path.startsWith('/dist/'))).to.eql(['/dist/webmcp-elements.js']);
  });

  it('fires webmcp-call and webmcp-result, and is active in between', async () => {
    const answer = heldAnswer();
    const site = await openForm(form, { routes: { '/submit': answer.route } });
    const [called, ended] = [
      nextEvent(site.document, 'webmcp-call'),
      nextEvent(site.document, 'webmcp-result'),
    ];
    const outcome = site.call('t', { note: 'hi' });
    await answer.arrived;
    expect({ ...(await called).arguments }).to.eql({ note: 'hi' });
    expect(site.$('webmcp-form-tool').matches(':state(active)')).to.equal(true);
    answer.release(redirect('/done'));
    expect((await ended).outcome.text).to.equal((await outcome).text);
    expect(site.$('webmcp-form-tool').matches(':state(active)')).to.equal(false);
  });

  it('lets a webmcp-call listener answer or refuse', async () => {
    const site = await openForm(form);
    site.document.addEventListener('webmcp-call', (event) =>
      event.arguments.note ? event.respondWith({ id: 5 }) : event.preventDefault(),
    );
    expect(await site.call('t', { note: 'hi' })).to.deep.include({ status: 'ok', data: { id: 5 } });
    expect((await site.call('t')).status).to.equal('cancelled');
    expect(site.posts).to.eql([]);
  });

  const mistakes = {
    'bad-name': `<webmcp-form-tool name="two words" description="x" for="#f"></webmcp-form-tool>`,
    'no-description': `<webmcp-form-tool name="u" for="#f"></webmcp-form-tool>`,
    'bad-selector': `<webmcp-form-tool name="u" description="x" for="#f["></webmcp-form-tool>`,
    'bad-number': `<webmcp-form-tool name="u" description="x" for="#f" timeout="soon"></webmcp-form-tool>`,
    'no-target': `<webmcp-form-tool name="u" description="x" for="#absent"></webmcp-form-tool>`,
    'unknown-field': `<webmcp-form-tool name="u" description="x" for="#f" exclude="nope"></webmcp-form-tool>`,
  };
  for (const [code, html] of Object.entries(mistakes)) {
    it(`warns once of ${code}, and other tools work on`, async () => {
      const site = await openForm(form + html);
      await until(() => site.problems.length);
      site.$('form').append(site.document.createElement('p'));
      expect(await bodyAfter(site, { note: 'x' })).to.equal('note=x');
      expect(site.problems).to.have.length(1);
      expect(site.problems[0]).to.contain(code);
    });
  }
});

describe('a listing of forms', () => {
  const cart = (sku) =>
    `<form method="post" action="/submit"><input type="hidden" name="sku" value="${sku}"><input name="qty" type="number" value="1"><button>Add</button></form>`;
  const names = Array.from({ length: 20 }, (_, i) => `Mug ${i}`);
  const layouts = {
    cards: names
      .map(
        (name, i) =>
          `<article><span>Sale</span><h3><a href="/p${i}">${name}</a></h3><div>${cart(i)}</div></article>`,
      )
      .join(''),
    rows: `<table><tr><th>Product<th></tr>${names.map((name, i) => `<tr><td>${name}<td><a href="/p${i}">Details</a><td>${cart(i)}</tr>`).join('')}</table>`,
    'a flat list': `<h1>Shop</h1>${names.map((name, i) => `<h2>${name}</h2><p>Blue</p>${cart(i)}`).join('')}`,
  };
  for (const [kind, html] of Object.entries(layouts)) {
    it(`is one tool whose items are labelled from ${kind}`, async () => {
      const site = await openForm(html);
      expect(await site.schema('t')).to.deep.nested.include({
        'properties.item.enum': names,
        required: ['item'],
      });
      expect((await refusalOf(site, { qty: 2 })).item).to.contain('"Mug 0"');
      expect(await bodyAfter(site, { item: 'mug 7', qty: 2 })).to.equal('sku=7&qty=2');
    });
  }

  it('takes labels from item-label, and keeps equal ones apart', async () => {
    const site = await openForm(
      [1, 2].map((i) => `<div><h2>Offer ${i}</h2><i>Teapot</i>${cart(i)}</div>`).join(''),
      {
        tool: 'autosubmit stay item-label="i"',
      },
    );
    expect((await site.schema('t')).properties.item.enum).to.eql(['Teapot', 'Teapot (2)']);
    expect(await bodyAfter(site, { item: 'Teapot (2)' })).to.equal('sku=2&qty=1');
  });

  it('joins elements of one name', async () => {
    const site = await openSite(
      ['Red', 'Blue']
        .map((name) => `<div><h2>${name}</h2>${tool('autosubmit stay', cart(name))}</div>`)
        .join(''),
      { routes: { '/submit': { status: 204 } } },
    );
    expect(await bodyAfter(site, { item: 'Blue' })).to.equal('sku=Blue&qty=1');
    expect(site.problems).to.eql([]);
  });

  it('tells apart the forms of a script that differ only by their cards', async () => {
    const app = `for (const form of document.forms) form.onsubmit = (event) => event.respondWith(form.previousSibling.textContent);`;
    const site = await openForm(
      `<ul>${['Red', 'Blue'].map((name) => `<li><b>${name}</b><form><button>Add</button></form></li>`).join('')}</ul>`,
      { app },
    );
    expect((await site.call('t', { item: 'Blue' })).text).to.equal('Blue');
  });

  it('labels the equal buttons of one form from their cards', async () => {
    const site = await openForm(
      `<form method="post" action="/submit">${['Red', 'Blue'].map((name, i) => `<div><h3>${name} mug</h3><button name="add" value="${i}">Add</button></div>`).join('')}</form>`,
    );
    expect((await site.schema('t')).properties.add.description).to.contain('1=Blue mug');
    expect(await bodyAfter(site, { add: 'Blue mug' })).to.equal('add=1');
  });

  it('needs no item for copies of one form', async () => {
    const search = '<form action="/find"><input name="q"></form>';
    const site = await openForm(`<div hidden>${search}</div><div>${search}</div>`, {
      routes: { '/find': ({ query }) => layout(`Hits for ${query.q}`) },
    });
    expect((await site.schema('t')).properties).to.have.all.keys('q');
    expect((await site.call('t', { q: 'tea' })).text).to.equal('Hits for tea');
  });
});

describe('<form toolname>', () => {
  const declared = post(input('Note', 'note'), 'toolname="t" tooldescription="Leave a note" toolautosubmit');

  it('is one tool, whose submit a listener can answer', async () => {
    const site = await openSite(declared);
    const seen = [];
    site.$('form').addEventListener('submit', (event) => {
      event.preventDefault();
      seen.push(event.agentInvoked);
      if (event.agentInvoked) event.respondWith(Promise.resolve(`Noted ${event.target.note.value}`));
    });
    expect(JSON.stringify(await site.call('t', { note: 'hi' }))).to.contain('Noted hi');
    await site.click('#go');
    expect(seen).to.eql([true, false]);
    expect((await site.tools()).map(({ name, description }) => [name, description])).to.eql([
      ['t', 'Leave a note'],
    ]);
    expect(site.problems).to.eql([]);
  });

  it('follows the attribute', async () => {
    const site = await openSite(form);
    site.$('form').setAttribute('tooldescription', 'Late');
    site.$('form').setAttribute('toolname', 'late');
    expect((await site.tool('late')).description).to.equal('Late');
    site.$('form').removeAttribute('toolname');
    await gone(site);
  });
});
