import { expect } from '@open-wc/testing';
import { bodyAfter, heldAnswer, input, openForm, post, refusalOf, select } from '../../support/forms.js';
import { json, layout, redirect, until } from '../../support/site.js';

describe('wrong arguments', () => {
  const cases = [
    ['<input name="f" maxlength="3">', 'abcd', 'at most 3 characters'],
    ['<input name="f" minlength="3">', 'ab', 'at least 3 characters'],
    ['<input name="f" pattern="\\d+" title="Digits">', 'x', 'matching \\d+ (Digits)'],
    ['<input name="f">', 'two\nlines', 'single line'],
    ['<input name="f">', { a: 1 }, 'must be text'],
    ['<input name="f">', ['a'], 'not a list'],
    ['<input name="f" type="email">', 'nobody', 'an email address'],
    ['<input name="f" type="number" min="1" max="5">', 6, 'at most 5'],
    ['<input name="f" type="number">', 1.5, 'in steps of 1'],
    ['<input name="f" type="number">', 'many', 'a number'],
    ['<input name="f" type="number">', 2 ** 60, 'as a string'],
    ['<input name="f" type="range" max="10">', 11, 'at most 10'],
    ['<input name="f" type="date">', '2027-02-30', 'YYYY-MM-DD'],
    ['<input name="f" type="color">', 'reddish', '#rrggbb'],
    ['<input name="f" type="checkbox">', 'maybe', 'true or false'],
    ['<input name="f" type="checkbox" required>', false, 'is required: true'],
    ['<input name="f" required>', null, 'is required'],
    ['<input name="f"><input name="f">', ['a', 'b', 'c'], 'at most 2 values'],
    [
      '<select name="f"><option value="1">One</option><option disabled>Two</option></select>',
      'Two',
      'one of "1" (One)',
    ],
    [
      '<select name="f"><option value="1">Paris</option><option value="2">Paris</option></select>',
      'Paris',
      'ambiguous',
    ],
    ['<input name="g">', 'x', 'Its fields: g'],
    [
      '<input name="f" type="file" accept=".pdf,image/*">',
      { name: 'a.txt', type: 'text/plain', base64: 'aGk=' },
      '.pdf,image/*',
    ],
    ['<input name="f" type="file">', { name: 'a.txt', base64: '%%%' }, 'Base64'],
    [
      '<input type="hidden" name="MAX_FILE_SIZE" value="1"><input name="f" type="file">',
      { name: 'a.txt', base64: 'aGk=' },
      'at most 1 bytes',
    ],
  ];
  for (const [html, value, message] of cases) {
    it(`refuses ${JSON.stringify(value)} for ${html}, even with novalidate`, async () => {
      expect((await refusalOf(await openForm(post(html, 'novalidate')), { f: value })).f).to.contain(message);
    });
  }

  it('refuses a flood of unknown keys in one line', async () => {
    const keys = Object.fromEntries(Array.from({ length: 50_000 }, (_, i) => [`k${i}`, 1]));
    expect(await refusalOf(await openForm(post('<input name="a">')), { a: 'x', ...keys })).to.have.all.keys(
      'arguments',
    );
  });

  it('names all faults at once, and never a prompt as a choice', async () => {
    const site = await openForm(
      post(
        `<input name="ok">${select('Size', 'size', { '': 'Choose', s: 'Small' })}<input name="n" type="number"><input name="r" required>`,
      ),
    );
    expect(await refusalOf(site, { ok: 'x', size: 'Huge', n: 'many' })).to.eql({
      size: 'must be one of "s" (Small)',
      n: 'must be a number, in steps of 1',
      r: 'is required: text',
    });
  });

  for (const [how, button, args] of [
    ['has no button', '', { a: 'y', b: 'z' }],
    ['also has a button', '<button>Save</button>', { a: 'z', b: 'y' }],
  ]) {
    it(`sends no change for a bad argument to a form that posts each one and ${how}`, async () => {
      const options = { x: 'x', y: 'y' };
      const app = `document.forms[0].onchange = () => fetch('/submit', { method: 'POST' });`;
      const site = await openForm(
        `<form>${select('A', 'a', options)}${select('B', 'b', options)}${button}</form>`,
        { app },
      );
      await refusalOf(site, args);
    });
  }

  it("passes on the page's own constraint", async () => {
    const app = `const { a } = document.forms[0]; a.oninput = () => a.setCustomValidity(a.value === 'root' ? 'That name is reserved' : '');`;
    expect(await refusalOf(await openForm(post(input('A', 'a')), { app }), { a: 'root' })).to.eql({
      a: 'That name is reserved',
    });
  });

  it('says when only the person can give a required secret', async () => {
    const site = await openForm(
      post(input('User', 'user') + input('Password', 'pw', 'type="password" required')),
    );
    expect((await refusalOf(site, { user: 'a' })).pw).to.contain('only the person');
  });
});

