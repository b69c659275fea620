import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { agentKinds, createScope, freePort, stdioAgent, textOf, until } from '../support/relay.js';
import { libraryTag, startBrowser, startSite, STRICT_CSP } from '../support/top-level.js';

const scope = createScope();
let browser, site;
before(async () => ([browser, site] = await Promise.all([startBrowser(scope), startSite(scope)])));
after(scope.end);

const joining = (port, script, more = {}) => site.page('', { head: libraryTag(port), script, ...more });
const relayStatus = (tab) => tab.evaluate(() => window.WebMCP.getRegistry().status.transports.relay);
const chunksOf = (tab) =>
  tab.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap(({ name }) => /webmcp-elements\.([\w-]+)\.js/.exec(name)?.[1] ?? []),
  );
const NEVER_ENDS = `tool('wait', (_, { signal }) => new Promise(() => { window.started = true; signal.onabort = () => (window.aborted = true); }));`;

async function pressConnect(tab, port) {
  await tab.getByRole('tab', { name: 'Status' }).click();
  await tab.getByLabel('Port').fill(String(port));
  await tab.getByRole('button', { name: 'Connect' }).click();
}

for (const [kind, start] of agentKinds) {
  describe(kind, () => {
    const own = createScope();
    let agent;
    before(async () => (agent = await start(own)));
    after(own.end);

    it('lists and calls the tools of a page under a strict policy, directly and through the fixed pair', async (t) => {
      const inputSchema = { type: 'object', properties: { a: { type: 'number' } }, required: ['a'] };
      const url = joining(
        agent.port,
        `tool('double', ({ a }) => ({ twice: a * 2 }), { inputSchema: ${JSON.stringify(inputSchema)} });
        tool('fail', () => { throw new Error('Out of stock'); });`,
        { headers: STRICT_CSP },
      );
      const tab = await browser.open(t, url);
      assert.deepEqual((await agent.tool('double')).inputSchema, inputSchema);
      assert.deepEqual((await agent.call('double', { a: 2 })).structuredContent, { twice: 4 });
      const [listed] = await agent.pageTools();
      assert.deepEqual([listed.name, listed.url, listed.pageTitle], ['double', url, await tab.title()]);
      assert.equal(
        await agent.text('webmcp_call_tool', { name: 'double', arguments: { a: 3 }, tabId: listed.tabId }),
        '{"twice":6}',
      );
      assert.deepEqual(await agent.call('fail').then((result) => [result.isError, textOf(result)]), [
        true,
        'Out of stock',
      ]);
      assert.match(await agent.text('double', { a: 'two' }), /Invalid arguments/);
      assert.equal(await tab.evaluate(() => window.WebMCP.getRegistry().history[0].caller), 'relay');
      assert.deepEqual(tab.problems, []);
    });

    it('hears of a new tool', async (t) => {
      const tab = await browser.open(t, joining(agent.port, `tool('early', () => '');`));
      await agent.tool('early');
      const { changes } = agent;
      await tab.evaluate(`tool('late', () => '')`);
      await until(() => agent.changes > changes);
      await agent.tool('late');
    });

    it('gets progress, and can cancel', async (t) => {
      const script = `tool('export', (_, { progress, signal }) => new Promise(() => {
        signal.onabort = () => (window.aborted = true);
        progress({ progress: 1, total: 2, message: 'Half way' });
      }));`;
      const tab = await browser.open(t, joining(agent.port, script));
      await agent.tool('export');
      for (const [name, input] of [
        ['export', {}],
        ['webmcp_call_tool', { name: 'export' }],
      ]) {
        await tab.evaluate('window.aborted = false');
        const controller = new AbortController();
        let heard;
        await assert.rejects(
          agent.call(name, input, {
            signal: controller.signal,
            onprogress: (progress) => controller.abort((heard = progress)),
          }),
        );
        assert.deepEqual(heard, { progress: 1, total: 2, message: 'Half way' });
        await tab.waitForFunction('window.aborted');
      }
    });

    it("gets the results of a search that then navigates, and the next page's tools", async (t) => {
      const head = libraryTag(agent.port);
      const action = site.page((url) => `<p>Found ${url.searchParams.get('q')}</p>`, {
        head,
        script: `tool('next', () => location.search);`,
      });
      const form = `<webmcp-form-tool name="search" description="Search" autosubmit><form action="${action}"><input name="q"></form></webmcp-form-tool>`;
      const tab = await browser.open(t, site.page(form, { head }));
      await agent.tool('search');
      const [{ tabId }] = await agent.pageTools();
      const { status, text } = (await agent.call('search', { q: 'tea' })).structuredContent;
      assert.deepEqual([status, text], ['ok', 'Found tea']);
      await tab.waitForURL(/q=tea/, { waitUntil: 'commit' });
      assert.equal(await agent.text('webmcp_call_tool', { name: 'next', tabId }), '?q=tea');
      assert.deepEqual((await agent.names()).sort(), ['last_outcome', 'next']);
    });

    for (const [how, end] of [
      ['closed', (tab) => tab.close()],
      ['navigated', (tab) => tab.goto(site.page('Elsewhere'))],
    ]) {
      it(`learns that a call may have taken effect when its tab is ${how}`, async (t) => {
        const tab = await browser.open(t, joining(agent.port, NEVER_ENDS));
        await agent.tool('wait');
        const pending = agent.call('wait');
        await tab.waitForFunction('window.started');
        await end(tab);
        assert.equal((await pending).isError, true);
        assert.match(textOf(await pending), /closed or left.*may have taken effect/);
        await until(async () => !(await agent.names()).length);
      });
    }
  });
}

