import { expect } from '@open-wc/testing';
import { inspect, objectOf } from '../../support/inspector.js';
import { isNative, until } from '../../support/site.js';

describe("the inspector's Why not", () => {
  it('gives the reason for each field left out, and a fix that works', async () => {
    const { site, panel } = await inspect(`<form id="f" method="post">
        <input name="user"><input name="pw" type="password"><input name="nonce" type="hidden" value="1"><input name="trap" style="display: none">
        <input name="the plan" readonly value="free"><input name="coupon" disabled><input name="extra"></form>
      <webmcp-form-tool name="join" description="Join" for="#f" exclude="extra"></webmcp-form-tool>`);
    await site.tool('join');
    await panel.click('Why not');
    const reasons = {
      pw: 'secret',
      nonce: 'hidden',
      trap: 'invisible',
      plan: 'read-only',
      coupon: 'disabled',
    };
    await panel.shows(/extra ?excluded.*take extra out of exclude/);
    await panel.click('Show pw on the page');
    expect((await panel.part('marker')).getBoundingClientRect().width).to.be.closeTo(
      site.$('[name=pw]').offsetWidth,
      1,
    );
    for (const [name, reason] of Object.entries(reasons)) {
      const note = new RegExp(`${name} ?${reason} Left out because.*?set include="([^"]*${name})"`);
      site.$('webmcp-form-tool').setAttribute('include', note.exec(await panel.shows(note))[1]);
      await until(() => !note.test(panel.texts('view')[0]));
    }
    expect((await site.schema('join')).properties).to.have.keys(
      'user',
      'pw',
      'nonce',
      'trap',
      'the_plan',
      'coupon',
    );
  });

  it('lists the elements that have no tool, until they are put right', async () => {
    const { site, panel } = await inspect(`<p id="p">Text</p><p id="gone">Text</p>
      <webmcp-tool id="bad" name="two words" description="Bad" read="#p"></webmcp-tool>
      <webmcp-formtool name="typo" description="Typo"></webmcp-formtool>
      <webmcp-tool name="off" description="Off" read="#p" disabled></webmcp-tool>
      <webmcp-tool name="orphan" description="Orphan" read="#gone"></webmcp-tool>`);
    await panel.click('Why not 2');
    await panel.shows(/bad-name "two words" is not a tool name/);
    await panel.shows(/off ?disabled.*Remove the disabled attribute/);
    await panel.shows('There is no element <webmcp-formtool>. Write <webmcp-form-tool>.');
    site.$('#gone').remove();
    await panel.shows(/orphan ?awaits-target/);
    site.$('#bad').setAttribute('name', 'one_word');
    await until(() => !panel.texts('view')[0].includes('bad-name'));
  });

  const tool = (attributes, inside = '') =>
    `<webmcp-tool name="t" description="T" ${attributes}>${inside}</webmcp-tool>`;
  const slips = [
    [tool('raed="#t"'), 'has no attribute raed, so it is ignored. Change it to "read".'],
    [tool('for="#f"'), 'has no attribute for, so it is ignored. It belongs to <webmcp-form-tool>.'],
    [tool('read="#t" maxLength="9"'), 'Change it to "max-length".'],
    [tool('click="#t" text-alow="Ja"'), 'Change it to "text-allow".'],
    [tool('click="#t" item-label=".gone"'), 'item-label=".gone" matches nothing'],
    [tool('src="/a"', '<webmcp-param name="a" requird></webmcp-param>'), 'Change it to "required".'],
    [tool('src="/a"', '<webmcp-parm name="a"></webmcp-parm>'), 'Write <webmcp-param>.'],
    [
      '<webmcp-form-tool name="t" description="T" for="#f" auto-submit></webmcp-form-tool>',
      'Change it to "autosubmit".',
    ],
    ['<web-mcp-tool></web-mcp-tool>', 'Write <webmcp-tool>.'],
    ['<form tool-name="t"><input name="attributes"></form>', 'Change it to "toolname".'],
  ];
  for (const [markup, expected] of slips) {
    it(`names and counts the slip in ${markup}`, async () => {
      const { panel } = await inspect(`<p id="t">Text</p><form id="f"><input name="q"></form>${markup}`);
      await panel.click('Why not 1');
      expect(await panel.shows(expected)).to.not.include('Nothing is missing');
    });
  }

  const formTool = (attributes) => `<webmcp-form-tool name="t" ${attributes}></webmcp-form-tool>`;
  const other = '<form><input name="message"></form>';
  const misread = [
    [formTool('for="#f" description=“Finds a book”'), 'description is written with curly quotes'],
    [
      formTool('for="#f" description="Finds a book” label="Find"'),
      'description is written with curly quotes',
    ],
    [tool('src=”/books”'), 'src is written with curly quotes'],
    [formTool('for="#f" description=Finds a book'), 'description has no quotes, so it ends after "Finds"'],
    [formTool(`for="#f" description='Finds the shop's books'`), 'A quote inside a value ends it early'],
    [tool('read="#t"\u00a0label="T"'), 'has a no-break space'],
    ['<webmcp-site\u00a0disabled></webmcp-site>', 'has a no-break space'],
    [formTool('for="#f" description="T" autosubmit="nein"'), 'autosubmit="nein" counts as on'],
    ['<webmcp-site exclude=".ads, f"></webmcp-site>', 'Write "#f" for an id, or ".f" for a class'],
    [formTool('for="#f" description="T" result="thanks"'), 'Write "#thanks" for an id'],
    [
      `<div><webmcp-form-tool name="a" description="A"/>${other}<webmcp-form-tool name="b" description="B"/>${other}</div>`,
      'has no end tag, so it takes in the 2 forms after it',
    ],
    [
      `<div><webmcp-form-tool name="a" description="A"/><form><input name="q"></form>${other}</div>`,
      'holds 2 forms that have no field in common',
    ],
  ];
  for (const [markup, expected] of misread) {
    it(`names the cause when the browser misreads ${markup}`, async () => {
      const { panel } = await inspect(`<p id="t">Text</p><form id="f"><input name="q"></form>${markup}`);
      await panel.click('Why not');
      expect(await panel.shows(expected)).to.not.include('has no attribute');
    });
  }

  it('finds no fault with quotes inside a value, tag names as selectors, or a wrapped listing', async () => {
    const { site, panel } =
      await inspect(`<webmcp-site tools="read_page" exclude="aside, svg, my-ad" autosubmit="true"></webmcp-site>
      <webmcp-form-tool name="t" label="“搜索”和“页面”" description="“Add” a shop's book" stay="stay" result="output">
        ${other}${other}</webmcp-form-tool>`);
    await site.tool('t');
    await panel.click('Why not');
    await panel.shows(/for 2 tools.*Nothing is missing/);
  });

  it("finds no fault with a framework's attributes, nor with its own offset", async () => {
    const { site, panel } = await inspect(
      `<p id="t">Text</p><my-widget></my-widget>${tool('read="#t" id="a" data-v-1 _ngcontent-c1 x-show="a" wire:key="1"')}`,
    );
    await site.tool('t');
    await panel.click('Why not');
    await panel.shows(/for 1 tool.*Nothing is missing/);
  });

  it('knows every attribute in the reference', async () => {
    const app = "import manifest from './custom-elements.json'; window.manifest = manifest;";
    const { site, panel } = await inspect('', { app });
    const declared = site.window.manifest.modules.flatMap(({ declarations }) => declarations);
    const elements = declared.filter(({ tagName, attributes }) => tagName && attributes);
    expect(elements.length).to.be.above(3);
    await panel.click('Why not');
    for (const { tagName, attributes } of elements) {
      const element = site.document.body.appendChild(site.document.createElement(tagName));
      for (const { name } of attributes) element.setAttribute(name, '');
    }
    site.document.body.lastElementChild.setAttribute('surely-unknown', '');
    const shown = await panel.shows('has no attribute surely-unknown');
    expect(shown.match(/has no attribute \S+/g)).to.have.length(1);
  });

  it('says that a disabled field must be enabled', async () => {
    const { panel } = await inspect(`<form id="f"><input name="q"><input name="coupon" disabled></form>
      <webmcp-form-tool name="t" description="T" for="#f"></webmcp-form-tool>`);
    await panel.click('Why not');
    await panel.shows(/coupon ?disabled.*To offer it, enable the field/);
  });

  const text = { type: 'string' };
  const cases = [
    [{ name: 'cart.add' }, 'OpenAI and Anthropic refuse a dot'],
    [{ name: 'n'.repeat(65) }, 'a name of over 64'],
    [{ name: '2fa' }, 'Gemini refuses a name'],
    ...['anyOf', 'oneOf', 'allOf'].map((keyword) => [
      { inputSchema: { ...objectOf({ q: text }), [keyword]: [{ required: ['q'] }] } },
      'refused Anthropic or OpenAI refuses anyOf, oneOf, allOf, enum, not at the top',
    ]),
    [{ name: 'n'.repeat(31) }, 'at most 30 characters'],
    [{ description: 'd'.repeat(501) }, 'at most 500 characters'],
    [
      { inputSchema: objectOf({ user: objectOf({ 'a[b]': text }) }) },
      'Anthropic and Gemini refuse the key user.a[b]',
    ],
    [{ inputSchema: objectOf({ 'first-name': text }) }, 'Gemini refuses "." and "-" in the key first-name'],
    [
      { inputSchema: objectOf({ q: { ...text, description: 'd'.repeat(151) } }) },
      'at most 150 characters for the description of q',
    ],
    [{ inputSchema: objectOf({ q: { not: text } }) }, 'OpenAI refuses allOf, not and if, in q'],
    [
      { inputSchema: objectOf({ q: { enum: Array.from({ length: 1001 }, (_, index) => `v${index}`) } }) },
      'more than 1,000 enum values',
    ],
    [{ inputSchema: objectOf({ q: { oneOf: [text] } }) }, 'Anthropic refuses oneOf'],
    [
      { inputSchema: objectOf({ q: { type: 'array', items: { type: 'number', minimum: 1 } } }) },
      'numeric and length bounds, in q',
    ],
    [{ inputSchema: objectOf({ q: { ...text, pattern: '(?!a)' } }) }, 'lookaround'],
    [{ inputSchema: objectOf({ q: { const: 'a' } }) }, 'Gemini refuses const'],
    [{ inputSchema: objectOf({ q: { type: ['string', 'null'] } }) }, 'a list of types'],
    [{ inputSchema: objectOf({ q: { enum: ['', 'a'] } }) }, 'empty or non-string enum values'],
  ];

  it('names what a provider refuses or Chrome advises against, and nothing at the limits', async () => {
    const atLimits = {
      name: 'n'.repeat(30),
      description: 'd'.repeat(500),
      inputSchema: objectOf({ const: { ...text, description: 'd'.repeat(150) } }),
    };
    const { site, panel } = await inspect('', { tools: [atLimits] });
    await panel.click('Why not');
    for (const [tool, expected] of cases) {
      await panel.shows('Nothing is missing');
      const { modelContext } = site.window.navigator;
      modelContext.provideContext({
        tools: [{ name: 'probe', description: 'Probe', execute() {}, ...tool }],
      });
      await panel.shows(expected);
      modelContext.provideContext({ tools: [] });
    }
  });

  it('counts what the list costs, and warns of a long answer and of too many tools', async () => {
    const { site, panel } = await inspect('', {
      tools: [{ name: 'wordy', execute: () => 'x'.repeat(1501) }],
    });
    const cost = async (tools) =>
      Number(
        /([\d,]+) characters for/.exec(await panel.shows(`characters for ${tools}`))[1].replace(',', ''),
      );
    const add = (name, description) =>
      site.window.navigator.modelContext.registerTool({ name, description, execute() {} });
    await panel.click('Why not');
    const one = await cost('1 tool');
    add('other', `About wordy${'!'.repeat(100)}`);
    expect(await cost('2 tools')).to.equal(2 * one + 100);
    await site.call('wordy');
    await panel.shows('Its last answer had 1,501 characters');
    for (let index = 0; index < 39; index++) add(`a${index}`, 'More');
    await panel.shows('Lighthouse warns above 40 tools, and this page has 41');
    for (let index = 0; index < 60; index++) add(`b${index}`, 'More');
    await panel.shows('drop every tool');
  });
});

describe("the inspector's Status", () => {
  it('shows the host, the transports and a client that connects', async () => {
    const { site, panel } = await inspect('', { mcp: true });
    await panel.click('Status');
    await panel.shows(new RegExp(`document.modelContext ?${isNative ? 'native' : 'polyfill'}`));
    await panel.shows(/Tab transport ?listening.*Relay transport ?off/);
    await site.mcp();
    await panel.shows(/Tab transport ?connected.*Clients: test/);
  });

  it('dials the relay on Connect, refuses a bad port, and stops on Disconnect', async () => {
    const { site, panel } = await inspect();
    await panel.click('Status');
    await panel.fill({ Port: '70000' });
    await panel.click('Connect');
    await panel.shows('A port is a number from 1 to 65535');
    // The site's own server, which is no relay.
    const { port } = new URL(site.otherOrigin);
    await panel.fill({ Port: port });
    await panel.click('Connect');
    await panel.shows(new RegExp(`Relay transport ?connecting.*No relay answers at ws://127.0.0.1:${port}`));
    await panel.click('Disconnect');
    await panel.shows(/Relay transport ?off/);
  });
});