describe('filling', () => {
  it('keeps numbers exact, takes labels, and reads null as not given', async () => {
    const site = await openForm(
      post(`<input name="a" type="number" step="any"><input name="b" type="number" step="any"><input name="c" type="number"><input name="d" value="kept">
      ${select('E', 'e', { 1: 'Green  tea', 2: 'Coffee' })}<select name="f" multiple><option selected>x</option><option>y</option><option>z</option></select>`),
    );
    expect(
      await bodyAfter(site, {
        a: 1234567.891,
        b: 1e-7,
        c: '12345678901234567890',
        d: null,
        e: 'green tea',
        f: ['z', 'y'],
      }),
    ).to.equal('a=1234567.891&b=0.0000001&c=12345678901234567890&d=kept&e=1&f=y&f=z');
  });

  it('goes in document order, with the events of a person', async () => {
    const app = `window.seen = []; for (const type of ['input', 'change', 'click', 'focusout']) document.addEventListener(type, ({ target }) => target.name && seen.push(target.name + ' ' + type));`;
    const site = await openForm(post('<input name="a"><input name="b" type="checkbox">'), {
      app,
      routes: { '/submit': json({}) },
    });
    await site.call('t', { b: true, a: 'x' });
    expect(site.window.seen.slice(0, 7)).to.eql([
      'a input',
      'a change',
      'a focusout',
      'b click',
      'b input',
      'b change',
      'b focusout',
    ]);
  });

  it('attaches files', async () => {
    const site = await openForm(
      post('<input type="file" name="docs[]" multiple accept="text/*">', 'enctype="multipart/form-data"'),
    );
    const body = await bodyAfter(site, {
      docs: [
        { name: 'a.txt', type: 'text/plain', base64: btoa('\0\xff') },
        { name: 'b.csv', type: 'text/csv', base64: btoa('1,2') },
      ],
    });
    expect(body)
      .to.contain('name="docs[]"; filename="a.txt"\r\nContent-Type: text/plain\r\n\r\n\0\xff\r\n')
      .and.contain('filename="b.csv"\r\nContent-Type: text/csv\r\n\r\n1,2\r\n');
  });

  const places = post(
    select('Country', 'country', { '': 'Choose', ca: 'Canada', us: 'United States' }) +
      '<select name="region" disabled></select>',
  );
  const regions = `const { country, region } = document.forms[0];
    const show = (names) => { region.replaceChildren(...names.map((name, i) => new Option(name, i))); region.disabled = false; };`;
  const dependencies = {
    'at once': `country.onchange = () => show(['Ontario', 'Quebec']);`,
    'after a timer': `country.onchange = () => setTimeout(() => show(['Ontario', 'Quebec']), 600);`,
    'from the server': `country.onchange = async () => show(await (await fetch('/regions')).json());`,
    'in an animation frame': `country.onchange = () => requestAnimationFrame(() => requestAnimationFrame(() => show(['Ontario', 'Quebec'])));`,
    'as a new element': `country.onchange = async () => { await fetch('/regions'); region.outerHTML = '<select name="region"><option value="0">Ontario<option value="1">Quebec</select>'; };`,
  };
  for (const [how, app] of Object.entries(dependencies)) {
    it(`waits for options that come ${how}`, async () => {
      const site = await openForm(places, {
        app: regions + app,
        routes: { '/regions': json(['Ontario', 'Quebec']) },
      });
      expect(await bodyAfter(site, { region: 'Quebec', country: 'Canada' })).to.equal('country=ca&region=1');
    });
  }

  it('goes on in a form that htmx replaces on each change', async () => {
    const step = (country) =>
      post(`<select name="country" hx-get="/step" hx-target="closest form" hx-swap="outerHTML"><option></option><option ${country ? 'selected' : ''}>ca</option></select>
      <select name="region">${country ? '<option>on<option>qc' : ''}</select>`);
    const site = await openForm(step(), {
      app: `import 'htmx.org';`,
      routes: { '/step': ({ query }) => step(query.country) },
    });
    expect(await bodyAfter(site, { country: 'ca', region: 'qc' })).to.equal('country=ca&region=qc');
  });

  it('does not pick among options that are about to be replaced', async () => {
    const site = await openForm(places, {
      app: `${regions} show(['Quebec', 'Texas']); ${dependencies['from the server']}`,
      routes: { '/regions': json(['Ontario', 'Quebec']) },
    });
    expect(await bodyAfter(site, { country: 'ca', region: 'Quebec' })).to.equal('country=ca&region=1');
  });

  it('names the options that the earlier answer led to', async () => {
    const site = await openForm(places, { app: regions + dependencies['at once'] });
    expect((await refusalOf(site, { country: 'ca', region: 'Texas' })).region).to.equal(
      'must be one of "0" (Ontario), "1" (Quebec)',
    );
    expect(site.$('select').value).to.equal('');
  });

  it("fills GOV.UK's conditional panels, and refuses one that stays closed", async () => {
    const radio = (
      value,
    ) => `<div class="govuk-radios__item"><input class="govuk-radios__input" id="${value}" name="contact" type="radio" value="${value}" data-aria-controls="if-${value}">
      <label for="${value}">By ${value}</label></div><div class="govuk-radios__conditional govuk-radios__conditional--hidden" id="if-${value}">${input(value, value)}</div>`;
    const site = await openForm(
      post(`<div class="govuk-radios" data-module="govuk-radios">${radio('email')}${radio('phone')}</div>`),
      {
        head: '<link rel="stylesheet" href="/node_modules/govuk-frontend/dist/govuk/govuk-frontend.min.css">',
        app: `import { initAll } from 'govuk-frontend'; document.body.classList.add('govuk-frontend-supported'); initAll();`,
      },
    );
    expect((await site.schema('t')).properties).to.have.all.keys('contact', 'email', 'phone');
    expect((await refusalOf(site, { contact: 'phone', email: 'a@example.test' })).email).to.contain(
      'does not apply',
    );
    expect(await bodyAfter(site, { contact: 'phone', phone: '555' })).to.equal(
      'email=&contact=phone&phone=555',
    );
  });

  it('asks for a required field that an answer adds, and then takes it', async () => {
    const app = `const { firm } = document.forms[0]; firm.onchange = () => (extra.innerHTML = firm.checked ? '<input name="vat" required>' : '');`;
    const site = await openForm(post('<input type="checkbox" name="firm"><div id="extra"></div>'), { app });
    expect(await refusalOf(site, { firm: true })).to.have.all.keys('vat');
    expect(await bodyAfter(site, { firm: true, vat: 'X1' })).to.equal('firm=on&vat=X1');
  });

  it('says that the page posted a change, when the form itself is not sent', async () => {
    const saving = `<input name="a" onchange="fetch('/draft', { method: 'POST', body: value })">`;
    const site = await openForm(post(`${saving}<input name="b" onblur="value = ''">`), {
      routes: { '/draft': { status: 204 } },
    });
    const { status, text } = await site.call('t', { a: '1', b: '2' });
    expect([status, site.posts[0].url]).to.eql(['invalid', '/draft']);
    expect(text).to.contain('did send a request');
  });

  it('opens the tab, details and dialog around a field', async () => {
    const app = `more.onclick = () => (panel.hidden = false);`;
    const site = await openForm(
      `<dialog>${post('<details><input name="a"></details><button type="button" id="more" aria-controls="panel">More</button><div id="panel" hidden><input name="b"></div>')}</dialog>`,
      { app },
    );
    expect(await bodyAfter(site, { a: '1', b: '2' })).to.equal('a=1&b=2');
  });

  for (const pointer of ['href="#seo"', 'href="#" data-bs-target="#seo"']) {
    it(`offers and reaches a field behind a tab with ${pointer}`, async () => {
      const tab = `<a ${pointer} onclick="seo.hidden = false; return false">SEO</a>`;
      const site = await openForm(post(`${tab}<div id="seo" hidden><input name="meta"></div>`));
      expect((await site.schema('t')).properties).to.have.all.keys('meta');
      expect(await bodyAfter(site, { meta: 'x' })).to.equal('meta=x');
    });
  }

  it("opens a dialog by its button, but not by one row's among several", async () => {
    const opener = (row) =>
      `<button onclick="document.forms[0].row.value = '${row}'; document.querySelector('dialog').showModal()">Open</button>`;
    const dialog = `<dialog>${post('<input type="hidden" name="row">')}</dialog>`;
    expect(await bodyAfter(await openForm(opener('only') + dialog), {})).to.equal('row=only');
    expect(await bodyAfter(await openForm(opener('first') + opener('second') + dialog), {})).to.equal('row=');
  });

  it('waits for the button to be enabled, and says when it never is', async () => {
    const app = `const { a } = document.forms[0]; go.disabled = true; a.onkeyup = () => setTimeout(() => (go.disabled = a.value.length < 3), 100);`;
    const site = await openForm(post('<input name="a">'), { app });
    expect((await refusalOf(site, { a: 'x' })).form).to.contain('"Send" stays disabled');
    expect(await bodyAfter(site, { a: 'xyz' })).to.equal('a=xyz');
  });

  it('sends once, and whole, a form that submits itself on change', async () => {
    const site = await openForm(
      '<form method="post" action="/submit"><select name="sort" onchange="this.form.submit()"><option>a<option>b</select><input name="q" onchange="this.form.requestSubmit()"></form>',
    );
    expect(await bodyAfter(site, { sort: 'b', q: 'tea' })).to.equal('sort=b&q=tea');
  });

  it('leaves out the button of a GET form that its one change submits', async () => {
    const html =
      '<form action="/list"><select name="sort" onchange="this.form.submit()"><option>a<option>b</select><button name="go" value="1">Go</button></form>';
    const site = await openForm(html, { routes: { '/list': layout('Sorted') } });
    await site.call('t', { sort: 'b' });
    expect(site.requests.map(({ url }) => url)).to.eql(['/list?sort=b']);
  });

  it('gives an answer again that a later one reset', async () => {
    const app = `const { city, zip } = document.forms[0]; zip.onchange = () => (city.value = 'Guess');`;
    expect(
      await bodyAfter(await openForm(post('<input name="city"><input name="zip">'), { app }), {
        city: 'Leeds',
        zip: '1',
      }),
    ).to.equal('city=Leeds&zip=1');
  });

  for (const name of ['Close', 'Close with comment']) {
    it(`presses a button that renames itself, given "${name}"`, async () => {
      const html = post(
        '<input name="a" oninput="shut.textContent = value ? \'Close with comment\' : \'Close\'"><button id="shut" name="do" value="x">Close</button>',
      );
      expect(await bodyAfter(await openForm(html), { a: '1', submit_button: name })).to.equal('a=1&do=x');
    });
  }

  it('lets an input mask format the text', async () => {
    const app = `const { tel } = document.forms[0]; tel.oninput = () => (tel.value = tel.value.replace(/^(\\d{3})(\\d+)$/, '$1-$2'));`;
    expect(await bodyAfter(await openForm(post('<input name="tel">'), { app }), { tel: '5551234' })).to.equal(
      'tel=555-1234',
    );
  });
});

