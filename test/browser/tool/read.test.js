import { expect } from '@open-wc/testing';
import { openSite } from '../../support/site.js';

const reading = (html, attributes = 'read=" #it "') =>
  openSite(`${html}<webmcp-tool name="look" description="Reads" ${attributes}></webmcp-tool>`);
const rowsOf = async (html) => (await (await reading(html)).call('look')).data;

describe('<webmcp-tool read>', () => {
  it('returns the content as it is now, and is annotated as read-only and untrusted', async () => {
    const site = await reading(
      '<p>Outside</p><div id="it"><h2>Hours</h2><p>From <a href="/hours">nine</a></p><p hidden>no</p></div>',
    );
    expect((await site.tool('look')).annotations).to.include({
      readOnlyHint: true,
      untrustedContentHint: true,
    });
    site.$('h2').textContent = 'Opening hours';
    expect(await site.call('look')).to.deep.equal({
      status: 'ok',
      text: `## Opening hours\n\nFrom [nine](/hours)`,
    });
    expect(site.problems).to.deep.equal([]);
  });

  it('reads several matches once each, also inside shadow roots', async () => {
    const site = await reading(
      '<div><template shadowrootmode="open"><div class="a">One <p class="a">two</p></div><p class="a">three</p></template></div>',
      'read=".a"',
    );
    expect((await site.call('look')).text).to.equal('One\n\ntwo\n\nthree');
  });

  it('gives the values of fields, but no password or card number', async () => {
    const site = await reading(
      '<form id="it">Quantity <input value="2"> <input type="password" value="hunter2"> <input name="x" value="4242424242424242"></form>',
    );
    expect((await site.call('look')).text).to.equal('Quantity 2 [hidden] •••• 4242');
  });

  it('hides the value inside a custom control that is named as a secret', async () => {
    const site = await reading(
      '<x-field id="it" name="cvc"><template shadowrootmode="open"><input value="123"></template></x-field>',
    );
    expect((await site.call('look')).text).to.equal('[hidden]');
  });

  it('keeps the line breaks and indentation of a text area', async () => {
    const site = await reading('<textarea id="it">Dear Ada,\n\n  thank you.</textarea>');
    expect((await site.call('look')).text).to.equal('Dear Ada,\n\n  thank you.');
  });

  it('goes on in the content as it is now, if it changed between two parts', async () => {
    const site = await reading(`<p id="it">${'old '.repeat(50)}</p>`, 'read="#it" max-length="100"');
    await site.call('look');
    site.$('#it').textContent = 'new '.repeat(50);
    expect((await site.call('look', { offset: 100 })).text).to.equal('new '.repeat(25).trim());
  });

  it('says so when the content is hidden', async () => {
    const site = await reading('<div hidden><p id="it">no</p></div>');
    expect((await site.call('look')).text).to.equal(
      'That part of the page is empty or hidden at the moment.',
    );
  });

  it('pages long content without losing or repeating a character', async () => {
    const content = '茶🍵'.repeat(300);
    const site = await reading(`<p id="it">${content}</p>`, 'read="#it" max-length="101"');
    let whole = '';
    for (let offset = 0; offset !== undefined;) {
      const [part, note] = (await site.call('look', { offset })).text.split('\n\n');
      expect(part.isWellFormed() && part.length <= 101).to.equal(true);
      whole += part;
      offset = note && Number(/Call again with offset (\d+)/.exec(note)[1]);
    }
    expect(whole).to.equal(content);
    expect((await site.call('look', { offset: 5000 })).text).to.contain('has 900 characters');
    expect((await site.call('look', { offset: -1 })).fields[0].name).to.equal('offset');
  });

  describe('a table', () => {
    it('comes as Markdown and as rows of plain text', async () => {
      const site = await reading(`<table id="it"><caption>Stock</caption><tr><th>Tea<th>Price<th hidden>Cost
        <tr><td><a href="/s">Sencha</a><td>4 | 5<td hidden>no<tr hidden><td>no<td>no<tr><td>Assam<br>loose<td></table>`);
      const { text, data } = await site.call('look');
      expect(text).to.equal(
        `Stock\n| Tea | Price |\n| --- | --- |\n| [Sencha](/s) | 4 \\| 5 |\n| Assam loose |  |`,
      );
      expect(data).to.deep.equal([
        { Tea: 'Sencha', Price: '4 | 5' },
        { Tea: 'Assam loose', Price: '' },
      ]);
    });

    it('resolves row and column spans, and joins stacked headers', async () => {
      const rows =
        await rowsOf(`<table id="it"><thead><tr><th rowspan="2">Tea<th colspan="2">Price<tr><th>Cup<th>Pot</thead>
        <tbody><tr><th rowspan="0">Sencha<td>3<td>5<tr><td colspan="99">Sold out<tbody><tr><td>Assam<td>2<td>4</table>`);
      expect(rows).to.deep.equal([
        { Tea: 'Sencha', 'Price / Cup': '3', 'Price / Pot': '5' },
        { Tea: 'Sencha', 'Price / Cup': 'Sold out', 'Price / Pot': 'Sold out' },
        { Tea: 'Assam', 'Price / Cup': '2', 'Price / Pot': '4' },
      ]);
    });

    it('gives missing, repeated and dangerous headers a key each', async () => {
      const [row] = await rowsOf(
        '<table id="it"><tr><td><th>A<th>A<th>__proto__<tr><td>1<td>2<td>3<td>4</table>',
      );
      expect(Object.entries(row)).to.deep.equal([
        ['column 1', '1'],
        ['A', '2'],
        ['A 2', '3'],
        ['__proto__', '4'],
      ]);
    });

    it('finds the column names under a title, in a bold first row, and in an ARIA grid', async () => {
      const expected = [{ Tea: 'Assam', Price: '2' }];
      expect(
        await rowsOf(
          '<table id="it"><tr><th colspan="2">Menu<tr><th>Tea<th>Price<tr><td>Assam<td>2<tr><td><td></table>',
        ),
      ).to.deep.equal(expected);
      expect(
        await rowsOf(
          '<figure id="it"><table><tr><td><strong>Tea</strong><td><b>Price</b><tr><td>Assam<td>2</table></figure>',
        ),
      ).to.deep.equal(expected);
      const row = (role, ...cells) =>
        `<div role="row">${cells.map((cell) => `<span role="${role}">${cell}</span>`).join('')}</div>`;
      expect(
        await rowsOf(
          `<div id="it" role="grid">${row('columnheader', 'Tea', 'Price')}${row('gridcell', 'Assam', 2)}</div>`,
        ),
      ).to.deep.equal(expected);
    });

    it('keeps the first row of a table that has no column names', async () => {
      expect(
        await rowsOf('<table id="it"><tr><th>Weight<td>2 kg<tr><th>Colour<td>Red</table>'),
      ).to.deep.equal([
        { 'column 1': 'Weight', 'column 2': '2 kg' },
        { 'column 1': 'Colour', 'column 2': 'Red' },
      ]);
    });

    it('reads a cell that shows only an icon by its words for screen readers', async () => {
      const rows = await rowsOf(
        '<table id="it"><tr><th>In stock<tr><td><svg aria-hidden="true"></svg><span style="position:absolute;left:-9999px">Yes</span></table>',
      );
      expect(rows).to.deep.equal([{ 'In stock': 'Yes' }]);
    });

    it('pages its rows along with its text, and holds both to max-length', async () => {
      const rows = Array.from({ length: 200 }, (_, n) => `<tr><td>${n % 7}`).join('');
      const site = await reading(
        `<table id="it"><tr><th>Number${rows}</table>`,
        'read="#it" max-length="500"',
      );
      const seen = [];
      for (let offset = 0; offset >= 0;) {
        const { text, data } = await site.call('look', { offset });
        expect(JSON.stringify(data).length).to.be.at.most(500);
        expect(data).to.have.length(text.match(/^\| \d/gm).length);
        seen.push(...data.map((row) => Number(row.Number)));
        offset = Number(/offset (\d+)/.exec(text)?.[1]);
      }
      expect(seen).to.deep.equal(Array.from({ length: 200 }, (_, n) => n % 7));
    });

    it('leaves a row that is longer than max-length to the text', async () => {
      const site = await reading(
        `<table id="it"><tr><th>Note<tr><td>${'long '.repeat(5000)}</table>`,
        'read="#it" max-length="500"',
      );
      const { text, data } = await site.call('look');
      expect(data).to.deep.equal([]);
      expect(text).to.contain('long long').and.contain('too long for data');
    });
  });
});
