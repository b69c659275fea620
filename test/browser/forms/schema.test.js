import { expect } from '@open-wc/testing';
import { bodyAfter, input, openForm, post, propertiesOf, refusalOf, select } from '../../support/forms.js';
import { openSite } from '../../support/site.js';

describe('the schema of a form', () => {
  const controls = [
    [
      '<input name="f" minlength="2" maxlength="9" pattern="[a-z]+">',
      { type: 'string', minLength: 2, maxLength: 9, pattern: '^(?:[a-z]+)$' },
    ],
    ['<input name="f" pattern="(?!x).*">', { type: 'string', description: 'Must match (?!x).*' }],
    ['<input name="f" type="EMAIL">', { type: 'string', format: 'email' }],
    ['<input name="f" type="url">', { type: 'string', format: 'uri' }],
    ['<textarea name="f">Private draft</textarea>', { type: 'string' }],
    [
      '<input name="f" type="number" min="1" max="5" value="2">',
      { type: 'integer', minimum: 1, maximum: 5, description: 'Default: 2' },
    ],
    ['<input name="f" type="number" step="0.01">', { type: 'number', description: 'In steps of 0.01' }],
    ['<input name="f" type="number" step="any">', { type: 'number' }],
    ['<input name="f" type="range">', { type: 'integer', minimum: 0, maximum: 100 }],
    [
      '<input name="f" type="date" min="2027-01-01">',
      { type: 'string', format: 'date', description: 'As YYYY-MM-DD, from 2027-01-01' },
    ],
    ['<input name="f" type="time">', { type: 'string', description: 'As HH:MM' }],
    ['<input name="f" type="checkbox" checked>', { type: 'boolean', description: 'Default: true' }],
    [
      '<input name="f" type="hidden" value="0"><input name="f" type="checkbox" value="1">',
      { type: 'boolean' },
    ],
    [
      '<input name="f" type="checkbox" value="true"><input name="f" type="hidden" value="false">',
      { type: 'boolean' },
    ],
    ['<input name="f[]"><input name="f[]">', { type: 'array', items: { type: 'string' }, maxItems: 2 }],
    [
      '<input type="hidden" name="f[]"><label><input type="checkbox" name="f[]" value="1">Tea</label><label><input type="checkbox" name="f[]" value="2">Milk</label>',
      { type: 'array', items: { type: 'string', enum: ['1', '2'] }, description: 'Options: 1=Tea; 2=Milk' },
    ],
    [
      '<fieldset><legend>Size</legend><label><input type="radio" name="f" value="s">Small</label><input type="radio" name="f" value="x" disabled></fieldset>',
      { type: 'string', enum: ['s'], description: 'Size. Options: s=Small' },
    ],
    [
      '<select name="f"><option value="">Choose</option><optgroup label="A"><option value="1">One</option><option>Two</option></optgroup><optgroup disabled><option>Gone</option></optgroup></select>',
      { type: 'string', enum: ['1', 'Two'], description: 'Options: 1=One' },
    ],
    [
      '<select name="f"><option value="">Any</option><option selected>Red</option></select>',
      { type: 'string', enum: ['Any', 'Red'], description: 'Default: Red' },
    ],
    [
      '<select name="f" disabled><option>Pick a country first</option></select>',
      {
        type: 'string',
        description:
          'Its options depend on earlier answers; give a label. Applies only after certain other answers',
      },
    ],
    [
      '<select name="f" multiple><option>a</option><option>b</option></select>',
      { type: 'array', items: { type: 'string', enum: ['a', 'b'] } },
    ],
  ];
  for (const [html, expected] of controls) {
    it(`describes ${html}`, async () => expect(await propertiesOf(post(html))).to.eql({ f: expected }));
  }

  it('takes descriptions from labels, legends, hints and toolparamdescription', async () => {
    const properties = await propertiesOf(
      post(`
      <label for="a">Full name <span aria-hidden="true">*</span></label><div id="a-hint">As on your passport</div>
      <p id="a-error" class="govuk-error-message">Enter a name</p><input id="a" name="a" aria-describedby="a-hint a-error">
      <span id="bl">Town</span><input name="b" aria-labelledby="bl"><input name="c" placeholder="Postcode">
      <label>Ignored <input name="d" toolparamdescription="Order number"></label>
      <fieldset aria-describedby="h"><legend><h1>Start date</h1></legend><p id="h">For example, 27 3 2027</p>${input('Day:', 'e')}</fieldset>`),
    );
    expect(Object.values(properties).map(({ description }) => description)).to.eql([
      'Full name. As on your passport',
      'Town',
      'Postcode',
      'Order number',
      'Start date: Day. For example, 27 3 2027',
    ]);
  });

  it('reads the words beside controls that have no label', async () => {
    const properties = await propertiesOf(
      post(`<table><tr><td>Surname</td><td><input name="a"></td></tr></table><p>Town: <input name="b"><span class="helptext">Letters only</span></p>
      <p><input type="radio" name="c" value="1"> Small <input type="radio" name="c" value="2"> Large</p>`),
    );
    expect(Object.values(properties).map(({ description }) => description)).to.eql([
      'Surname',
      'Town. Letters only',
      'Options: 1=Small; 2=Large',
    ]);
  });

  it('reads labels that label nothing, and the headers of a table', async () => {
    const properties = await propertiesOf(
      post(`<div><label for="gone">Town</label><div><input name="a"></div></div>
      <div><label>Size</label><div><label><input type="radio" name="b" value="S">S</label><label><input type="radio" name="b" value="L">L</label></div></div>
      <table><tr><th>Product<th>Quantity<tr><td>Tea<td><input name="c"></table>`),
    );
    expect(Object.values(properties).map(({ description }) => description)).to.eql([
      'Town',
      'Size',
      'Tea: Quantity',
    ]);
  });

  it("gives the boxes of a bulk form their rows' labels, and takes those", async () => {
    const row = (id, title) =>
      `<tr><td><input type="checkbox" name="ids" value="${id}" aria-label="Select"><td>${id}<td><a href="/b">${title}</a>`;
    const site = await openForm(post(`<table>${row(1, 'Dune')}${row(2, 'Dawn')}</table>`));
    expect((await site.schema('t')).properties.ids.description).to.equal('Options: 1=Dune; 2=Dawn');
    expect(await bodyAfter(site, { ids: ['Dawn'] })).to.equal('ids=2');
  });

  it('labels the items of differing links and buttons by their own words', async () => {
    const row = (title) =>
      `<li><b>${title}</b> <a href="/r">Read</a> <button>Edit</button> <a href="/d">Delete</a> <button>Move</button></li>`;
    const itemsOf = async (rows) => {
      const site = await openSite(
        `<ul>${rows}</ul><webmcp-tool name="t" description="Test" click="li button"></webmcp-tool>`,
      );
      return (await site.schema('t')).properties.item.enum;
    };
    expect(await itemsOf(row('Dune'))).to.eql(['Edit', 'Move']);
    expect(await itemsOf(row('Dune') + row('Dawn'))).to.eql([
      'Edit: Dune',
      'Move: Dune',
      'Edit: Dawn',
      'Move: Dawn',
    ]);
  });

  it('knows more kinds of honeypot', async () => {
    const html =
      post(`<input name="real"><div aria-hidden="true"><input name="a" tabindex="-1"></div><div class="clear"><input name="b"></div>
      <div style="margin-left:-9999px"><input name="c"></div><div style="transform:translateX(-9999px)"><input name="d"></div><input name="e" class="sr-only">`);
    const head = '<style>.clear{opacity:0}.sr-only{position:absolute;clip:rect(0,0,0,0)}</style>';
    expect(await propertiesOf(html, { head })).to.have.all.keys('real');
  });

  it('requires only what has no default', async () => {
    const site = await openForm(
      post(`<input name="a" required><input name="b" required value="x"><input name="c" aria-required="true"><input name="d">
      <select name="e" required><option value="">Choose</option><option>1</option></select><input type="radio" name="f" value="1" required><input type="radio" name="f" value="2">`),
    );
    expect((await site.schema('t')).required).to.eql(['a', 'c', 'e', 'f']);
  });

  it('gives every name a distinct portable key, whatever their order', async () => {
    const names = [
      'user[email]',
      'user.email',
      'user_email',
      'ctl00$Main$Name',
      'имя',
      '名前',
      'user[имя]',
      'prénom',
      '1st',
      'x'.repeat(80),
      `${'x'.repeat(80)}y`,
      '__proto__',
    ];
    const keysOf = async (list) =>
      Object.keys(await propertiesOf(post(list.map((name) => `<input name="${name}">`).join(''))));
    const backwards = await keysOf(names.toReversed());
    const site = await openForm(post(names.map((name) => `<input name="${name}">`).join('')));
    const keys = Object.keys((await site.schema('t')).properties);
    expect(keys)
      .to.eql(backwards.toReversed())
      .and.include.members(['user_email', 'ctl00_Main_Name', 'prenom', '_1st']);
    expect(keys.filter((key) => /^[A-Za-z_]\w{0,63}$/.test(key))).to.have.length(names.length);
    const body = await bodyAfter(site, Object.fromEntries(keys.map((key, index) => [key, `v${index}`])));
    expect([...new URLSearchParams(body)]).to.eql(names.map((name, index) => [name, `v${index}`]));
  });

  it('leaves out what a person cannot use, and still submits it as the browser would', async () => {
    const site = await openForm(
      post(`<input name="real"><input type="hidden" name="csrf" value="t"><input name="off" value="1" disabled><input name="fixed" value="2" readonly>
      <fieldset disabled><input name="inner"></fieldset><div class="trap"><input name="h1"></div><input name="h2" style="opacity:0"><div class="away"><input name="h3"></div>
      <div class="clipped"><input name="h4"></div><p hidden><textarea name="h5"></textarea></p><input name="h6" tabindex="-1" style="width:0;height:0;border:0;padding:0">
      <div style="visibility:hidden"><input name="h7"></div><input type="checkbox" name="h8" style="display:none"><div class="trap"><label><input type="checkbox" name="h9">Fax</label></div>`),
      {
        head: '<style>.trap{display:none}.away{position:absolute;left:-5000px}.clipped{height:0;overflow:hidden}</style>',
      },
    );
    expect((await site.schema('t')).properties).to.have.all.keys('real');
    expect(await bodyAfter(site, { real: 'x' })).to.equal(
      'real=x&csrf=t&fixed=2&h1=&h2=&h3=&h4=&h5=&h6=&h7=',
    );
  });

  it('offers styled controls whose inputs are invisible', async () => {
    const properties = await propertiesOf(
      post(`<label><input type="checkbox" name="a" style="display:none"><span>Gift wrap</span></label>
      <input type="radio" id="b" name="b" value="1" style="position:absolute;opacity:0"><label for="b">One</label>
      <select name="c" style="display:none"><option>x</option></select><div class="select-widget">x</div><p><input type="checkbox" name="e" style="opacity:0"><span>Slider</span></p><details><summary>More</summary><input name="d"></details>`),
    );
    expect(properties).to.have.all.keys('a', 'b', 'c', 'd', 'e');
  });

  it('offers secrets only through include, and never what exclude names', async () => {
    const html = post(
      '<input name="user[name]"><input name="pw" type="password"><input name="n" autocomplete="cc-number"><input name="c" autocomplete="one-time-code"><input type="hidden" name="id" value="1">',
    );
    const plain = await openForm(html);
    expect((await plain.schema('t')).properties).to.have.all.keys('user_name');
    expect(await refusalOf(plain, { user_name: 'a', pw: 'guess', id: '2' })).to.have.all.keys('pw', 'id');
    const site = await openForm(html, { tool: 'autosubmit stay include=" PW, id " exclude="user[name]"' });
    expect((await site.schema('t')).properties).to.have.all.keys('pw', 'id');
    expect(await bodyAfter(site, { pw: 'sesame', id: 2 })).to.equal('user%5Bname%5D=&pw=sesame&n=&c=&id=2');
  });

  it('makes submit buttons that differ a required choice', async () => {
    const same = await openForm(
      '<form><input name="q"><button name="do" value="a">Publish</button><button name="do" value="b">Save</button></form>',
    );
    expect(await same.schema('t')).to.deep.nested.include({
      'properties.do.enum': ['a', 'b'],
      required: ['do'],
    });
    expect((await refusalOf(same, { q: 'x' })).do).to.contain('"b" (Save)');
    const named = await propertiesOf(
      '<form><input type="submit" name="_save" value="Save"><input type="submit" name="_continue" value="Save and continue"></form>',
    );
    expect(named.submit_button.enum).to.eql(['Save', 'Save and continue']);
    expect(
      await propertiesOf('<form><button>Save</button><input name="q"><button>Save</button></form>'),
    ).to.have.all.keys('q');
  });

  it('applies <webmcp-param> to the schema and to the check', async () => {
    const params = `<webmcp-param for="tool" name="qty" type="integer" min="1" max="9" description="How many" required></webmcp-param>
      <webmcp-param for="tool" name="size" options="s m" default="m"></webmcp-param>`;
    const site = await openForm(
      post(`<input name="qty">${select('Size', 'size', { s: 'S', m: 'M', l: 'L' })}`) + params,
      {
        tool: 'id="tool" autosubmit stay',
      },
    );
    expect(await site.schema('t')).to.deep.nested.include({
      'properties.qty': { type: 'integer', minimum: 1, maximum: 9, description: 'How many' },
      'properties.size.enum': ['s', 'm'],
      required: ['qty'],
    });
    expect(await refusalOf(site, { qty: 10 })).to.eql({
      qty: 'must be a number, at least 1, at most 9, in steps of 1',
    });
    expect(await refusalOf(site, { qty: 1, size: 'l' })).to.have.all.keys('size');
    expect(await bodyAfter(site, { qty: 2 })).to.equal('qty=2&size=m');
  });

  it('drops an enum that providers would refuse, and still takes a label', async () => {
    const site = await openForm(
      post(
        select(
          'Town',
          'town',
          Object.fromEntries(Array.from({ length: 1500 }, (_, i) => [`t${i}`, `Town ${i}`])),
        ),
      ),
    );
    expect((await site.schema('t')).properties.town).to.not.have.property('enum');
    expect(await bodyAfter(site, { town: 'town 1234' })).to.equal('town=t1234');
  });
});
