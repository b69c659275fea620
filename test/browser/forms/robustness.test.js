import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { bodyAfter, input, openForm, post, startWaiting } from '../../support/forms.js';
import { failingOnce } from '../../support/script-tools.js';
import { openSite, until } from '../../support/site.js';

const form = post(input('Note', 'note'));

describe('code that is loaded on demand', () => {
  it('sends nothing if the form engine fails to load, and works at the next call', async () => {
    const site = await openForm(form, failingOnce('perform'));
    expect(await site.call('t', { note: 'hi' }))
      .to.include({ status: 'cancelled' })
      .and.property('text')
      .that.matches(/failed to load/);
    expect(await bodyAfter(site, { note: 'hi' })).to.equal('note=hi');
  });

  const markup = {
    items: `<webmcp-form-tool name="t" description="Test" for="form"></webmcp-form-tool><form action="/a"></form><form action="/b"></form>`,
    'param-lookup': `<webmcp-form-tool id="tool" name="t" description="Test">${form}</webmcp-form-tool><div><webmcp-param for="tool" name="note" required></webmcp-param></div>`,
    'action-spec': '<webmcp-tool name="t" description="Test" src="/books/{id}"></webmcp-tool>',
  };
  for (const [chunk, html] of Object.entries(markup)) {
    it(`is waited for by the first listing: ${chunk}`, async () => {
      const site = await openSite('');
      site.$('main').innerHTML = html;
      expect((await site.tools()).map(({ name, inputSchema }) => [name, inputSchema.required.length])).to.eql(
        [['t', 1]],
      );
    });

    it(`is reported once if it fails, and tried again when an agent asks: ${chunk}`, async () => {
      const site = await openSite(html, failingOnce(chunk));
      expect((await site.schema('t')).required).to.have.length(1);
      expect(site.problems.filter((problem) => problem.includes('load-failed'))).to.have.length(1);
    });
  }
});

describe('a form tool under strain', () => {
  it('lets a second call wait until the person has dealt with the first', async () => {
    const site = await openForm(post(input('A', 'a') + input('B', 'b')), { tool: 'stay' });
    const first = await startWaiting(site, { a: '1' });
    const second = site.call('t', { b: '2' });
    await until(() => site.window.navigator.modelContextTesting.getToolCalls().length === 2);
    expect(site.$('[name=b]').value).to.equal('');
    await site.click(first.notice.querySelector('button'));
    await until(() => site.$('[name=b][data-webmcp-filled]'));
    await site.click('#go');
    expect([(await first.outcome).status, (await second).status, site.posts.map(({ body }) => body)]).to.eql([
      'cancelled',
      'ok',
      ['a=&b=2'],
    ]);
  });

  it('gives a tool or a coded warning for any attributes, names and labels', async () => {
    const site = await openSite('');
    const text = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 12 }),
      fc.constantFrom(
        '',
        ' ',
        'form',
        '#f',
        '*',
        'false',
        '__proto__',
        'parentNode',
        'a[',
        '1e999',
        '(',
        '\ud800',
      ),
    );
    const attributes = (...names) => fc.dictionary(fc.constantFrom(...names), text, { maxKeys: 3 });
    const controls = fc.array(
      fc.tuple(
        fc.constantFrom('text', 'number', 'checkbox', 'radio', 'date', 'submit', 'file'),
        attributes(
          'name',
          'id',
          'value',
          'min',
          'step',
          'pattern',
          'maxlength',
          'aria-label',
          'aria-describedby',
        ),
      ),
      { maxLength: 5 },
    );
    const create = (tag, values) =>
      Object.entries(values).reduce(
        (element, pair) => (element.setAttribute(...pair), element),
        site.document.createElement(tag),
      );
    await fc.assert(
      fc.asyncProperty(
        attributes('for', 'include', 'exclude', 'result', 'error', 'timeout', 'max-length', 'item-label'),
        controls,
        async (own, fields) => {
          const tool = create('webmcp-form-tool', { name: 't', description: 'Test', ...own });
          tool
            .appendChild(create('form', { id: 'f' }))
            .append(...fields.map(([type, values]) => create('input', { type, ...values })));
          site.$('main').replaceChildren(tool);
          for (const { inputSchema } of await site.tools()) {
            expect(
              Object.keys(inputSchema.properties).filter((key) => !/^[A-Za-z_]\w{0,63}$/.test(key)),
            ).to.eql([]);
          }
          expect(
            site.problems.filter(
              (problem) =>
                !/^\[webmcp-elements\] (bad-selector|bad-number|unknown-field|no-target):/.test(problem),
            ),
          ).to.eql([]);
        },
      ),
      { seed: 8, numRuns: 300 },
    );
    expect(site.problems).to.not.eql([]);
  });
});
