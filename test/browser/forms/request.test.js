import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { bodyAfter, openForm } from '../../support/forms.js';
import { layout, library, until } from '../../support/site.js';

const escape = (text) => text.replace(/[^\w ]/gu, (character) => `&#${character.codePointAt(0)};`);

/** What the server saw, without the random boundary of a multipart body. */
function seen({ method, url, headers, body }) {
  const [type, boundary] = (headers['content-type'] ?? '').split(/; ?boundary=/);
  return {
    method,
    url,
    type,
    body: boundary ? body.replaceAll(boundary, '') : body,
    origin: headers.origin,
    referer: headers.referer,
  };
}

/** Sends the form twice: by the tool, and by the browser after `byHand` has set the same values. */
async function expectSameRequest(html, args, byHand, { charset, button = '#go' } = {}) {
  const tool = '<webmcp-form-tool name="t" description="Test" for="form" autosubmit stay></webmcp-form-tool>';
  const page = charset && {
    headers: { 'content-type': `text/html; charset=${charset}` },
    body: layout(html + tool, library),
  };
  const site = await openForm(html, {
    page,
    routes: { '/submit': { status: 204 }, '/other': { status: 204 } },
  });
  const outcome = await site.call('t', args);
  expect(outcome.status, outcome.text).to.equal('ok');
  byHand(site.$('form'), site);
  site.$(button).click();
  await until(() => site.requests.length === 2);
  expect(seen(site.requests[0])).to.eql(seen(site.requests[1]));
}

const setText = (value) => (form) => (form.querySelector('textarea').value = value);