describe('the names of page tools', () => {
  it('are ones that providers accept, and never those of the relay', async (t) => {
    const agent = await stdioAgent(t);
    const given = [
      'cart.add',
      'cart_add',
      '3d-view',
      'webmcp_call_tool',
      'browser_read',
      `${'long'.repeat(30)}1`,
      `${'long'.repeat(30)}2`,
    ];
    await browser.open(
      t,
      joining(agent.port, `for (const name of ${JSON.stringify(given)}) tool(name, () => name);`),
    );
    const names = await until(async () => (await agent.names()).length === given.length && agent.names());
    for (const name of names) assert.match(name, /^[A-Za-z_][\w-]{0,50}$/);
    assert.deepEqual(await Promise.all(names.map((name) => agent.text(name))), given);
    assert.equal(names[1], 'cart_add');
    assert.equal(await agent.text('webmcp_call_tool', { name: 'cart.add' }), 'cart.add');
  });

  it('stay with their tabs while other tabs open, reload and close', async (t) => {
    const agent = await stdioAgent(t);
    const url = joining(agent.port, `tool('who', () => location.hash);`);
    const first = await browser.open(t, `${url}#1`);
    await agent.tool('who');
    const second = await browser.open(t, `${url}#2`);
    const [, other] = await until(async () => (await agent.pageTools()).length === 2 && agent.pageTools());
    assert.match(other.description, /^Does who/);
    assert.equal(await agent.text('webmcp_call_tool', { name: 'who', tabId: other.tabId }), '#2');
    await first.reload();
    assert.deepEqual(
      [
        await agent.text('webmcp_call_tool', { name: 'who' }),
        await agent.text('who'),
        await agent.text(other.name),
      ],
      ['#1', '#1', '#2'],
    );
    await first.close();
    await second.reload();
    assert.equal(await agent.text(other.name), '#2');
    assert.match(await agent.text('who'), /no tool named "who".*nothing was sent/);
  });

  it('must be narrowed to a tab when several tabs are meant', async (t) => {
    const agent = await stdioAgent(t);
    const url = joining(agent.port, `tool('cart.add', ({ item }) => item);`);
    const tab = await browser.open(t, url);
    await agent.tool('cart_add');
    // A tab opened this way starts with a copy of the opener's sessionStorage.
    const [copy] = await Promise.all([tab.waitForEvent('popup'), tab.evaluate('void open(location.href)')]);
    t.after(() => copy.close());
    const [one, two] = await until(async () => (await agent.pageTools()).length === 2 && agent.pageTools());
    assert.match(
      await agent.text('webmcp_call_tool', { name: 'cart.add' }),
      new RegExp(`nothing was sent.*${one.tabId}.*${two.tabId}`),
    );
    assert.equal(
      await agent.text('webmcp_call_tool', {
        name: 'cart.add',
        arguments: '{"item":"tea"}',
        tabId: String(two.tabId),
      }),
      'tea',
    );
    assert.match(await agent.text('webmcp_call_tool', { name: 'cart_add', tabId: 1 }), /no tool named/);
    assert.match(await agent.text('webmcp_call_tool', { arguments: null }), /Invalid arguments[^]*name/);
  });
});