describe('between calls', () => {
  const form = post(
    '<input name="a"><input name="b"><input name="c" type="checkbox"><input name="r" type="radio" value="1"><select name="s"><option>x<option>y</select>',
  );
  const byScript = `document.forms[0].onsubmit = (event) => { event.preventDefault(); fetch('/submit', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) }); };`;

  it('leaks nothing into the next call of a form that the browser sends', async () => {
    const site = await openForm(form, { routes: { '/submit': json({}) } });
    await site.call('t', { a: '1', c: true, r: '1', s: 'y' });
    await site.call('t', { b: '2' });
    expect(site.posts.map(({ body }) => body)).to.eql(['a=1&b=&c=on&r=1&s=y', 'a=&b=2&s=x']);
  });

  it('asks about what a script has sent and left in the form', async () => {
    const site = await openForm(form, { app: byScript, routes: { '/submit': json({}) } });
    await site.call('t', { a: '1' });
    expect((await site.call('t', { b: '2' })).fields.map(({ name }) => name)).to.eql(['a']);
    await site.call('t', { a: '', b: '2' });
    expect(site.posts.map(({ body }) => body)).to.eql(['a=1&b=&s=x', 'a=&b=2&s=x']);
  });

  for (const [sender, app] of Object.entries({ 'the browser': undefined, 'a script': byScript })) {
    it(`gives the person's text back after ${sender} has sent the agent's`, async () => {
      const site = await openForm(form, { app, routes: { '/submit': json({}) } });
      await site.click('[name=a]');
      await site.type('draft');
      await site.call('t', { a: 'agent' });
      expect(site.$('[name=a]').value).to.equal('draft');
    });
  }

  it('tells the values that a result page repeats, and keeps them', async () => {
    const page = ({ query }) =>
      layout(
        `<webmcp-form-tool name="t" description="Test" autosubmit><form action="/find"><input name="q" value="${query.q ?? ''}"><input name="tag" value="${query.tag ?? ''}"></form></webmcp-form-tool>`,
        '<script src="/dist/webmcp-elements.js"></script>',
      );
    const site = await openForm('', { page: page({ query: {} }), routes: { '/find': page } });
    const { tools } = await site.call('t', { q: 'tea', tag: 'green' });
    expect(tools[0].values).to.eql({ q: 'tea', tag: 'green' });
    expect((await site.call('t', { q: 'milk' })).url).to.equal(`${location.origin}/find?q=milk&tag=green`);
  });

  it("leaves the person's text after a refusal by the check or by the site", async () => {
    const site = await openForm(post('<input name="a"><input name="b" required>'), {
      routes: { '/submit': { status: 422, body: 'No' } },
    });
    await site.click('[name=a]');
    await site.type('draft');
    for (const [args, status] of [
      [{ a: 'agent' }, 'invalid'],
      [{ a: 'agent', b: 'x' }, 'rejected'],
    ]) {
      expect((await site.call('t', args)).status).to.equal(status);
      expect([site.$('[name=a]').value, site.$('[name=b]').value]).to.eql(['draft', args.b ?? '']);
    }
  });

  it('keeps overlapping calls apart', async () => {
    const first = heldAnswer();
    const site = await openForm(post('<input name="a"><input name="b">'), {
      routes: { '/submit': ({ body }) => (body === 'a=1&b=' ? first.route() : json({ body })) },
    });
    const outcomes = [site.call('t', { a: '1' })];
    await first.arrived;
    outcomes.push(site.call('t', { b: '2' }));
    await until(() => site.window.navigator.modelContextTesting.getToolCalls().length === 2);
    first.release(redirect('/done'));
    expect((await Promise.all(outcomes)).map(({ text }) => text)).to.eql([
      'Saved as order 77',
      '{"body":"a=&b=2"}',
    ]);
  });

  it('cancels when the form is removed during the filling', async () => {
    const site = await openForm(post('<input name="a" onchange="this.form.remove()"><input name="b">'));
    expect(await site.call('t', { a: '1', b: '2' })).to.include({ status: 'cancelled' });
    expect(site.posts).to.eql([]);
  });
});