describe('the request equals that of the browser', () => {
  const text = 'a b&c=d+é€ж日本😀"%\n2\r\n3';
  const kinds = [
    'method="get"',
    'method="POST"',
    'method="post" enctype="multipart/form-data"',
    'method="post" enctype="text/plain"',
  ];
  for (const kind of kinds) {
    for (const [charset, accept] of [
      ['utf-8', ''],
      ['windows-1252', ''],
      ['shift_jis', ''],
      ['utf-8', 'ISO-8859-1'],
      ['windows-1251', 'nonsense utf-8'],
    ]) {
      it(`for ${kind} on a ${charset} page that accepts "${accept}"`, () =>
        expectSameRequest(
          `<form action="/submit?old=1#top" ${kind} accept-charset="${accept}"><textarea name="t"></textarea><input type="file" name="none"><button id="go" name="b" value="1">Go</button></form>`,
          { t: text },
          setText(text),
          { charset },
        ));
    }
  }

  it('for a submitter with its own action and encoding', () =>
    expectSameRequest(
      '<form method="post" action="/submit"><textarea name="t"></textarea><button>Search</button><button id="go" formaction="/other" formenctype="text/plain">Save</button></form>',
      { t: 'x', submit_button: 'Save' },
      setText('x'),
    ));

  it('for a submitter with its own method', () =>
    expectSameRequest(
      '<form action="/submit"><textarea name="t"></textarea><button id="go" formmethod="POST">Save</button></form>',
      { t: 'x' },
      setText('x'),
    ));

  it('for fields that belong by form=, or do not', () =>
    expectSameRequest(
      '<input name="before" form="f"><form id="f" method="post" action="/submit"><input name="foreign" form="none" value="1"><textarea name="t" dirname="t.dir"></textarea></form><button id="go" form="f" name="b">Go</button>',
      { before: 'y', t: 'x' },
      (form) => {
        form.before.value = 'y';
        form.t.value = 'x';
      },
    ));

  it('for fields that shadow members of the form', () => {
    const names = [
      'action',
      'method',
      'submit',
      'elements',
      'id',
      'name',
      'target',
      'enctype',
      'length',
      'requestSubmit',
      'reset',
      'children',
      'style',
      'hidden',
      'title',
    ];
    return expectSameRequest(
      `<form method="post" action="/submit">${names.map((name) => `<input name="${name}" value="v">`).join('')}<textarea name="t"></textarea><button id="go">Go</button></form>`,
      { t: 'x' },
      setText('x'),
    );
  });

  it('for a form with no fields, and for an image button', async () => {
    await expectSameRequest('<form action="/submit"><button id="go">Go</button></form>', {}, () => {});
    const site = await openForm(
      '<form method="post" action="/submit"><input type="image" name="map" alt="Go"></form>',
    );
    expect(await bodyAfter(site, {})).to.match(/^map\.x=\d+&map\.y=\d+$/);
  });

  it("with what the page's click, submit and formdata listeners add", async () => {
    const app = `const form = document.forms[0]; let count = 0;
      go.onclick = () => (form.a.value = 'click'); addEventListener('submit', () => (form.b.value = 'submit')); form.onformdata = ({ formData }) => formData.append('c', ++count);`;
    const site = await openForm(
      '<form method="post" action="/submit"><input type="hidden" name="a"><input type="hidden" name="b"><button id="go">Go</button></form>',
      { app },
    );
    expect(await bodyAfter(site, {})).to.equal('a=click&b=submit&c=1');
  });

  it('for generated forms and values', async function () {
    this.timeout(120_000);
    const words = fc.string({ unit: fc.constantFrom(...'ab &=+%"\'<>\\é€ж日😀[].'), maxLength: 8 });
    const option = (index, label) => `<option value="${escape(`${index}${label}`)}">Option ${index}</option>`;
    const picks = fc.tuple(fc.boolean(), fc.boolean(), fc.boolean());
    const field = fc.oneof(
      words.map((value) => ({
        html: (name) => `<input ${name} value="old">`,
        value,
        set: ([control]) => (control.value = value),
      })),
      fc.array(words, { maxLength: 3 }).map((lines) => ({
        html: (name) => `<textarea ${name}></textarea>`,
        value: lines.join('\n'),
        set: ([control]) => (control.value = lines.join('\n')),
      })),
      fc.integer().map((cents) => ({
        html: (name) => `<input type="number" step="0.01" ${name}>`,
        value: cents / 100,
        set: ([control]) => (control.value = String(cents / 100)),
      })),
      picks.map(([value, checked, twinFirst]) => ({
        html(name) {
          const [box, twin] = [
            `<input type="checkbox" ${name} value="1" ${checked ? 'checked' : ''}>`,
            `<input type="hidden" ${name} value="0">`,
          ];
          return twinFirst ? twin + box : box + twin;
        },
        value,
        set: (controls) => (controls.find(({ type }) => type === 'checkbox').checked = value),
      })),
      picks.map((ticks) => ({
        html: (name) =>
          ticks
            .map(
              (_, i) =>
                `<label><input type="checkbox" ${name} value="${i}" ${i ? '' : 'checked'}>Box ${i}</label>`,
            )
            .join(''),
        value: ticks.flatMap((tick, i) => (tick ? `Box ${i}` : [])),
        set: (controls) => controls.forEach((control, i) => (control.checked = ticks[i])),
      })),
      fc.nat(2).map((chosen) => ({
        html: (name) => [0, 1, 2].map((i) => `<input type="radio" ${name} value="r${i}">`).join(''),
        value: `r${chosen}`,
        set: (controls) => (controls[chosen].checked = true),
      })),
      fc.tuple(words, fc.nat(2)).map(([label, chosen]) => ({
        html: (name) => `<select ${name}>${[0, 1, 2].map((i) => option(i, label)).join('')}</select>`,
        value: `Option ${chosen}`,
        set: ([control]) => (control.selectedIndex = chosen),
      })),
      fc.tuple(words, words).map((value) => ({
        html: (name) => `<input ${name}><input ${name}>`,
        value,
        set: (controls) => controls.forEach((control, i) => (control.value = value[i])),
      })),
      fc
        .tuple(words, fc.constantFrom('type="hidden"', 'disabled', 'readonly', 'hidden'))
        .map(([value, how]) => ({
          html: (name) => `<input ${how} ${name} value="${escape(value)}">`,
          value: null,
          set() {},
        })),
    );
    const forms = fc.record({
      kind: fc.constantFrom(...kinds),
      charset: fc.constantFrom('utf-8', 'utf-8', 'windows-1252', 'euc-kr'),
      fields: fc.array(fc.tuple(words, field), { minLength: 1, maxLength: 6 }),
    });
    await fc.assert(
      fc.asyncProperty(forms, ({ kind, charset, fields }) => {
        const nameOf = (index) => `${fields[index][0]}${index}`;
        const html = fields
          .map(([, { html }], i) => `<div id="d${i}">${html(`name="${escape(nameOf(i))}"`)}</div>`)
          .join('');
        const byHand = (form) =>
          fields.forEach(([, { set }], i) => set([...form.querySelectorAll(`#d${i} [name]`)]));
        return expectSameRequest(
          `<form action="/submit" ${kind}>${html}<button id="go">Go</button></form>`,
          Object.fromEntries(fields.map(([, { value }], i) => [nameOf(i), value])),
          byHand,
          { charset },
        );
      }),
      { seed: 2027, numRuns: 40, endOnFailure: true },
    );
  });
});
