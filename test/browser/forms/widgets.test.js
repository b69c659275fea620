// Widgets made by hand, for what no package shows. test/widgets works the packages.
import { expect } from '@open-wc/testing';
import {
  bodyAfter,
  heldAnswer,
  input,
  openForm,
  post,
  propertiesOf,
  refusalOf,
} from '../../support/forms.js';
import { json } from '../../support/site.js';

const entriesAfter = async (site, args) => decodeURIComponent(await bodyAfter(site, args));

const picker = `<label>Town</label><div><input id="search" role="combobox" aria-controls="towns"><input type="hidden" name="town"></div><ul id="towns" role="listbox"></ul>`;
const pickerApp = `search.oninput = async () => {
  const found = await (await fetch('/towns')).json();
  towns.replaceChildren(...found.map(([id, name, country]) => {
    const option = Object.assign(document.createElement('li'), { role: 'option', innerHTML: '<div>' + name + '</div><div>' + country + '</div>' });
    option.onclick = () => { document.forms[0].town.value = id; search.value = name; towns.replaceChildren(); };
    return option;
  }));
};`;
const towns = json([
  [1, 'Paris', 'France'],
  [2, 'Paris', 'Texas'],
  [3, 'Leeds', 'England'],
]);

describe('a list', () => {
  it('names the candidates of an ambiguous choice, and then takes one of them', async () => {
    const site = await openForm(post(picker), { app: pickerApp, routes: { '/towns': towns } });
    expect((await refusalOf(site, { town: 'Paris' })).town).to.match(/ambiguous.*Paris France.*Paris Texas/);
    expect(await bodyAfter(site, { town: 'Paris Texas' })).to.equal('town=2');
  });

  it('goes on in the new form if the choice makes the page draw one', async () => {
    const app = `const form = document.forms[0];
    const redrawn = document.createElement('template');
    redrawn.innerHTML = ${JSON.stringify(post(picker))};
    ${pickerApp.replace('towns.replaceChildren(); };', `towns.replaceChildren(); form.replaceWith(redrawn.content); document.forms[0].town.value = id; search.value = name; };`)}`;
    const site = await openForm(post(picker), { app, routes: { '/towns': towns } });
    expect(await bodyAfter(site, { town: 'Leeds' })).to.equal('town=3');
  });

  it('is refused if it shows the choice and keeps no value', async () => {
    const app = pickerApp.replace('document.forms[0].town.value = id;', '');
    const site = await openForm(post(picker), { app, routes: { '/towns': towns } });
    expect(await refusalOf(site, { town: 'Leeds' })).to.have.all.keys('town');
  });

  it('is refused if it sends the choice and shows another', async () => {
    const html =
      '<select name="land" hidden><option>France<option>Germany</select><div class="select"><span>France</span></div>';
    expect((await refusalOf(await openForm(post(html)), { land: 'Germany' })).land).to.contain(
      'shows "France"',
    );
  });

  it('gives the focus back the moment the person types, and goes on when they pause', async () => {
    const slow = heldAnswer();
    let asked = 0;
    const site = await openForm(`<input id="own" type="search">${post(picker)}`, {
      app: pickerApp,
      routes: { '/towns': () => (asked++ ? towns : slow.route()) },
    });
    await site.click('#own');
    await site.type('ad');
    await site.press('ArrowLeft');
    const body = bodyAfter(site, { town: 'Leeds' });
    await slow.arrived;
    expect(site.document.activeElement.id).to.equal('search');
    await site.type('bc');
    slow.release(towns);
    expect(await body).to.equal('town=3');
    expect(site.document.activeElement).to.include({ id: 'own', value: 'abcd', selectionStart: 3 });
  });

  it('moves options between two lists, both ways', async () => {
    const html = `<label>Tags</label><div><select id="free" multiple><option>b<option>c</select>
      <button type="button" id="take">&gt;</button><button type="button" id="give">&lt;</button><select id="mine" name="tags" multiple><option>a</select></div>`;
    const app = `take.onclick = () => mine.append(...free.selectedOptions); give.onclick = () => free.append(...mine.selectedOptions);
      document.forms[0].onsubmit = () => { for (const option of mine.options) option.selected = true; };`;
    const site = await openForm(post(html), { app });
    expect((await site.schema('t')).properties).to.eql({
      tags: { type: 'array', items: { type: 'string', enum: ['a', 'b', 'c'] }, description: 'Tags' },
    });
    expect(await bodyAfter(site, { tags: ['c'] })).to.equal('tags=c');
  });
});

