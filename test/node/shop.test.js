import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { callOver } from '../support/agent.js';
import { createScope } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';

describe("the demo's shop, over MCP", () => {
  const scope = createScope();
  let browser;
  before(async () => (browser = await startBrowser(scope)));
  after(() => scope.end());

  async function openShop(t) {
    const demo = await startDemo();
    t.after(() => demo.close());
    const tab = await browser.open(t, `${demo.url}shop`);
    const posts = [];
    tab.on('request', (request) => request.method() === 'POST' && posts.push(request.postData()));
    const call = (name, input) => callOver(tab, name, input);
    return { tab, call, posts };
  }

  it('reads the table and looks up an item', async (t) => {
    const { tab, call } = await openShop(t);
    const [basil] = (await call('list_seeds')).data;
    assert.deepEqual(basil, { Seeds: 'Sweet basil', Code: 'basil', Price: '€2.40', Basket: 'Add' });
    assert.equal((await call('get_seeds', { code: basil.Code })).data.seedsPerPacket, 300);
    assert.deepEqual(tab.problems, []);
    assert.equal((await call('get_seeds', { code: 'rose' })).httpStatus, 404);
  });

  it('presses a button, unless it is disabled', async (t) => {
    const { tab, call, posts } = await openShop(t);
    assert.match((await call('add_to_basket', { item: 'Field poppy' })).text, /is disabled: Sold out/);
    const { status, text } = await call('add_to_basket', { item: 'Cherry tomato' });
    assert.deepEqual([status, text], ['ok', 'In your basket: 1 × Cherry tomato.']);
    await tab.locator('#basket', { hasText: 'Cherry tomato' }).waitFor();
    assert.deepEqual([posts, tab.problems], [['code=tomato'], []]);
  });

  it('waits for the person before it orders', async (t) => {
    const { tab, call, posts } = await openShop(t);
    const ordering = call('order_seeds', { code: 'basil', packets: 3 });
    const dialog = tab.getByRole('alertdialog', { name: /Order seeds/ });
    assert.match(await dialog.innerText(), /code\s+basil\s+packets\s+3/);
    assert.deepEqual(posts, []);
    await dialog.getByRole('button', { name: 'Allow' }).click();
    assert.deepEqual((await ordering).data, { order: 1, name: 'Sweet basil', packets: 3, total: 7.2 });
    assert.deepEqual([posts.length, tab.problems], [1, []]);
  });
});
