// The three browser tools, through the real extension and the real command.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { bundleForBrowser } from '../support/bundle.js';
import { agentKinds, createScope, stdioAgent, textOf, until } from '../support/relay.js';
import { startExtension, startSite, STRICT_CSP } from '../support/top-level.js';

const scope = createScope();
let browser, site, agent;

before(async () => {
  [browser, site, agent] = await Promise.all([startExtension(scope), startSite(scope), stdioAgent(scope)]);
  await browser.allowAll(true);
  await browser.giveSiteTools(false);
  await browser.allowUserScripts(true);
  await browser.connect(agent.port);
  await agent.tool('browser_tabs');
});
after(scope.end);

async function openTab(t, url) {
  const tab = await browser.open(t, url);
  const { id: tabId } = (await agent.call('browser_tabs')).structuredContent.tabs.find(
    (listed) => listed.url === tab.url(),
  );
  return Object.assign(tab, {
    tabId,
    read: async (more) => (await agent.call('browser_read', { tabId, ...more })).structuredContent,
    run: (script, more) => agent.call('browser_execute', { tabId, script, ...more }),
  });
}

function assertFails(result, pattern) {
  assert.match(textOf(result), pattern);
  assert.equal(result.isError, true);
}

describe('browser_read', () => {
  it('gives the page, its viewport and the selection', async (t) => {
    const url = site.page(
      '<h1>Tea</h1><p id="note">Brew for <b>three</b> minutes</p><p hidden>Unseen</p><div style="height:3000px"></div>',
      { headers: STRICT_CSP },
    );
    const tab = await openTab(t, url);
    await tab.evaluate(`scrollTo(0, 500); getSelection().selectAllChildren(document.getElementById('note'))`);
    assert.deepEqual(await tab.read(), {
      tabId: tab.tabId,
      url,
      title: await tab.title(),
      dom: '# Tea\n\nBrew for three minutes',
      viewport: { width: 900, height: 700, scrollX: 0, scrollY: 500 },
      selection: 'Brew for three minutes',
    });
    assert.deepEqual(tab.problems, []);
  });

  it('gives each link, button and field a selector that finds it and nothing else', async (t) => {
    const main = `<a href="/same">One</a><a href="/same">Two</a><a href="/other?a=1&b=2">Three</a>
      <ul><li><button>Four</button></li><li><span><button id="twin">Five</button><button id="twin">Six</button></span></li></ul>
      <form><input name="parentNode"><input name="firstElementChild"><input name="tags[]"><input name="tags[]"><input id="1:a"><input id='say "hi"'>
        <input type="radio" name="size" value="s"><input type="radio" name="size" value="m"><select><option>Seven</select><textarea></textarea></form>
      <x-card><template shadowrootmode="open"><button>Eight</button><button>Nine</button><div><button>Ten</button></div></template></x-card>`;
    const tab = await openTab(t, site.page(main));
    const selectors = [...(await tab.read()).dom.matchAll(/\{(.+?)\}/g)].map(([, selector]) => selector);
    const found = await tab.evaluate((all) => {
      const controls = [document, document.querySelector('x-card').shadowRoot].flatMap((root) => [
        ...root.querySelectorAll('a,button,input,select,textarea'),
      ]);
      const find = (selector) =>
        selector
          .split(' >>> ')
          .reduce(([host], part) => [...(host?.shadowRoot ?? document).querySelectorAll(part)], []);
      return all.map((selector) => find(selector).map((element) => controls.indexOf(element)));
    }, selectors);
    assert.deepEqual(
      found,
      Array.from({ length: 19 }, (_, index) => [index]),
    );
  });

  it('shows what was typed, but no password or card number, not even a selected one', async (t) => {
    const main = `<label>Name <input name="name"></label><input type="password" id="secret" value="hunter2"><input type="hidden" value="csrf-value">
      <button aria-labelledby="secret">Go</button><input autocomplete="cc-number" id="card"><input name="note" value="5555 5555 5555 4444">
      <input name="cvc" value="737"><p>Paid with 4111111111111111</p>`;
    const tab = await openTab(t, site.page(main));
    await tab.getByLabel('Name').fill('Ada');
    await tab.locator('#card').fill('4242424242424241');
    await tab.locator('#card').selectText();
    const { dom, selection } = await tab.read();
    assert.match(dom, /Name \[text "name": Ada\]/);
    assert.doesNotMatch(dom + selection, /hunter2|csrf-value|42424242|5555 5555|737|41111111/);
  });

  it('reads frames of the same origin, but no hidden or foreign ones', async (t) => {
    const foreign = (await startSite(t)).page('Foreign');
    const main = `<p>Top</p><iframe id="pay" src="${site.page('<button>Pay</button><input type="password" value="hunter2">')}"></iframe>
      <iframe hidden srcdoc="Hidden"></iframe><iframe id="map" title="Map" src="${foreign}"></iframe>`;
    const { dom } = await (await openTab(t, site.page(main))).read();
    assert.match(dom, /^Top\s+\[Frame\]\{#pay\}\s+\[Pay\]\{#pay >>> main button\}/);
    assert.match(dom, /\n\[Frame from http:\/\/127\.0\.0\.1:\d+, not read: Map\]\{#map\}$/);
    assert.doesNotMatch(dom, /Hidden|Foreign|hunter2|!\[/);
  });

  it('reads the frames of a frameset', async (t) => {
    const [menu, text] = [site.page('<button>Menu</button>'), site.page('Text')];
    const body = `<frameset cols="30%,*"><frame name="menu" src="${menu}"><frameset><frame id="text" src="${text}"></frameset></frameset>`;
    site.routes.set('/frameset', () => ({ body }));
    const { dom } = await (await openTab(t, `${site.origin}/frameset`)).read();
    assert.match(dom, /^\[Frame\]\{frame\[name='menu'\]\}\s+\[Menu\].*\s+\[Frame\]\{#text\}\s+Text$/);
  });

  it('gives a long page in parts that lose nothing', async (t) => {
    const lines = Array.from({ length: 5000 }, (_, index) => `Line ${index}`);
    const tab = await openTab(t, site.page(lines.map((line) => `<div>${line}</div>`).join('')));
    const parts = [];
    for (let offset = 0; offset !== undefined;) {
      const { dom } = await tab.read({ offset });
      parts.push(dom);
      offset = /offset (\d+) for more/.exec(dom)?.[1];
    }
    assert.equal(parts.length, 3);
    assert.deepEqual(parts.join('\n').match(/Line \d+/g), lines);
  });
});

describe('browser_execute under a strict policy', () => {
  const own = createScope();
  let tab;
  before(
    async () =>
      (tab = await openTab(
        own,
        site.page('<p id="a">Text</p>', {
          script: `window.fromPage = 7; let lexical = 8;`,
          headers: STRICT_CSP,
        }),
      )),
  );
  after(own.end);

  for (const [script, expected] of [
    ['fromPage + lexical', 15],
    ['const a = 1; return a + 1; 3', 2],
    ['const a = 2\na * 2 // The same name again', 4],
    ['await new Promise((resolve) => setTimeout(resolve, 1, "later"));;', 'later'],
    ['fetch("/none").then(({ ok }) => ok).catch(() => false)', false],
    ['(async () => 5)()', 5],
    ['(1), (2)', 2],
    ['"just text"', 'just text'],
    ['{ a: 1, b: [2] }', { a: 1, b: [2] }],
    ['if (fromPage > 9) { "many" } else "few"', 'few'],
    ['try { missing() } catch (error) { error.name }', 'ReferenceError'],
    ['half(4); function half(number) { return number / 2; }', 2],
    ['let nothing', null],
    ['document.querySelectorAll("p")', ['<p id="a">Text</p>']],
    [
      '[new Map([["a", 1]]), new Set([1]), new Date(0), 1n, NaN, window, new Error("e")]',
      [{ a: 1 }, [1], '1970-01-01T00:00:00.000Z', '1', 'NaN', '[Window]', 'Error: e'],
    ],
    ['const ring = {}; ring.next = ring; [ring, ring]', [{ next: '[circular]' }, { next: '[circular]' }]],
  ]) {
    it(`runs ${JSON.stringify(script)}`, async () =>
      assert.deepEqual((await tab.run(script)).structuredContent, { result: expected }));
  }

  for (const [script, message] of [
    ['null.length', /threw TypeError: Cannot read properties of null/],
    ['await Promise.reject(new RangeError("Too far"))', /RangeError: Too far/],
    ['throw { code: 4 }', /\{"code":4\}/],
    ['window.ran = true; }); (() => {', /SyntaxError: .*\(1:19\)\. Nothing ran/],
    ['"x".repeat(10_000_001)', /ran, but.*limit of 10 MB/],
    ['(function* () { for (;;) yield 1; })()', /ran, but.*limit of 10 MB/],
    ['eval("1")', /EvalError/],
  ]) {
    it(`reports ${JSON.stringify(script)}`, async () => assertFails(await tab.run(script), message));
  }

  it('leaves the policy header in place', async () => {
    assert.equal(
      (await tab.reload()).headers()['content-security-policy'],
      STRICT_CSP['content-security-policy'],
    );
  });
});

describe('browser_execute', () => {
  it('describes a way of typing that React notices', async (t) => {
    const script =
      await bundleForBrowser(`import { useState } from 'react'; import { createRoot } from 'react-dom/client';
      function App() { const [text, setText] = useState(''); return <><input value={text} onChange={(event) => setText(event.target.value)} /><output>{text}</output></>; }
      createRoot(document.querySelector('main')).render(<App />);`);
    const tab = await openTab(t, site.page('', { script }));
    await tab.waitForSelector('input');
    const [, setValue, announce] = /Text or select: (.*?;) then (.*?\)\)),/.exec(
      (await agent.tool('browser_execute')).description,
    );
    await tab.run(`const el = document.querySelector('input'), text = 'typed'; ${setValue} ${announce}`);
    assert.equal(await tab.locator('output').textContent(), 'typed');
  });

  it('returns arrays from a page that has given them a toJSON', async (t) => {
    const tab = await openTab(t, site.page('', { script: `Array.prototype.toJSON = () => 'text';` }));
    assert.deepEqual((await tab.run('[1, [2]]')).structuredContent, { result: [1, [2]] });
  });

  it('times out, also in a busy loop, and does not start a script whose time has passed', async (t) => {
    const tab = await openTab(t, site.page(''));
    assertFails(
      await tab.run('await new Promise(() => {})', { timeout: 0.5 }),
      /Timed out after 0.5 seconds.*may have taken effect/,
    );
    assertFails(
      await tab.run('for (const end = Date.now() + 3000; Date.now() < end; );', { timeout: 0.5 }),
      /Timed out/,
    );
    assertFails(await tab.run('window.late = true', { timeout: 0.2 }), /Timed out.*Nothing ran/);
    assert.equal(textOf(await tab.run('window.late')), 'undefined');
  });

  it('answers before a navigation that is its last step, and reports one that cuts it short', async (t) => {
    const tab = await openTab(t, site.page(''));
    const next = site.page('Next');
    assert.equal(textOf(await tab.run(`location.href = '${next}'; 'going'`)), 'going');
    await tab.waitForURL(next);
    assertFails(
      await tab.run(`location.href = '${site.page('Last')}'; await new Promise(() => {})`),
      /navigated.*may have taken effect/,
    );
    const pending = tab.run('window.started = true; await new Promise(() => {})');
    await tab.waitForFunction('window.started');
    await tab.close();
    assertFails(await pending, /closed.*may have taken effect/);
  });

  it('says how to switch user scripts on', async (t) => {
    const tab = await openTab(t, site.page('Readable'));
    await browser.allowUserScripts(false);
    t.after(() => browser.allowUserScripts(true));
    await until(async () => (await tab.run('1')).isError);
    assertFails(await tab.run('1'), /chrome:\/\/extensions.*Allow User Scripts/);
    assert.equal((await tab.read()).dom, 'Readable');
  });
});

describe('a tab out of reach', () => {
  for (const name of ['browser_read', 'browser_execute']) {
    it(`makes ${name} say what to do`, async (t) => {
      const call = (tabId) => agent.call(name, { tabId, script: '1' });
      const tab = await openTab(t, 'chrome://version');
      assertFails(await call(tab.tabId), /a chrome: page.*Choose an http or https tab/);
      await tab.close();
      for (const tabId of [tab.tabId, -1, 2 ** 40]) {
        assertFails(await call(tabId), /no tab.*Call browser_tabs/);
      }
      assertFails(await call(undefined), /Invalid arguments[^]*tabId/);
    });
  }
});

// Last, since each connects the extension to another relay.
for (const [kind, start] of agentKinds) {
  it(`serves ${kind}`, async (t) => {
    const client = await start(t);
    const url = site.page('Hello');
    const tab = await browser.open(t, url);
    await browser.connect(client.port);
    await until(() => client.changes);
    await tab.bringToFront();
    assert.deepEqual(await client.names(), ['browser_tabs', 'browser_read', 'browser_execute']);
    const listed = JSON.parse(await client.text('browser_tabs')).tabs.find((each) => each.url === url);
    assert.deepEqual(listed, { id: listed.id, url, title: await tab.title(), active: true });
    assert.equal(JSON.parse(await client.text('browser_read', { tabId: listed.id })).dom, 'Hello');
    assert.equal(await client.text('browser_execute', { tabId: listed.id, script: '6 * 7' }), '42');
    assert.match(await client.text('webmcp_list_tools'), /browser_execute/);
    assert.equal(
      await client.text('webmcp_call_tool', {
        name: 'browser_execute',
        arguments: { script: 'location.href' },
        tabId: listed.id,
      }),
      url,
    );
  });
}