describe('a field of plain buttons', () => {
  const sizes = `<div role="group" aria-label="Size">${['S', 'M', 'L']
    .map((size) => `<button type="button" aria-pressed="${size === 'S'}">${size}</button>`)
    .join('')}</div><input type="hidden" name="size" value="S">`;
  const toggles = {
    'releases the others': `for (const button of buttons) button.ariaPressed = button === target;`,
    'leaves the others': `target.ariaPressed = target.ariaPressed !== 'true';`,
  };
  for (const [kind, toggle] of Object.entries(toggles)) {
    it(`is one choice where a toggle button ${kind}`, async () => {
      const app = `const buttons = [...document.querySelectorAll('[aria-pressed]')];
        for (const button of buttons) button.onclick = ({ target }) => {
          ${toggle}
          target.form.size.value = buttons.filter((each) => each.ariaPressed === 'true').map((each) => each.textContent);
        };`;
      const site = await openForm(post(sizes), { app });
      expect((await site.schema('t')).properties.size.enum).to.eql(['S', 'M', 'L']);
      expect(await bodyAfter(site, { size: 'L' })).to.equal('size=L');
    });
  }

  it('picks from a menu that fills a hidden input', async () => {
    const menu = `<label>Plan</label><div><button type="button" id="opener" aria-haspopup="true">Choose</button>
      <ul id="plans" style="position:absolute" hidden><li>Free</li><li>Pro</li></ul><input type="hidden" name="plan"></div>`;
    const app = `const button = document.getElementById('opener');
      document.onclick = ({ target }) => (plans.hidden = target !== button || !plans.hidden);
      plans.onclick = ({ target }) => {
        button.form.plan.value = (button.textContent = target.textContent).toLowerCase();
      };`;
    const site = await openForm(post(menu), { app });
    expect((await refusalOf(site, { plan: 'Gold' })).plan).to.contain('Pro');
    expect(await bodyAfter(site, { plan: 'Pro' })).to.equal('plan=pro');
  });

  it('steps a read-only number by its buttons, and refuses one that they do not reach', async () => {
    const stepper = `<label for="guests">Guests</label><button type="button" onclick="guests.value--">−</button
      ><input id="guests" name="guests" value="2" readonly
      ><button type="button" onclick="guests.value < 6 && guests.value++">+</button>`;
    const site = await openForm(post(stepper));
    expect((await refusalOf(site, { guests: 9 })).guests).to.contain('6');
    expect(site.$('#guests').value).to.equal('2');
    expect(await bodyAfter(site, { guests: 5 })).to.equal('guests=5');
  });
});

describe('a plain editable element', () => {
  const html = post(
    '<label>Body</label><div id="w" contenteditable><b>Old</b></div><input type="hidden" name="body">',
  );
  const app = `document.forms[0].onsubmit = ({ target }) => void (target.body.value = w.innerHTML);`;

  it('takes HTML without what could run', async () => {
    const site = await openForm(html, { app });
    const body = await entriesAfter(site, {
      body: '<p onclick="x()"><i>New</i><img src="javascript:x()" onerror="x()"></p><script>x()</script>',
    });
    expect(body).to.contain('<i>New</i>').and.not.contain('x()');
  });

  it('has its formatting again after a refusal', async () => {
    const site = await openForm(html.replace('<button', '<input name="a" required><button'), { app });
    await refusalOf(site, { body: 'New' });
    expect(site.$('#w b').textContent).to.equal('Old');
  });
});

describe('a date in a text field', () => {
  for (const [markup, written] of [
    ['<label>Day <input name="f" placeholder="TT.MM.JJJJ"></label>', '04.03.2027'],
    ['<label>Start (MM/DD/YYYY) <input name="f"></label>', '03/04/2027'],
    ['<label>Date <input name="f" value="28/09/2026"></label>', '04/03/2027'],
  ]) {
    it(`is converted for ${markup}`, async () => {
      const site = await openForm(post(markup));
      expect((await site.schema('t')).properties.f.description).to.contain(
        'As YYYY-MM-DD, which is entered as',
      );
      expect(await entriesAfter(site, { f: '2027-03-04' })).to.equal(`f=${written}`);
    });
  }
});