describe('a page', () => {
  it('opens no socket and downloads nothing for the relay unless it opts in', async (t) => {
    const tab = await browser.open(
      t,
      site.page('<p data-webmcp-relay="1">Posted by a visitor</p>', { head: libraryTag() }),
    );
    await tab.evaluate(() => new Promise((resolve) => setTimeout(() => requestIdleCallback(resolve))));
    assert.deepEqual([await chunksOf(tab), await relayStatus(tab)], [[], undefined]);
  });

  it('backs off with only the dialler loaded, and joins a relay that starts later', async (t) => {
    const port = await freePort();
    const tab = await browser.open(t, 'about:blank');
    const attempts = [];
    tab.on('websocket', () => attempts.push(performance.now()));
    await tab.goto(joining(` ${port} `, `tool('patient', () => 'here');`));
    await until(() => attempts.length === 4);
    assert.ok(attempts[3] - attempts[2] > 2000);
    assert.deepEqual(await chunksOf(tab), ['relay-dialler']);
    assert.match((await relayStatus(tab)).detail, new RegExp(`No relay answers.*relay --port ${port}`));
    assert.deepEqual(
      tab.problems.filter((text) => !text.startsWith('WebSocket connection to')),
      [],
    );
    const agent = await stdioAgent(t, { port });
    await agent.tool('patient');
    assert.equal((await relayStatus(tab)).state, 'connected');
  });

  it('joins from another origin only if that is allowed, even without WebMCP in the browser', async (t) => {
    const [shop, other] = [await startSite(t, 'shop.test'), await startSite(t, 'other.test')];
    const agent = await stdioAgent(t, { flags: ['--allow-origin', shop.origin] });
    const refused = await browser.open(
      t,
      other.page('', { head: libraryTag(agent.port), script: `tool('other', () => '');` }),
    );
    await until(async () => (await relayStatus(refused))?.detail.includes(`--allow-origin ${other.origin}`));
    await browser.open(
      t,
      shop.page('', { head: libraryTag(agent.port), script: `tool('shop', () => origin);` }),
    );
    await agent.tool('shop');
    assert.deepEqual([await agent.names(), await agent.text('shop')], [['shop'], shop.origin]);
  });

  it('leaves for the back/forward cache, and returns as the same tab', async (t) => {
    const agent = await stdioAgent(t);
    const tab = await browser.open(
      t,
      joining(agent.port, `let count = 0; tool('count', () => String(++count));`),
    );
    await agent.tool('count');
    const [{ tabId }] = await agent.pageTools();
    assert.equal(await agent.text('count'), '1');
    await tab.goto(joining(agent.port, `tool('back', () => { history.back(); return 'going'; });`));
    await agent.tool('back');
    assert.deepEqual(await agent.names(), ['back']);
    assert.equal(await agent.text('back'), 'going');
    await agent.tool('count');
    assert.equal(await agent.text('webmcp_call_tool', { name: 'count', tabId }), '2');
    assert.deepEqual(await agent.names(), ['count']);
  });

  it("joins from the inspector's Connect button, stays joined after a tool's navigation, and leaves again", async (t) => {
    const agent = await stdioAgent(t);
    const action = site.page('Results', {
      head: libraryTag(),
      script: `tool('back', () => history.back());`,
    });
    const form = `<webmcp-form-tool name="search" description="Search" autosubmit><form action="${action}"><input name="q"></form></webmcp-form-tool>`;
    const tab = await browser.open(
      t,
      site.page(`${form}<webmcp-inspector open></webmcp-inspector>`, { head: libraryTag() }),
    );
    await pressConnect(tab, agent.port);
    await agent.tool('search');
    assert.equal((await agent.call('search', { q: 'tea' })).structuredContent.text, 'Results');
    await agent.tool('back');
    await agent.call('back');
    await agent.tool('search');
    await tab.getByRole('button', { name: 'Disconnect' }).click();
    await until(async () => !(await agent.names()).length);
    await tab.reload();
    await tab.getByRole('tab', { name: 'Status' }).waitFor();
    assert.equal(await relayStatus(tab), undefined);
  });

  it('stays away when it returns from the back/forward cache after the person disconnected on a later page', async (t) => {
    const agent = await stdioAgent(t);
    const withInspector = (name) =>
      site.page('<webmcp-inspector open></webmcp-inspector>', {
        head: libraryTag(),
        script: `tool('${name}', () => '');`,
      });
    const tab = await browser.open(t, withInspector('first'));
    await pressConnect(tab, agent.port);
    await agent.tool('first');
    await tab.goto(withInspector('second'));
    await agent.tool('second');
    await tab.getByRole('tab', { name: 'Status' }).click();
    await tab.getByRole('button', { name: 'Disconnect' }).click();
    await until(async () => !(await agent.names()).length);
    await tab.evaluate('history.back()');
    const session = await browser.context.newCDPSession(tab);
    const expression = `WebMCP.getRegistry().tools.has('first') && String(WebMCP.getRegistry().relay)`;
    assert.equal(
      await until(
        async () => (await session.send('Runtime.evaluate', { expression }).catch(() => {}))?.result.value,
      ),
      'undefined',
    );
  });

  it('lists the tools of a same-origin frame once, though that has the same script tag', async (t) => {
    const agent = await stdioAgent(t);
    const inner = joining(agent.port, `tool('inner', () => 'from the frame');`);
    const tab = await browser.open(
      t,
      site.page(`<iframe src="${inner}"></iframe>`, { head: libraryTag(agent.port) }),
    );
    await agent.tool('inner');
    assert.deepEqual([await agent.text('inner'), await agent.names()], ['from the frame', ['inner']]);
    await until(async () => (await chunksOf(tab.frames()[1])).includes('relay-dialler'));
    assert.equal(await relayStatus(tab.frames()[1]), undefined);
  });

  it('joins once when the library is loaded twice or as one file, and leaves when it is cleaned up', async (t) => {
    const agent = await stdioAgent(t);
    const head = libraryTag(agent.port).replace('.js', '.all.js') + libraryTag(agent.port);
    const tab = await browser.open(t, site.page('', { head, script: `tool('once', () => '');` }));
    await agent.tool('once');
    assert.deepEqual(await agent.names(), ['once']);
    await tab.evaluate('WebMCP.cleanupWebModelContext()');
    await until(async () => !(await agent.names()).length);
    assert.equal(await relayStatus(tab), undefined);
  });

  it('names the mistake when its port is not one, or its policy blocks the socket', async (t) => {
    const mistyped = await browser.open(t, joining('ws://localhost', ''));
    await until(() => mistyped.problems.some((text) => text.includes('bad-relay-port')));
    const port = await freePort();
    const blocked = await browser.open(
      t,
      joining(port, '', { headers: { 'content-security-policy': "connect-src 'self'" } }),
    );
    await until(() =>
      blocked.problems.some(
        (text) =>
          text.includes(`relay-blocked`) && text.includes(`Add ws://127.0.0.1:${port} to its connect-src`),
      ),
    );
    assert.equal((await relayStatus(blocked)).state, 'failed');
  });
});
