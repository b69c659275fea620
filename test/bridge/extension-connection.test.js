// Setting the extension up, what it keeps from an agent, and how it stays connected.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import { describe, it } from 'node:test';

import { WebSocketServer } from 'ws';

import { freePort, listen, stdioAgent, TOKEN, until } from '../support/relay.js';
import { libraryTag, startExtension, startSite } from '../support/top-level.js';

const shows = (page, pattern) => page.getByRole('status').filter({ hasText: pattern }).waitFor();
const tabsOf = async (agent) => (await agent.call('browser_tabs')).structuredContent.tabs;

describe('the extension', () => {
  it('keeps out of a site until the popup allows it, and again once it is revoked', async (t) => {
    const [browser, site, other, agent] = await Promise.all([
      startExtension(t),
      startSite(t),
      startSite(t),
      stdioAgent(t),
    ]);
    const url = site.page('Private', { head: libraryTag(), script: `tool('mine', () => '');` });
    const tab = await browser.open(t, `${url}?key=secret`);
    await browser.open(t, other.page('Other', { head: libraryTag(), script: `tool('theirs', () => '');` }));
    await browser.giveSiteTools(false);
    await browser.connect(agent.port);
    await agent.tool('browser_tabs');
    const { id: tabId, title } = (await tabsOf(agent)).find((listed) => listed.url === `${site.origin}/`);
    assert.equal(title, '(not allowed)');
    assert.match(await agent.text('browser_read', { tabId }), /not allowed.*Allow this site/);
    assert.match(await agent.text('browser_execute', { tabId, script: '1' }), /not allowed.*Allow this site/);

    const popup = await browser.popupOver(t, tab);
    await shows(popup, `Connected to the relay at 127.0.0.1:${agent.port}`);
    await popup.getByRole('button', { name: 'Allow this site' }).click();
    await agent.tool('mine');
    assert.deepEqual(
      (await agent.pageTools()).map(({ name }) => name),
      ['mine'],
    );
    assert.equal((await agent.call('browser_read', { tabId })).structuredContent.dom, 'Private');
    assert.match(await agent.text('browser_execute', { tabId, script: '1' }), /Allow User Scripts/);
    assert.deepEqual(await browser.options.evaluate('chrome.storage.local.get()'), {
      port: agent.port,
      token: TOKEN,
      allowedSites: [site.origin],
      siteTools: false,
    });

    await tab.goto(other.page('Moved on'));
    assert.match(await agent.text('browser_read', { tabId }), /not allowed/);
    await tab.goto(url);
    await agent.tool('mine');
    await popup.getByRole('button', { name: 'Revoke this site' }).click();
    await until(async () => !(await agent.names()).includes('mine'));
    assert.match(await agent.text('browser_read', { tabId }), /not allowed/);

    await popup.getByRole('button', { name: 'Allow this site' }).click();
    await agent.tool('mine');
    await browser.options.getByRole('button', { name: `Revoke ${site.origin}` }).click();
    await until(async () => !(await agent.names()).includes('mine'));

    for (const page of [popup, browser.options]) {
      await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
      assert.deepEqual(
        await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))'),
        [],
      );
    }
  });

  it('says how its connection stands, follows a hand-over, and can be turned off', async (t) => {
    const [browser, site, port] = await Promise.all([startExtension(t), startSite(t), freePort()]);
    await browser.open(
      t,
      site.page('', { head: libraryTag(), script: `let count = 0; tool('count', () => String(++count));` }),
    );
    await shows(browser.options, 'Off');
    await browser.allowAll(true);
    await browser.connect(port, 'wrong');
    await shows(browser.options, 'No relay answers');
    const first = await stdioAgent(t, { port });
    await shows(browser.options, 'token does not match');
    assert.deepEqual(await first.names(), []);
    await browser.connect(port, ` ${TOKEN} `);
    await first.tool('count');
    assert.equal(await first.text('count'), '1');

    const second = await stdioAgent(t, { port });
    await first.client.close();
    assert.ok((await tabsOf(second)).length);
    assert.deepEqual([await second.text('count'), await second.text('count')], ['2', '3']);
    await browser.options.getByRole('button', { name: 'Turn off' }).click();
    await until(async () => !(await second.names()).length);
  });

  it('comes back at once when Chrome stops its worker, and is never said to need the token again', async (t) => {
    const [browser, site, agent] = await Promise.all([startExtension(t), startSite(t), stdioAgent(t)]);
    const script = `let count = 0; tool('count', () => String(++count));`;
    const tab = await browser.open(t, site.page('', { head: libraryTag(), script }));
    await browser.allowAll(true);
    await browser.connect(agent.port);
    await agent.tool('count');
    const { changes } = agent;
    const session = await browser.context.newCDPSession(browser.options);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await until(() => agent.changes > changes);
    await agent.tool('count');
    assert.equal(await agent.text('count'), '1');

    await tab.close();
    await browser.context.close();
    await until(async () => !(await agent.names()).length);
    const answer = await agent.text('browser_tabs');
    assert.match(answer, /returns by itself/);
    assert.doesNotMatch(answer, /token/);
  });

  it('gives a stranger on the port neither the token nor any service', async (t) => {
    const heard = [];
    const server = http.createServer();
    new WebSocketServer({ server }).on('connection', (socket, request) => {
      heard.push(JSON.stringify([request.url, request.headers]));
      socket.send(JSON.stringify({ jsonrpc: '2.0', id: 'early', method: 'browser/tabs' }));
      socket.on('message', (data) => {
        heard.push(String(data));
        if (JSON.parse(data).id === 'early') {
          socket.send(JSON.stringify({ jsonrpc: '2.0', id: 1, result: { nonce: 'n', proof: 'guess' } }));
        }
      });
    });
    const browser = await startExtension(t);
    await browser.allowAll(true);
    await browser.connect(await listen(t, server));
    await shows(browser.options, 'token does not match');
    assert.match(heard.join(), /"id":"early","error"/);
    assert.doesNotMatch(heard.join(), new RegExp(`${TOKEN}|proof|options\\.html`));
  });

  it('serves one relay from two browsers', async (t) => {
    const [agent, site, ...browsers] = await Promise.all([
      stdioAgent(t),
      startSite(t),
      startExtension(t),
      startExtension(t),
    ]);
    for (const [index, browser] of browsers.entries()) {
      await browser.open(t, site.page(`Browser ${index}`));
      await browser.allowAll(true);
      await browser.connect(agent.port);
      await shows(browser.options, 'Connected');
    }
    const tabs = (await tabsOf(agent)).filter(({ url }) => url.startsWith(site.origin));
    const pages = await Promise.all(tabs.map(({ id }) => agent.call('browser_read', { tabId: id })));
    assert.deepEqual(
      pages.map(({ structuredContent }) => structuredContent.dom),
      ['Browser 0', 'Browser 1'],
    );
  });
});
