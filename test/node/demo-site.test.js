import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { after, before, describe, it } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { callOver } from '../support/agent.js';
import { createScope } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';

describe("the demo's pages that have only <webmcp-site>, over MCP", () => {
  const scope = createScope();
  let browser;
  before(async () => (browser = await startBrowser(scope)));
  after(() => scope.end());

  async function visit(t, path) {
    const demo = await startDemo();
    t.after(() => demo.close());
    const tab = await browser.open(t, demo.url + path);
    await tab.setViewportSize({ width: 1400, height: 900 });
    const changes = [];
    tab.on(
      'request',
      (request) =>
        request.method() !== 'GET' && changes.push(`${request.method()} ${new URL(request.url()).pathname}`),
    );
    const call = (name, input) => callOver(tab, name, input);
    /** The agent fills the form in, and the person presses its button. */
    async function callWithPerson(name, input, button) {
      const calling = call(name, input);
      await tab.getByRole('button', { name: 'Decline' }).waitFor();
      await tab.getByRole('button', { name: button, exact: true }).click();
      return calling;
    }
    return { tab, call, callWithPerson, changes };
  }

  it('searches, pages through the guides and reads one', async (t) => {
    const { tab, call } = await visit(t, '');
    assert.match((await call('search_site', { q: 'frost' })).text, /\[Garlic\]\(\/guides\/Garlic\)/);
    const [, next] = /\[Next\]\((.*)\)/.exec((await call('open_page', { url: '/guides' })).text);
    const [, beans] = /\[Runner beans\]\((.*)\)/.exec((await call('open_page', { url: next })).text);
    assert.match((await call('open_page', { url: beans })).text, /^# Runner beans\n\nSow in May/);
    assert.deepEqual([await tab.locator('main h1').innerText(), tab.problems], ['Runner beans', []]);
  });

  it('orders in two steps, through a combobox and a refusal', async (t) => {
    const { tab, callWithPerson, changes } = await visit(t, 'order');
    const refused = await callWithPerson(
      'review_order',
      { box: 'Flowers for bees', name: 'Ada', address: 'Mill Lane' },
      'Review order',
    );
    assert.deepEqual([refused.status, refused.fields[0].name], ['rejected', 'address']);
    const review = await callWithPerson('review_order', { address: '3 Mill Lane' }, 'Review order');
    assert.match(review.text, /Flowers for bees, €11/);
    assert.ok(review.tools.some(({ name }) => name === 'place_order'));
    const placed = await callWithPerson('place_order', {}, 'Place order');
    assert.deepEqual([placed.status, new URL(tab.url()).pathname], ['ok', '/orders/1']);
    assert.deepEqual(changes, ['POST /order/review', 'POST /order/review', 'POST /order']);
  });

  it('writes in the editor, and deletes through a menu once the person allows it', async (t) => {
    const { tab, call, callWithPerson, changes } = await visit(t, 'diary');
    const added = await callWithPerson(
      'add_entry',
      { title: 'Beans', text: 'Canes are up.\nSown too.' },
      'Add entry',
    );
    assert.equal(added.status, 'ok');
    assert.equal(await tab.locator('.entries p').first().innerText(), 'Canes are up.\nSown too.');
    const deleted = await callWithPerson('press_button', { label: 'Delete: First frost' }, 'Allow');
    assert.deepEqual([deleted.status, changes], ['ok', ['POST /diary', 'DELETE /diary/1']]);
    assert.doesNotMatch((await call('read_page')).text, /## First frost/);
  });

  it('passes axe on each page, and fits a phone', async (t) => {
    const { tab } = await visit(t, '');
    const axe = await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
    await tab.setViewportSize({ width: 375, height: 800 });
    for (const path of ['/', '/guides', '/order', '/diary']) {
      await tab.goto(new URL(path, tab.url()).href);
      await tab.evaluate(axe);
      const { violations } = await tab.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${path} ${id} ${nodes[0].html}`),
        [],
      );
      assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth), 375, path);
    }
  });
});
