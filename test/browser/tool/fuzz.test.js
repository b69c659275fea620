import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { openReader } from '../../support/reader.js';
import { json, openSite } from '../../support/site.js';

const runs = (numRuns) => ({ seed: 5, numRuns });
const madeOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(''));
const urlPieces = [
  '.',
  '..',
  '/',
  '\\',
  '?',
  '#',
  '&',
  '=',
  '@',
  ':',
  ';',
  '%',
  '%2e',
  '%2f',
  '\r\n',
  '\t',
  ' ',
  '\0',
  '\ud800',
  'é',
  'a',
  '{b}',
  '$&',
];

describe('fuzzing', () => {
  it('a value arrives whole in its own place of the URL, or nothing is sent', async () => {
    const site = await openSite(
      '<webmcp-tool name="api" description="Calls" src="/api/{a}/{b}{c}/end?fixed=1&q={q}"></webmcp-tool>',
    );
    const value = madeOf(...urlPieces);
    let sent = 0;
    await fc.assert(
      fc.asyncProperty(fc.record({ a: value, b: value, c: value, q: value }), async (input) => {
        const { status } = await site.call('api', { ...input });
        const requests = site.requests.splice(0);
        if (status === 'invalid') return void expect(requests).to.deep.equal([]);
        sent++;
        const { a, b, c, q } = Object.fromEntries(
          Object.entries(input).map(([key, text]) => [key, text.toWellFormed()]),
        );
        const steps = requests[0].path.split('/').map(decodeURIComponent);
        expect([requests.length, steps, requests[0].query]).to.deep.equal([
          1,
          ['', 'api', a, b + c, 'end'],
          { fixed: '1', q },
        ]);
        expect(steps.join('/').split(/[/\\]/)).not.to.include('..');
      }),
      runs(150),
    );
    expect(sent).to.be.above(30);
  });

  it('no template that registers lets a value choose the origin', async () => {
    const site = await openSite('');
    const origins = [];
    // Stands in for the network, since a template may name any host.
    site.window.fetch = async ({ url }) => (
      origins.push(new URL(url).origin),
      new site.window.Response('{}', json({}))
    );
    let compared = 0;
    let count = 0;
    await fc.assert(
      fc.asyncProperty(
        madeOf('{a}', '{a}', '/', '//', '\\', 'http:', 'h', '.', ':', '@', '?', ' '),
        madeOf('/', '\\', ':', '@', '.', '8', 'x'),
        async (src, a) => {
          const name = `t${++count}`;
          const tool = Object.assign(site.document.createElement('webmcp-tool'), {
            name,
            description: 'Calls',
            src,
          });
          site.$('main').replaceChildren(tool);
          await new Promise((resolve) => setTimeout(resolve));
          if (!src.includes('{a}') || !(await site.tools()).some((listed) => listed.name === name)) return;
          origins.length = 0;
          for (const input of [{ a: 'plain' }, { a }]) await site.call(name, input);
          compared += Number(origins.length === 2);
          expect(new Set(origins).size).to.be.at.most(1);
        },
      ),
      runs(200),
    );
    expect(compared).to.be.above(10);
  });

  it('any attributes give a tool that MCP clients can list, or a warning with a code', async () => {
    const site = await openSite('<p>Text</p><div></div>', { mcp: true });
    const client = await site.mcp();
    const text = madeOf(
      'p',
      '/a',
      '{a}',
      '{',
      '}',
      '[',
      '"',
      '“',
      ':',
      ',',
      ' ',
      '\n',
      '1',
      '-',
      'POST',
      'null',
      '{}',
      'integer',
      'array',
      '__proto__',
      '(',
      '\\',
    );
    const some = (...names) => fc.dictionary(fc.constantFrom(...names), text, { maxKeys: 3 });
    const toolAttributes = some(
      'read',
      'click',
      'src',
      'method',
      'headers',
      'enctype',
      'input-schema',
      'output-schema',
      'confirm',
      'item-label',
      'max-length',
    );
    const paramAttributes = some('name', 'type', 'options', 'min', 'max', 'pattern', 'default', 'required');
    const make = (tag, attributes) => {
      const element = site.document.createElement(tag);
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      return element;
    };
    const { diagnostics } = site.document[Symbol.for('webmcp-elements.registry')];
    await fc.assert(
      fc.asyncProperty(toolAttributes, paramAttributes, async (ofTool, ofParam) => {
        const tool = make('webmcp-tool', { name: 'it', description: 'A tool', ...ofTool });
        tool.append(make('webmcp-param', { name: 'a', ...ofParam }));
        site.$('div').replaceChildren(tool);
        const { tools } = await client.listTools();
        const codes = diagnostics.list.map(({ code }) => code);
        expect(codes.join()).to.match(
          /^(|two-actions|bad-(selector|number|src|method|enctype|headers|json|schema|param))$/,
        );
        // A selector that matches nothing gets its warning later.
        if (!('read' in ofTool || 'click' in ofTool)) expect(tools.length + codes.length).to.equal(1);
      }),
      runs(250),
    );
    expect(site.problems.filter((problem) => !problem.startsWith('[webmcp-elements]'))).to.deep.equal([]);
  });

  it('the reader keeps each visible word once and in order, and no hidden one, live or fetched', async () => {
    const reader = await openReader('');
    const tags = [
      'div',
      'p',
      'span',
      'ul',
      'ol',
      'li',
      'h2',
      'a href="/x"',
      'button',
      'blockquote',
      'pre',
      'code',
      'del',
      'dd',
      'table',
      'tr',
      'td',
      'th',
      'label',
      'sup',
    ];
    const hiders = ['hidden', 'style="display:none"', 'class="gone"', 'aria-hidden="true"'];
    const noise = ['<br>', '<hr>', ' | ', '\n# ', '](', '```', '&lt;b&gt;', '<img alt="">', '<input>'];
    const token = fc.oneof(
      fc.constantFrom(...tags).map((tag) => `<${tag}>`),
      fc.constantFrom(...tags).map((tag) => `</${tag.split(' ')[0]}>`),
      fc.constantFrom(...hiders.map((hider) => `<i ${hider}>secret</i>`), ...noise),
      fc.constant(' word '),
    );
    const main = reader.site.$('main');
    fc.assert(
      fc.property(fc.array(token, { maxLength: 60, size: 'max' }), (tokens) => {
        let count = 0;
        const html = `<style>.gone{display:none}</style>${tokens.join('').replaceAll('word', () => `w${count++}w`)}`;
        main.innerHTML = html;
        const words = main.textContent.match(/w\d+w/g) ?? [];
        for (const text of [reader.live(), reader.fetched({}, html)]) {
          expect(text).not.to.contain('secret');
          const found = text.match(/w\d+w/g) ?? [];
          // The links of a code block are repeated after it.
          expect(html.includes('<pre>') ? [...new Set(found)] : found).to.deep.equal(words);
        }
      }),
      runs(400),
    );
  });

  it('a table with any spans keeps the text of every cell', async () => {
    const { site, tableRows } = await openReader('');
    const span = fc.constantFrom('', '0', '1', '2', '3', '-1', ' 2 ', 'x', '12');
    fc.assert(
      fc.property(
        fc.array(fc.array(fc.tuple(span, span), { minLength: 1, maxLength: 4 }), {
          minLength: 1,
          maxLength: 5,
        }),
        (rows) => {
          const cell = ([columns, height], x, y) => `<td colspan="${columns}" rowspan="${height}">${y}.${x}`;
          site.$('main').innerHTML =
            `<table>${rows.map((row, y) => `<tr>${row.map((spans, x) => cell(spans, x, y)).join('')}`).join('')}</table>`;
          const read = tableRows(site.$('table'));
          rows.forEach((row, y) =>
            expect(Object.values(read[y])).to.include.members(row.map((_, x) => `${y}.${x}`)),
          );
        },
      ),
      runs(200),
    );
  });
});