describe('rows', () => {
  const rowsOf = (row, first = row) => ({
    html: post(
      `<div id="rows">${first.replaceAll('#', '0')}</div><button type="button" id="more">Add a line</button>`,
    ),
    app: `more.onclick = () => rows.children.length < 3 && rows.insertAdjacentHTML('beforeend', ${JSON.stringify(row)}.replaceAll('#', rows.children.length));`,
  });
  const row = (a, b) =>
    `<p>${input('Thing', a)}${input('Count', b, 'type="number"')}<button type="button" onclick="this.parentNode.remove()">Remove</button></p>`;
  const lines = [{ thing: 'tea', count: 1 }, { thing: 'milk' }];

  for (const [a, b, key] of [
    ['lines[#][thing]', 'lines[#][count]', 'lines'],
    ['lines-#-thing', 'lines-#-count', 'lines'],
    ['thing[]', 'count[]', 'rows'],
  ]) {
    it(`are a list of objects for ${a}`, async () => {
      const { html, app } = rowsOf(row(a, b));
      const site = await openForm(html, { app });
      const { properties } = await site.schema('t');
      expect(properties).to.have.all.keys(key);
      expect(properties[key].items.properties).to.eql({
        thing: { type: 'string', description: 'Thing' },
        count: { type: 'integer', description: 'Count' },
      });
      const entries = (index, thing, count) => `${a}=${thing}&${b}=${count}`.replaceAll('#', index);
      expect(await entriesAfter(site, { [key]: lines })).to.equal(
        `${entries(0, 'tea', 1)}&${entries(1, 'milk', '')}`,
      );
    });
  }

  it('are known from a template while there are none', async () => {
    const line = row('lines[#][thing]', 'lines[#][count]');
    const { html, app } = rowsOf(line, '');
    const site = await openForm(
      html.replace('<div', `<template>${line.replaceAll('#', '__name__')}</template><div`),
      { app },
    );
    expect(await entriesAfter(site, { lines: [lines[0]] })).to.equal('lines[0][thing]=tea&lines[0][count]=1');
  });

  it('name the cell that is wrong, and are removed again after a refusal', async () => {
    const { html, app } = rowsOf(row('lines[#][thing]', 'lines[#][count]'));
    const site = await openForm(html, { app });
    expect(await refusalOf(site, { lines: [{}, { count: 'many' }] })).to.have.all.keys('lines[1].count');
    expect((await refusalOf(site, { lines: [...lines, ...lines] })).lines).to.contain('at most 3 rows');
    expect(site.$('#rows').children).to.have.length(1);
  });
});

describe('a wizard', () => {
  const html = `<form method="post" action="/submit"><section>${input('Name', 'who')}<p class="error"></p><button type="button" id="next">Next</button></section>
    <section hidden>${input('City', 'city')}<input name="trap" hidden><button type="button" id="back">Back</button><button>Send</button></section></form>`;
  const app = `const [one, two] = document.querySelectorAll('section'); const show = (second) => ([one.hidden, two.hidden] = [second, !second]);
    next.onclick = () => (document.forms[0].who.value === 'root' ? (one.querySelector('p').textContent = 'That name is taken') : show(true)); back.onclick = () => show(false);`;

  it("offers every step's fields, and passes on why a step will not be left", async () => {
    const site = await openForm(html, { app });
    expect((await site.schema('t')).properties).to.have.all.keys('who', 'city');
    expect((await refusalOf(site, { who: 'root', city: 'Leeds' })).form).to.contain('That name is taken');
    expect(await bodyAfter(site, { who: 'Ada', city: 'Leeds' })).to.equal('who=Ada&city=Leeds&trap=');
  });

  it('goes back for an earlier step', async () => {
    const site = await openForm(html, { app: `${app} show(true);` });
    expect(await refusalOf(site, { who: 'root' })).to.have.all.keys('form');
  });

  it('fills steps that exist only once they are reached', async () => {
    const site = await openForm('<div id="root"></div>', {
      routes: { '/submit': json({ success: true }) },
      app: `import { useState } from 'react'; import { createRoot } from 'react-dom/client';
        function App() {
          const [step, setStep] = useState(1); const [data, setData] = useState({});
          const field = (name) => <input key={name} name={name} required value={data[name] ?? ''} onChange={({ target }) => setData({ ...data, [name]: target.value })} />;
          const send = (event) => { event.preventDefault(); fetch('/submit', { method: 'POST', body: JSON.stringify(data) }); };
          return <form onSubmit={send}><p>Step {step} of 2</p>{step === 1
            ? <>{field('who')}<button key="n" type="button" onClick={() => setStep(2)}>Next</button></>
            : <>{field('city')}<button key="b" type="button" onClick={() => setStep(1)}>Back</button><button>Send</button></>}</form>;
        }
        createRoot(root).render(<App />);`,
    });
    expect(await refusalOf(site, { who: 'Ada' })).to.have.all.keys('city');
    expect(await bodyAfter(site, { who: 'Bo', city: 'Leeds' })).to.equal('{"who":"Bo","city":"Leeds"}');
  });
});

