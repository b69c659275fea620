import { expect } from '@open-wc/testing';
import { bodyAfter, input, openForm, post, refusalOf, select } from '../../support/forms.js';
import { json } from '../../support/site.js';

const rewriting = (code) => post(`<input name="f" onblur="value = ${code}">`);

describe('reading a field back', () => {
  const changes = [
    ['123456', 'value.slice(0, 3)', '"123"'],
    ['55.55', "value.replace(/\\D/g, '')", '"5555"'],
    ['1234', "'12.34'", '"12.34"'],
    ['-5', "value.replace('-', '')", '"5"'],
    ["O'Brien", "value.replace(/\\W/g, '')", '"OBrien"'],
    ['a.b@example.test', "value.replace('a.', 'a')", '"ab@example.test"'],
    ['01234', 'Number(value)', '"1234"'],
  ];
  for (const [given, code, made] of changes) {
    it(`refuses ${given} where the page makes it ${made}`, async () => {
      expect((await refusalOf(await openForm(rewriting(code)), { f: given })).f).to.contain(made);
    });
  }

  it('refuses a date that a mask turns into another', async () => {
    expect(await refusalOf(await openForm(rewriting("'01/01/2027'")), { f: '2027-09-28' })).to.have.all.keys(
      'f',
    );
  });

  it('takes other notations of the same values', async () => {
    const notations = [
      ['1234.5', '1.234,50 €'],
      ['2027-09-28', '28 September 2027'],
      ['15:30', '3:30 PM'],
      ['de89370400440532013000', 'DE89 3704 0044 0532 0130 00'],
      ['020 7946 0018', '+44 20 7946 0018'],
      ['example.test/a', 'https://example.test/a'],
    ];
    const site = await openForm(
      post(notations.map(([, made], i) => `<input name="f${i}" onblur="value = '${made}'">`).join('')),
    );
    await bodyAfter(site, Object.fromEntries(notations.map(([given], i) => [`f${i}`, given])));
  });
});

describe('the last check', () => {
  const fields =
    input('Code', 'code') +
    select('Size', 'size', { s: 'Small', l: 'Large' }) +
    input('Gift', 'gift', 'type="checkbox"');
  const args = { code: '123456', size: 'Large', gift: true };
  const listeners = {
    code: `form.onsubmit = () => void (form.code.value = form.code.value.slice(0, 3));`,
    size: `form.onformdata = ({ formData }) => formData.set('size', 's');`,
    gift: `form.onformdata = ({ formData }) => formData.delete('gift');`,
  };
  for (const [key, listener] of Object.entries(listeners)) {
    it(`stops a submit whose listener changes ${key}`, async () => {
      const site = await openForm(post(fields), {
        app: `const [form] = document.forms; ${listener}`,
        tool: 'autosubmit',
      });
      expect(await refusalOf(site, args)).to.have.all.keys(key);
    });
  }

  it('refuses where an editor that it does not know writes its old text over an included field', async () => {
    const app = `document.forms[0].onsubmit = ({ target }) => void (target.body.value = 'Old text');`;
    const site = await openForm(post('<canvas></canvas><textarea name="body" hidden></textarea>'), {
      app,
      tool: 'autosubmit include="body"',
    });
    expect((await refusalOf(site, { body: 'New text' })).body).to.contain('"Old text"');
  });

  const byScript = (payload) => ({
    app: `const [form] = document.forms; form.onsubmit = (event) => { event.preventDefault(); fetch('/submit', { method: 'POST', body: JSON.stringify(${payload}) }); };`,
    routes: { '/submit': json({ success: true }) },
  });

  it('is not ok where a script has sent a cut value', async () => {
    const site = await openForm(post(fields), byScript('{ order: { code: form.code.value.slice(0, 3) } }'));
    const outcome = await site.call('t', args);
    expect(outcome.status).to.equal('sent');
    expect(outcome.text).to.contain('"123"');
  });

  it('lets a script rename and convert', async () => {
    const site = await openForm(
      post(fields + input('Price', 'price')),
      byScript('{ voucher: form.code.value, size: 2, gift: 1, price: form.price.value * 100 }'),
    );
    await bodyAfter(site, { ...args, price: 12.5 });
  });
});
