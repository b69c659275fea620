import { expect } from '@open-wc/testing';
import { openSite, until } from '../../support/site.js';

const open = '<webmcp-tool id="t" name="it" description="A tool">';
const keysOf = async (site) => Object.keys((await site.schema('it')).properties);

describe('<webmcp-param>', () => {
  it('declares a schema from attributes as people type them', async () => {
    const site = await openSite(`${open}
      <webmcp-param name=" size " options=" small ,extra large, " required description="Cup size"></webmcp-param>
      <webmcp-param name="sort" options=" new  old " required="false"></webmcp-param>
      <webmcp-param name="city" options="Paris, TX | Paris, FR"></webmcp-param>
      <webmcp-param name="count" type=" Integer " min="0" max="9" default="2" required></webmcp-param>
      <webmcp-param name="stars" type="NUMBER" options="1 2.5"></webmcp-param>
      <webmcp-param name="code" type="text" min="2" pattern="a|b+"></webmcp-param>
      <webmcp-param name="gift" type="bool" default="False"></webmcp-param>
      <webmcp-param name="tags" type="array" options="a,b" max="1"></webmcp-param></webmcp-tool>`);
    expect(await site.schema('it')).to.deep.equal({
      type: 'object',
      required: ['size'],
      properties: {
        size: { type: 'string', description: 'Cup size', enum: ['small', 'extra large'] },
        sort: { type: 'string', enum: ['new', 'old'] },
        city: { type: 'string', enum: ['Paris, TX', 'Paris, FR'] },
        count: { type: 'integer', minimum: 0, maximum: 9, default: 2 },
        stars: { type: 'number', enum: [1, 2.5] },
        code: { type: 'string', minLength: 2, pattern: '^(?:a|b+)$' },
        gift: { type: 'boolean', default: false },
        tags: { type: 'array', items: { type: 'string', enum: ['a', 'b'] }, maxItems: 1 },
      },
    });
  });

  it('splits options at semicolons, and at the commas of other scripts', async () => {
    const lists = ['S; M; extra large', 'S、M、extra large', 'S，M，extra large', 'S، M، extra large'];
    const params = lists.map(
      (list, index) => `<webmcp-param name="p${index}" options="${list}"></webmcp-param>`,
    );
    const site = await openSite(`${open}${params.join('')}</webmcp-tool>`);
    const enums = Object.values((await site.schema('it')).properties).map((schema) => schema.enum);
    expect(enums).to.deep.equal(lists.map(() => ['S', 'M', 'extra large']));
  });

  const placements = {
    'written self-closing': `${open}<webmcp-param name="a" /><webmcp-param name="b" /></webmcp-tool>`,
    'wrapped in paragraphs': `${open}<p><webmcp-param name="a"></webmcp-param></p><p><webmcp-param name="b"></webmcp-param></p></webmcp-tool>`,
    'pushed out by paragraphs': `<p>${open}</p><p><webmcp-param name="a"></webmcp-param></p><p><webmcp-param name="b"></webmcp-param></webmcp-tool></p>`,
    'elsewhere, with for': `<webmcp-param name="a" for="t"></webmcp-param>${open}</webmcp-tool><div><webmcp-param name="b" for=" #t "></webmcp-param></div>`,
  };
  for (const [title, html] of Object.entries(placements)) {
    it(`finds its tool when ${title}`, async () => {
      expect(await keysOf(await openSite(html))).to.deep.equal(['a', 'b']);
    });
  }

  it('is followed as it comes, changes and goes', async () => {
    const site = await openSite(`${open}</webmcp-tool>`);
    const hasKeys = (keys) => until(async () => (await keysOf(site)).join() === keys);
    await hasKeys('');
    site.$('main').insertAdjacentHTML('afterbegin', '<webmcp-param name="a" for="t"></webmcp-param>');
    await hasKeys('a');
    site.$('webmcp-param').setAttribute('name', 'b');
    await hasKeys('b');
    site.$('webmcp-param').remove();
    await hasKeys('');
  });

  it('adds to input-schema', async () => {
    const schema = '{"properties": {"n": {"type": "number"}}, "required": ["n"]}';
    const site = await openSite(
      `<webmcp-tool name="it" description="A tool" src="/a/{n}" input-schema='${schema}'><webmcp-param name="n" min="1"></webmcp-param></webmcp-tool>`,
    );
    expect(await site.schema('it')).to.deep.equal({
      type: 'object',
      properties: { n: { type: 'number', minimum: 1 } },
      required: ['n'],
    });
  });
});

describe('a mistake in <webmcp-tool>', () => {
  const tool = (attributes, inside = '') =>
    `<webmcp-tool name="bad" description="A tool" ${attributes}>${inside}</webmcp-tool>`;
  const mistakes = [
    ['two-actions', tool('read="p" click="p"')],
    ['bad-selector', tool('read="p["')],
    ['no-target', tool('click="#none"')],
    ['bad-src', tool('src=""')],
    ['bad-src', tool('src="https://{host}/a"')],
    ['bad-src', tool('src="https://example.com{path}"')],
    ['bad-src', tool('src="javascript:go()"')],
    ['bad-src', tool('src="/a/{{ id }}"')],
    ['bad-method', tool('src="/a" method="FETCH"')],
    ['bad-enctype', tool('src="/a" enctype="text/plain"')],
    ['bad-headers', tool('src="/a" headers="no colon"')],
    ['bad-json', tool('input-schema="{type: object}"')],
    ['bad-schema', tool(`input-schema='{"type": "array"}'`)],
    ['bad-schema', tool(`input-schema='{"properties": {"a": null}, "required": 1}'`)],
    ['bad-param', tool('', '<webmcp-param name="a" type="colour"></webmcp-param>')],
    ['bad-param', tool('', '<webmcp-param name="a" type="number" options="1, two"></webmcp-param>')],
    ['bad-param', tool('', '<webmcp-param name="a" pattern="("></webmcp-param>')],
    ['stray-param', '<webmcp-param name="a" for="nobody"></webmcp-param>'],
    ['name-taken', '<webmcp-tool name="good" description="A tool" src="/other"></webmcp-tool>'],
  ];
  for (const [code, html] of mistakes) {
    it(`gives one ${code} warning and affects no other tool: ${html.replace(/<\/?webmcp-tool|name="bad" description="A tool"/g, '')}`, async () => {
      const site = await openSite(
        `<p>Text</p><webmcp-tool name="good" description="A tool" read="p"></webmcp-tool>${html}`,
      );
      await until(() => site.problems.length);
      expect((await site.call('good')).text).to.equal('Text');
      expect((await site.tools()).map(({ name }) => name)).to.deep.equal(['good']);
      expect(site.problems).to.have.length(1);
      expect(site.problems[0]).to.contain(` ${code}: `);
    });
  }
});
