import { expect } from '@open-wc/testing';
import { inspect, objectOf } from '../../support/inspector.js';
import { until } from '../../support/site.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

/** Opens a tool with this schema. `sent` presses Run and gives the arguments that reached the tool. */
async function tryOut(inputSchema) {
  const received = [];
  const { site, panel } = await inspect('', {
    tools: [{ name: 'probe', inputSchema, execute: (input) => received.push(structuredClone(input)) }],
  });
  await panel.click('probe');
  const sent = async () => {
    expect(await panel.run()).to.include('Answer ok');
    return received.at(-1);
  };
  return { site, panel, received, sent };
}

describe("the inspector's tool list", () => {
  it('lists every tool live, whoever registered it, with its source, annotations and schema', async () => {
    const main =
      '<p id="p">Text</p><webmcp-tool name="read_it" label="Read it" description="Reads it" read="#p"></webmcp-tool>';
    const { site, panel } = await inspect(main, {
      tools: [
        {
          name: 'scripted',
          inputSchema: objectOf({ q: { type: 'string' } }),
          outputSchema: objectOf({ n: { type: 'number' } }),
        },
      ],
    });
    await site.document.modelContext.registerTool({
      name: 'hosted',
      description: 'On the host',
      execute: async () => 'hi',
    });
    await panel.shows('hosted document.modelContext On the host', 'tool');
    await panel.shows('scripted registerTool()', 'tool');
    await panel.click('read_it');
    await panel.shows(/read_it <webmcp-tool> Reads it Read it ?read-only ?untrusted content/, 'tool');
    await panel.click('scripted', 'Input schema');
    await panel.shows(/Input schema.*"q": \{ "type": "string".*Output schema.*"n"/, 'tool');
    site.$('webmcp-tool').remove();
    await until(() => panel.texts('tool').length === 2);
  });

  it('searches all of a long list, of which it draws only the start', async () => {
    const tools = Array.from({ length: 150 }, (_, index) => ({
      name: `tool_${index}`,
      description: index === 149 ? 'Finds a Needle' : 'Hay',
    }));
    const { panel } = await inspect('', { tools });
    await panel.click('Show more (110 left)');
    expect(panel.texts('tool')).to.have.length(80);
    await panel.fill({ 'Search tools': 'needle finds' });
    expect(panel.texts('tool')).to.deep.equal(['tool_149 registerTool() Finds a Needle']);
    await panel.fill({ 'Search tools': 'nothing' });
    await panel.shows('No tool matches');
  });

  it('marks the element of the picked tool, follows it, and lets go', async () => {
    const { site, panel } =
      await inspect(`<div style="height: 2000px"></div><form id="f" style="width: 200px"><input name="q"></form><div style="height: 2000px"></div>
      <webmcp-form-tool name="search" description="Search" for="#f"></webmcp-form-tool>`);
    await panel.click('search');
    const marker = await panel.part('marker');
    const isOnForm = () =>
      ['top', 'left', 'width'].every(
        (side) =>
          Math.abs(marker.getBoundingClientRect()[side] - site.$('#f').getBoundingClientRect()[side]) < 1,
      );
    await until(isOnForm);
    expect(marker.getBoundingClientRect().top).to.be.within(0, site.window.innerHeight);
    site.window.scrollBy(0, 100);
    await until(isOnForm);
    await panel.click('search');
    expect(panel.texts('marker')).to.have.length(0);
    site.window.scrollTo(0, 0);
    await panel.click('Dock to the bottom', 'search');
    expect(site.$('#f').getBoundingClientRect().bottom).to.be.within(
      0,
      (await panel.part('panel')).getBoundingClientRect().top,
    );
  });

  it('marks a <form toolname>, whether the browser or the polyfill made its tool', async () => {
    const { panel } = await inspect(
      '<form toolname="plain" tooldescription="Plain" style="width: 200px"><input name="q"></form>',
    );
    await panel.click('plain');
    expect((await panel.part('marker')).getBoundingClientRect().width).to.equal(200);
  });

  it('renders what a page, an agent or a server says as text', async () => {
    const attack = '<img src=x class=injected>';
    const inputSchema = objectOf({ [attack]: { enum: [attack], description: attack } });
    const execute = () => ({
      content: [
        { type: 'text', text: attack },
        { type: 'image', mimeType: 'text/html', data: attack },
      ],
    });
    const { panel } = await inspect('', {
      tools: [{ name: 'probe', title: attack, description: attack, inputSchema, execute }],
    });
    await panel.click('probe');
    expect(await panel.run()).to.include(attack);
    for (const clicks of [[], ['Calls', 'probe'], ['Why not']]) {
      await panel.click(...clicks);
      await panel.shows(attack);
      expect(panel.root.querySelectorAll('img')).to.have.length(0);
    }
  });
});

describe('trying a tool in the inspector', () => {
  it('sends typed values and leaves out the blank ones', async () => {
    const { panel, sent } = await tryOut(
      objectOf({
        title: { type: 'string' },
        blank: { type: 'string' },
        count: { type: 'integer' },
        ratio: { type: 'number' },
        urgent: { type: 'boolean' },
        untouched: { type: 'boolean' },
        size: { enum: [1, 2, 3] },
        address: objectOf({ city: { type: 'string' }, lines: { type: 'array', items: { type: 'string' } } }, [
          'lines',
        ]),
        list: { type: 'array', items: { type: 'string' } },
      }),
    );
    expect(await sent()).to.deep.equal({});
    await panel.fill({ title: ' Hello ', count: '0', ratio: '1.50', urgent: 'false', size: '2' });
    expect(await sent()).to.deep.equal({ title: ' Hello ', count: 0, ratio: 1.5, urgent: false, size: 2 });
  });

  it('builds nested objects and arrays', async () => {
    const { site, panel, sent } = await tryOut(
      objectOf(
        {
          customer: objectOf({ name: { type: 'string' }, address: objectOf({ city: { type: 'string' } }) }),
          lines: {
            type: 'array',
            items: objectOf({ sku: { type: 'string' }, quantity: { type: 'integer' } }),
          },
          extras: { type: 'array', items: { type: 'string', enum: ['wrap', 'card', 'bow'] } },
          none: { type: 'array', items: { type: 'number' } },
        },
        ['none'],
      ),
    );
    await panel.fill({ city: 'Oslo' });
    for (const sku of ['a', 'b', 'c']) {
      await panel.click('Add to lines');
      await site.type(sku);
    }
    await panel.click('Remove lines[1]', 'wrap', 'card', 'bow', 'card');
    await panel.fill({ quantity: '2' });
    expect(await sent()).to.deep.equal({
      customer: { address: { city: 'Oslo' } },
      lines: [{ sku: 'a', quantity: 2 }, { sku: 'c' }],
      extras: ['wrap', 'bow'],
      none: [],
    });
  });

  it('can choose null, however the schema allows it', async () => {
    const { panel, sent } = await tryOut(
      objectOf({
        listed: { type: ['string', 'null'] },
        union: { anyOf: [{ type: 'number' }, { type: 'null' }] },
        choice: { oneOf: [{ const: 'a' }, { const: 'b' }, { type: 'null' }] },
        blank: { type: ['string', 'null'] },
      }),
    );
    await panel.click('listed is null', 'union is null');
    await panel.fill({ choice: 'null' });
    expect(await sent()).to.deep.equal({ listed: null, union: null, choice: null });
  });

  it('follows references, also recursive ones, and takes JSON where it has no control', async () => {
    const node = objectOf({ label: { type: 'string' }, next: { $ref: '#/$defs/node' } });
    const { panel, sent } = await tryOut({
      ...objectOf({ tree: { $ref: '#/$defs/node' }, either: { type: ['string', 'number'] } }),
      $defs: { node },
    });
    await panel.fill({ label: 'root', either: '7' });
    expect(await sent()).to.deep.equal({ tree: { label: 'root' }, either: 7 });
  });

  it('stays small when references multiply', async () => {
    const level = (next) =>
      objectOf(Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`key${index}`, next])));
    const $defs = {
      a: level({ $ref: '#/$defs/b' }),
      b: level({ $ref: '#/$defs/c' }),
      c: level({ type: 'string' }),
    };
    const { panel } = await tryOut({ ...level({ $ref: '#/$defs/a' }), $defs });
    expect(panel.root.querySelectorAll('input, textarea').length).to.be.within(30, 1000);
  });

  it('refuses what it cannot read, says why, and keeps what was typed', async () => {
    const { panel, received } = await tryOut(objectOf({ count: { type: 'number' } }));
    await panel.fill({ count: '12abc' });
    await panel.click('Run');
    await panel.shows('Type a number');
    expect(panel.root.activeElement.value).to.equal('12abc');
    await panel.fill({ count: '9007199254740993' });
    await panel.click('Run');
    await panel.shows('cannot carry a number this long');
    await panel.fill({ count: '' });
    await panel.click('JSON');
    for (const [json, problem] of [
      ['{"count": ', 'not valid JSON'],
      ['[1]', 'must be a JSON object'],
    ]) {
      await panel.fill({ 'Arguments as JSON': json });
      await panel.click('Run', 'Form');
      await panel.shows(problem);
      expect(panel.root.activeElement.value).to.equal(json);
    }
    expect(received).to.deep.equal([]);
  });

  it('loses nothing between JSON and the form', async () => {
    const input = {
      text: '',
      lines: 'a\nb',
      list: [],
      unknown: { deep: [1] },
      count: 3,
      rows: [{}],
      maybe: null,
    };
    const { panel, sent } = await tryOut(
      objectOf({
        text: { type: 'string' },
        lines: { type: 'string' },
        list: { type: 'array', items: { type: 'string' } },
        count: { type: 'integer' },
        rows: { type: 'array', items: objectOf({ a: { type: 'string' } }) },
        maybe: { type: ['integer', 'null'] },
      }),
    );
    await panel.click('JSON');
    await panel.fill({ 'Arguments as JSON': JSON.stringify(input) });
    expect(await sent()).to.deep.equal(input);
    await panel.click('Form');
    await panel.fill({ count: '4' });
    expect(await sent()).to.deep.equal({ ...input, count: 4 });
  });

  it('runs on Enter, and keeps what was typed when the schema changes', async () => {
    const { site, panel } = await inspect(
      `<form id="f" action="/s"><input name="q"></form>
      <webmcp-form-tool name="search" description="Search" for="#f" autosubmit stay></webmcp-form-tool>`,
      { routes: { '/s': '<main>Two hits</main>' } },
    );
    await panel.click('search');
    await panel.fill({ q: 'kept' });
    site.$('#f').insertAdjacentHTML('beforeend', '<input name="more">');
    await panel.fill({ more: 'too' });
    await site.press('Enter');
    await panel.shows(/Answer ok.*HTTP 200.*Two hits/, 'result');
    expect(site.requests.map(({ query }) => query)).to.deep.equal([{ q: 'kept', more: 'too' }]);
  });

  it('shows text, data, images and errors as an agent gets them', async () => {
    const content = [
      { type: 'text', text: 'A chart' },
      { type: 'image', mimeType: 'image/png', data: PIXEL },
    ];
    const { panel } = await inspect('', {
      tools: [
        { name: 'chart', execute: () => ({ content, structuredContent: { total: 7 } }) },
        { name: 'broken', execute: () => Promise.reject(new Error('Out of ink')) },
        { name: 'strict', inputSchema: objectOf({ q: { type: 'string' } }, ['q']) },
      ],
    });
    await panel.click('chart');
    expect(await panel.run()).to.match(/Answer ok.*A chart.*"total": 7/);
    await until(() => panel.root.querySelector('img').naturalWidth === 1);
    await panel.click('broken');
    expect(await panel.run()).to.match(/Answer error.*Out of ink/);
    await panel.click('strict');
    expect(await panel.run()).to.match(/Answer error.*q: is required/);
  });

  it('cancels a call that waits for the person, and never starts a second meanwhile', async () => {
    const { site, panel } =
      await inspect(`<form id="f" method="post" action="/order"><input name="note"><button>Order</button></form>
      <webmcp-form-tool name="order" description="Order" for="#f"></webmcp-form-tool>`);
    await panel.click('order', 'Run');
    await panel.shows('Waiting for the person');
    await panel.click('Show panel', 'Run', 'Cancel');
    await panel.shows(/Answer cancelled.*Nothing was sent/, 'result');
    await panel.shows('Calls 1', 'tab');
    expect(site.posts).to.deep.equal([]);
  });

  it('mocks an answer for every caller, until the mock is removed', async () => {
    const { site, panel } = await inspect(
      '<p id="p">Real</p><webmcp-tool name="stock" description="Stock" read="#p"></webmcp-tool>',
    );
    await panel.click('stock', 'Mock the answer');
    await panel.fill({ 'Text or JSON': '{"status": "rejected", ' });
    await panel.click('Set mock');
    await panel.shows('not valid JSON');
    await panel.fill({ 'Text or JSON': '{"status": "rejected", "text": "Sold out"}' });
    await panel.click('Set mock');
    await panel.shows('stock mocked', 'tool');
    expect(await site.call('stock')).to.deep.equal({ status: 'rejected', text: 'Sold out' });
    expect(await panel.run()).to.match(/rejected mocked/);
    await panel.click('Remove mock');
    expect((await site.call('stock')).text).to.equal('Real');
  });
});