describe('a container that is no form', () => {
  const open = (buttons) =>
    openForm(`<div id="panel">${input('Name', 'who')}${buttons}</div>`, {
      tool: 'for="#panel" autosubmit',
      app: `for (const button of panel.querySelectorAll('button')) button.onclick = () => fetch('/submit', { method: 'POST', body: button.textContent + ' ' + panel.querySelector('input').value });`,
      routes: { '/submit': json({ success: true }) },
    });

  it('is sent by its button, and not by Cancel', async () => {
    expect(
      await bodyAfter(await open('<button>Cancel</button><button>Apply</button>'), { who: 'Ada' }),
    ).to.equal('Apply Ada');
  });

  it('has the agent choose among buttons that differ', async () => {
    const site = await open('<button>Delete</button><button>Save</button>');
    expect(await bodyAfter(site, { who: 'Ada', submit_button: 'Save' })).to.equal('Save Ada');
  });
});

describe('the code for widgets', () => {
  const chunksOf = (site) =>
    site.window.performance
      .getEntriesByType('resource')
      .flatMap(({ name }) => /(\w+)-widgets/.exec(name)?.[1] ?? []);

  it('is not loaded for a plain form', async () => {
    const site = await openForm(post(input('Name', 'who')));
    await bodyAfter(site, { who: 'Ada' });
    expect(chunksOf(site)).to.eql([]);
  });

  it('works none until a call needs it, and reads a schema without an event', async () => {
    const app = `window.seen = []; for (const type of ['focusin', 'pointerdown', 'click', 'keydown']) addEventListener(type, () => seen.push(type), true);`;
    const site = await openForm(post(picker), { app });
    expect((await site.schema('t')).properties).to.have.all.keys('town');
    expect([chunksOf(site), [...site.window.seen]]).to.eql([['find'], []]);
  });

  it('reads a form that stands in a menu, and takes a search box with suggestions as text', async () => {
    const fields =
      '<input name="q" role="combobox"><input name="qty[7]" type="number"><button type="button">+</button>';
    expect(await propertiesOf(`<div role="menu">${post(fields)}</div>`)).to.eql({
      q: { type: 'string' },
      qty_7: { type: 'integer' },
    });
  });

  it('leaves alone the hidden fields that only stand near a widget', async () => {
    const toggle =
      '<input type="hidden" name="post_id" value="7"><div role="switch" tabindex="0" aria-checked="false">Pinned</div>';
    expect(await propertiesOf(post(toggle))).to.have.all.keys('pinned');
  });

  it('attaches a file through an input that uploads it at once and is replaced', async () => {
    const app = `document.forms[0].onchange = async ({ target }) => {
      if (target.type !== 'file') return;
      const [file] = target.files;
      const row = Object.assign(document.createElement('span'), {
        innerHTML: '<input name="title" readonly><input type="hidden" name="upload">',
      });
      row.firstChild.value = file.name;
      target.replaceWith(row, Object.assign(target.cloneNode(), { value: '' }));
      row.lastChild.value = await (await fetch('/upload', { method: 'PUT', body: file })).json();
    };`;
    const site = await openForm(post('<input type="file" name="scan" class="filedrop">'), {
      app,
      routes: { '/upload': json(7) },
    });
    const outcome = await site.call('t', { scan: { name: 'a.txt', base64: btoa('hi') } });
    expect(outcome.status, outcome.text).to.equal('ok');
    expect(site.requests.slice(0, 2).map(({ body }) => body)).to.deep.equal([
      'hi',
      'title=a.txt&upload=7&scan=',
    ]);
  });
});
