// A tab can move from an allowed site to another between the extension's check and its injection.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { restartPlain } from '../support/plain-browser.js';
import { stdioAgent, until } from '../support/relay.js';
import { startExtension, startSite } from '../support/top-level.js';

const ROUNDS = 24;

it('neither reads nor scripts a site that is not allowed, when the tab moves there during a call', async (t) => {
  const [browser, shop, bank, agent] = await Promise.all([
    startExtension(t),
    startSite(t, 'shop.test'),
    startSite(t, 'bank.test'),
    stdioAgent(t),
  ]);
  const home = `${shop.origin}/home`;
  const account = bank.page('Balance 4711', {
    script: `setTimeout(() => location.replace('${home}'), 150);`,
  });
  shop.page(`<a href="${account}">Bank</a>`, { at: '/home' });
  await browser.options.evaluate((allowedSites) => chrome.storage.local.set({ allowedSites }), [shop.origin]);
  await browser.allowUserScripts(true);
  await browser.connect(agent.port);
  await agent.tool('browser_tabs');
  await restartPlain(t, browser, home);

  const shopTab = async () =>
    (await agent.call('browser_tabs')).structuredContent?.tabs.find(({ url }) => url === home);
  const { id: tabId } = await until(shopTab);
  const run = (script) => agent.text('browser_execute', { tabId, script, timeout: 5 });
  const visits = () => shop.requests.filter((request) => request === 'GET /home').length;
  const answers = [];
  for (let round = 0; round < ROUNDS; round++) {
    await until(async () => (await run('document.links[0]?.text')) === 'Bank');
    const before = visits();
    await run('document.links[0].click()');
    const calls = [];
    // A stream of calls, so that some meet the moment at which the tab changes its document.
    while (visits() === before && calls.length < 40) {
      calls.push(
        agent.text('browser_read', { tabId }),
        run(`navigator.sendBeacon('/ran'); document.body.innerText`),
      );
      await delay(4);
    }
    answers.push(...(await Promise.all(calls)));
    await until(() => visits() > before);
  }

  assert.deepEqual(
    {
      read: answers.filter((answer) => answer.includes('4711')).length,
      scripted: bank.requests.filter((request) => request === 'POST /ran').length,
    },
    { read: 0, scripted: 0 },
  );
  assert.ok(shop.requests.includes('POST /ran'));
  assert.ok(answers.some((answer) => /bank\.test:\d+ is not allowed/.test(answer)));
});
