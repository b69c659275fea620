// One answer for each call across navigations, by each way that a client reaches a tab.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { startOrderSite } from '../support/order-site.js';
import { createScope, stdioAgent, until } from '../support/relay.js';
import { libraryTag, startBrowser, startExtension } from '../support/top-level.js';

/** The page has given up waiting for a navigation by now, and so has a relay that cannot ask the browser. */
const PAST_THE_PAGES_WAIT_MS = 11_000;

const ways = {
  'a socket': { socket: true },
  'the extension': { extension: true },
  'both, with native WebMCP': { socket: true, extension: true, args: ['--enable-features=WebMCP'] },
};

function assertOrdered({ status, text, next }, item) {
  assert.deepEqual([status, next], ['ok', undefined], text);
  assert.match(text, new RegExp(`Ordered ${item}\\b`));
}

for (const [way, { socket, extension, args }] of Object.entries(ways)) {
  describe(`through ${way}`, () => {
    const scope = createScope();
    let browser;
    before(async () => {
      browser = await (extension ? startExtension(scope, args) : startBrowser(scope));
      if (extension) await browser.allowAll(true).then(() => browser.giveSiteTools(false));
    });
    after(scope.end);

    async function openShop(t, settings) {
      const agent = await stdioAgent(t, settings);
      if (extension) await browser.connect(agent.port);
      const site = await startOrderSite(t, { head: libraryTag(socket ? agent.port : undefined) });
      const tab = await browser.open(t, site.url);
      await agent.tool('order');
      // Chrome's ids are larger than the pages' own numbers.
      if (extension) await until(async () => (await agent.pageTools())[0]?.tabId > 1e6);
      return { agent, site, tab };
    }

    it('a call gets the outcome from the next page, also after a second hop, back, forward and reload', async (t) => {
      const { agent, site, tab } = await openShop(t, { era: '2026' });
      assertOrdered(await agent.outcome('order', { item: 'tea' }), 'tea');
      assertOrdered(await agent.outcome('order', { item: 'jam', way: 'hop' }), 'jam');
      const pageUrl = async () => (await agent.pageTools())[0]?.url;
      for (const [move, item, arrival] of [
        ['history.back()', 'egg', 'item=tea'],
        ['history.go(-2)', 'ham', '/shop'],
        ['history.back()', '', '/shop'],
        ['history.forward()', 'oil', 'item=ham'],
      ]) {
        await tab.evaluate(move).catch(() => {});
        await until(async () => (await pageUrl())?.endsWith(arrival));
        if (item) assertOrdered(await agent.outcome('order', { item, way: 'direct' }), item);
      }
      await tab.reload();
      const refused = await agent.call('order', { item: 'rye', way: 'refused' });
      assert.deepEqual([refused.isError, refused.structuredContent.status], [true, 'rejected']);
      assert.deepEqual(site.posts, ['tea', 'jam', 'egg', 'ham', 'oil', 'rye']);
    });

    it('two tabs that move at once each get their own outcome, and their own names for what comes next', async (t) => {
      const { agent, site } = await openShop(t);
      await browser.open(t, site.url);
      const [one, two] = await until(
        async () =>
          (await agent.names()).filter((name) => /^order/.test(name)).length === 2 && agent.pageTools(),
      );
      const calls = [
        agent.outcome(one.name, { item: 'tea', way: 'slow' }),
        agent.outcome(two.name, { item: 'jam', way: 'slow' }),
      ];
      await until(() => site.posts.length === 2);
      site.release();
      const [first, second] = await Promise.all(calls);
      assertOrdered(first, 'tea');
      assertOrdered(second, 'jam');
      assert.deepEqual([first.tools[0].name, second.tools[0].name], ['order', two.name]);
      assert.match(second.text, new RegExp(`call order as ${two.name}`));
      for (const [{ tabId }, item] of [
        [one, 'tea'],
        [two, 'jam'],
      ]) {
        assertOrdered(await agent.outcome('webmcp_call_tool', { name: 'last_outcome', tabId }), item);
      }
    });

    it('a call that comes while the tab moves is held for the next page, whoever moved it', async (t) => {
      const { agent, site, tab } = await openShop(t);
      const first = agent.outcome('order', { item: 'tea', way: 'slow' });
      await until(() => site.posts.length);
      const second = agent.outcome('order', { item: 'jam' });
      await agent.tools();
      assert.deepEqual(site.posts, ['tea']);
      site.release();
      assertOrdered(await first, 'tea');
      assertOrdered(await second, 'jam');

      await tab.locator('[name=item]').fill('egg');
      await tab.locator('[name=way]').fill('slow');
      await tab.getByRole('button', { name: 'Order' }).click({ noWaitAfter: true });
      await until(() => site.posts.length === 3);
      const third = agent.outcome('order', { item: 'ham', way: 'direct' });
      await delay(1000);
      assert.equal(site.posts.length, 3);
      site.release();
      assertOrdered(await third, 'ham');
      assert.deepEqual(site.posts, ['tea', 'jam', 'egg', 'ham']);
    });

    it('a held call reaches neither another origin nor another tab', async (t) => {
      const { agent, site } = await openShop(t);
      await browser.open(t, site.url);
      await until(async () => (await agent.pageTools()).length === 2);
      const first = agent.outcome('order', { item: 'tea', way: 'abroad' });
      await until(() => site.posts.length);
      assert.match(await agent.text('order', { item: 'jam' }), /nothing was sent.*order_/);
      const { status, text, url, next } = await first;
      assert.deepEqual([status, next, site.posts], ['sent', undefined, ['tea']]);
      assert.match(text, /another origin/);
      if (extension) assert.equal(url, `${site.abroad.origin}/checkout`);
    });

    it('a page without the library, and an answer with no page, give sent and say so', async (t) => {
      const { agent, site } = await openShop(t);
      const empty = await agent.outcome('order', { item: 'tea', way: 'empty' });
      assert.deepEqual([empty.status, empty.next], ['sent', undefined]);
      assert.match(empty.text, /no content/);
      const bare = await agent.outcome('order', { item: 'jam', way: 'bare' });
      assert.deepEqual([bare.status, bare.url, bare.next], ['sent', `${site.origin}/bare`, undefined]);
      assert.match(bare.text, /without the library/);
      assert.deepEqual(site.posts, ['tea', 'jam']);
    });

    it('a slow server still gives the true outcome', async (t) => {
      const { agent, site } = await openShop(t);
      const calling = agent.outcome('order', { item: 'tea', way: 'slow' });
      await delay(PAST_THE_PAGES_WAIT_MS);
      site.release();
      let outcome = await calling;
      if (!extension) {
        assert.equal(outcome.status, 'sent');
        await until(async () => (await agent.pageTools())[0]?.url.includes('thanks'));
        outcome = await agent.outcome('last_outcome');
      }
      assertOrdered(outcome, 'tea');
      assert.deepEqual(site.posts, ['tea']);
    });
  });
}
