import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import net from 'node:net';
import { after, before, describe, it } from 'node:test';
import { chromium } from 'playwright-core';
import { startDemo } from '../../demo/server.js';
import { chromiumArgs, findChromium } from '../../scripts/chromium.js';

describe('the demo', () => {
  let demo;
  let browser;

  before(async () => {
    demo = await startDemo({ port: 0 });
    browser = await chromium.launch({ executablePath: findChromium(), args: chromiumArgs });
  });

  after(async () => {
    await browser?.close();
    await demo?.close();
  });

  async function visit(test, options) {
    const page = await browser.newPage(options);
    test.after(() => page.close());
    const problems = [];
    page
      .on('console', (message) => problems.push(message.text()))
      .on('pageerror', (error) => problems.push(error.message));
    await page.goto(`${demo.url}elements`);
    const inspector = page.getByRole('region', { name: 'WebMCP inspector' });
    await inspector.getByRole('button', { name: 'sowing_calendar' }).waitFor();
    return { page, inspector, problems };
  }

  const answerLike = (inspector, hasText) =>
    inspector.getByLabel('text of the answer', { exact: true }).filter({ hasText }).waitFor();
  const get = (path, options) => fetch(new URL(path, demo.url), options);
  const book = (fields) =>
    get('/bookings', {
      method: 'POST',
      body: new URLSearchParams({ workshop: 'seeds', seats: 1, ...fields }),
    });

  it('shows every element with its markup, the inspector open, and no warning', async (test) => {
    const { page, inspector, problems } = await visit(test);
    const printed = (await page.locator('.example > pre').allTextContents()).join();
    for (const tag of ['form-tool', 'tool', 'param', 'site', 'inspector']) {
      assert.ok(printed.includes(`<webmcp-${tag} `), tag);
    }
    await inspector.getByRole('button', { name: 'sowing_calendar' }).click();
    await inspector.getByRole('button', { name: 'Run' }).click();
    assert.match(
      await inspector.getByLabel('text of the answer', { exact: true }).textContent(),
      /Garlic.*October/,
    );
    await inspector.getByRole('tab', { name: 'Suggest' }).click();
    await inspector.getByText('for="#by-light" autosubmit').waitFor();
    assert.deepEqual(problems, []);
  });

  it('searches from the inspector, which exports the call', async (test) => {
    const { page, inspector } = await visit(test);
    await inspector.getByRole('button', { name: 'search_guides' }).click();
    await inspector.getByRole('textbox', { name: 'q' }).fill('shade');
    await page.keyboard.press('Enter');
    assert.match(
      await inspector.getByLabel('text of the answer', { exact: true }).textContent(),
      /ok, HTTP 200.*Lettuce.*Mint/s,
    );
    await inspector.getByRole('tab', { name: 'Calls' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      inspector.getByRole('button', { name: 'Export as JSON' }).click(),
    ]);
    const [call, ...others] = JSON.parse(await readFile(await download.path(), 'utf8'));
    assert.deepEqual([call.arguments, call.status, others], [{ q: 'shade' }, 'ok', []]);
  });

  it("waits for the person to book, gives the server's refusal, and shows the log on the result page", async (test) => {
    const { page, inspector } = await visit(test);
    await inspector.getByRole('button', { name: 'book_workshop' }).click();
    await inspector.getByRole('textbox', { name: 'email' }).fill('member@example.com');
    await inspector.getByRole('combobox', { name: 'workshop' }).selectOption('pruning');
    await inspector.getByRole('button', { name: 'Run' }).click();
    await inspector.getByText('Waiting for the person').waitFor();
    await page.locator('#booking').getByRole('button', { name: 'Book', exact: true }).click();
    await page.getByRole('heading', { name: 'Not booked' }).waitFor();
    await answerLike(inspector, /rejected, HTTP 409.*Pruning fruit trees is full/s);
  });

  for (const [colorScheme, width] of [
    ['light', 1400],
    ['dark', 375],
  ]) {
    it(`passes axe and fits ${width} px in the ${colorScheme} theme`, async (test) => {
      const { page } = await visit(test, { colorScheme, viewport: { width, height: 800 } });
      await page.evaluate(
        await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'),
      );
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    });
  }

  it('takes a booking once, and refuses a repeat or bad input', async () => {
    assert.match(
      await (await book({ email: 'once@example.com', seats: 2 })).text(),
      /You have 2 seats for Saving seeds/,
    );
    assert.equal((await book({ email: 'ONCE@example.com' })).status, 409);
    for (const fields of [
      { email: 'nobody' },
      { email: 'a@example.com', seats: 9 },
      { email: 'a@example.com', workshop: 'toString' },
    ]) {
      assert.equal((await book(fields)).status, 422);
    }
    assert.equal((await book({ email: 'x'.repeat(100_001) })).status, 413);
  });

  it('prints a query as text, and serves no file but its own', async () => {
    assert.doesNotMatch(await (await get('/search?q=<b>bold')).text(), /<b>/);
    for (const path of ['/dist/..%2Fdemo%2Fserver.js', '/dist/missing.js', '/server.js', '/bookings/99']) {
      assert.equal((await get(path)).status, 404, path);
    }
    assert.equal((await get('/dist/%E0')).status, 400);
  });

  it('listens on loopback, fails on a busy port, and frees its own', async () => {
    const { hostname, port } = new URL(demo.url);
    assert.equal(hostname, '127.0.0.1');
    await assert.rejects(startDemo({ port: Number(port) }), { code: 'EADDRINUSE' });
    const other = await startDemo();
    await other.close();
    const server = net.createServer().listen(Number(new URL(other.url).port), hostname);
    await once(server, 'listening');
    server.close();
  });
});
