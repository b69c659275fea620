import { chromium } from 'playwright-core';
import { startDemo } from '../demo/server.js';
import { chromiumArgs, findChromium } from '../scripts/chromium.js';

const FRAME_MS = 1000 / 60;
const ROUNDS = 21;

/**
 * Runs in the page. Gives the milliseconds of each frame that drew an update:
 * script, style, layout and paint.
 */
async function timeUpdates(rounds) {
  const root = document.querySelector('webmcp-inspector').shadowRoot;
  const { modelContext, modelContextTesting } = navigator;
  const inputSchema = {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'What to look for' },
      page: { type: 'integer', minimum: 1 },
    },
  };
  let tools = 0;
  let calls = 0;
  const register = () =>
    modelContext.registerTool({
      name: `tool_${tools++}`,
      description: 'Looks something up',
      inputSchema,
      execute: (input) => input,
    });
  const call = () =>
    modelContextTesting.executeTool(
      `tool_${calls % 1000}`,
      JSON.stringify({ query: `query ${calls++}`, page: 1 }),
    );
  const afterFrame = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => scheduler.postTask(resolve, { priority: 'user-blocking' })),
    );
  const showTab = (label) =>
    [...root.querySelectorAll('[role=tab]')].find((tab) => tab.textContent.includes(label)).click();
  const type = (text) =>
    Object.assign(root.querySelector('[type=search]'), { value: text }).dispatchEvent(
      new Event('input', { bubbles: true }),
    );

  // What a person does is drawn at once, so it is done inside the frame.
  // What the page does is drawn in the next one.
  async function time({ byPage, byPerson }) {
    await afterFrame();
    const before = root.textContent;
    let started;
    requestAnimationFrame(() => {
      started = performance.now();
      byPerson?.();
    });
    await byPage?.();
    await afterFrame();
    const elapsed = performance.now() - started;
    if (root.textContent === before) throw new Error('The inspector drew nothing in the timed frame');
    return elapsed;
  }

  while (tools < 1000) register();
  while (calls < 1000) await call();
  const updates = {
    'a tool is registered': { tab: 'Tools', byPage: register },
    'the tools are searched': { tab: 'Tools', byPerson: () => type(`tool_${1 + (calls % 9)}`) },
    'a call is logged': { tab: 'Calls', byPage: call },
    'Why not is brought up to date': { tab: 'Why not', byPage: register },
  };
  const times = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, update] of Object.entries(updates)) {
      showTab(update.tab);
      // The host hears of each new tool in tasks of its own, which are not the inspector's.
      await new Promise(requestIdleCallback);
      (times[name] ??= []).push(await time(update));
    }
  }
  return times;
}

export default async function inspector() {
  const demo = await startDemo();
  const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumArgs });
  try {
    const page = await browser.newPage();
    await page.goto(`${demo.url}elements`);
    await page.getByRole('tab', { name: 'Tools' }).waitFor();
    return Object.entries(await page.evaluate(timeUpdates, ROUNDS)).map(([update, times]) => ({
      measure: `Inspector with 1,000 tools and 1,000 calls: ${update}`,
      unit: 'ms',
      ours: times.sort((one, other) => one - other)[times.length >> 1],
      peer: FRAME_MS,
      peerName: 'one frame at 60 Hz',
      goal: 1,
    }));
  } finally {
    await browser.close();
    await demo.close();
  }
}
