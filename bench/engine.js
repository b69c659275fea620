// How soon a landing page gives its outcome, and what a call costs in a hidden tab, whose timers the browser
// throttles.
import { spawn } from 'node:child_process';
import { chromiumArgs, findChromium } from '../scripts/chromium.js';
import { createScope, tempFolder, until } from '../test/support/relay.js';
import { libraryTag, startBrowser, startSite } from '../test/support/top-level.js';
import { median } from './support/median.js';
import { repeat } from './support/repeat.js';

const ROUNDS = 9;
const SELECTS = 4;
const form = (action, fields) =>
  `<webmcp-form-tool name="save" description="Save" autosubmit><form method="post" action="${action}">${fields}<button>Save</button></form></webmcp-form-tool>`;

/** The landing page notes the time from its `load` to the outcome. */
async function timeLandings(site, browser, scope, paragraphs) {
  const script = `addEventListener('load', () => (window.loadedAt = performance.now()));
    window.took = new Promise((resolve) => WebMCP.getRegistry().addEventListener('record', ({ detail }) => {
      if (detail.continues) resolve(detail.status === 'ok' ? performance.now() - loadedAt : NaN);
    }));`;
  const main = `<p class="success">Saved</p>${repeat(paragraphs, (i) => `<p>Line ${i} with <a href="/${i}">a link</a> and <b>words</b>.</p>`)}`;
  const start = site.page(
    form(site.page(main + form('/next', '<input name="who">'), { head: libraryTag(), script }), ''),
    { head: libraryTag() },
  );
  const tab = await browser.open(scope, start);
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await tab.goto(start);
    await Promise.all([
      tab.waitForNavigation(),
      tab.evaluate(() => void navigator.modelContextTesting.executeTool('save', {})),
    ]);
    // Polling would set timers in the page, which the landing waits for.
    times.push(await tab.evaluate(() => window.took));
  }
  return median(times);
}

/**
 * Each select gets its options 100 ms after the one before has changed.
 * The page hides itself by opening another tab.
 */
const HIDDEN_PAGE = `const selects = [...document.querySelectorAll('select')];
  const refill = (select) => select?.replaceChildren(new Option(''), new Option('a'), new Option('b'));
  let onRefill = () => {};
  selects.forEach((select, i) => (select.onchange = () => setTimeout(() => (refill(selects[i + 1]), onRefill()), 100)));
  refill(selects[0]);
  document.forms[0].onsubmit = (event) => event.respondWith('Saved');
  const call = (value) => navigator.modelContextTesting.executeTool('save', Object.fromEntries(selects.map(({ name }) => [name, value])));
  const time = async (work) => { const started = performance.now(); await work(); return performance.now() - started; };
  onload = async () => {
    await call('b');
    open('about:blank');
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve));
    // Throttling begins after a grace of ten seconds.
    await new Promise((resolve) => setTimeout(resolve, 12_000));
    const alone = await time(async () => {
      for (const select of selects) await new Promise((resolve) => ((onRefill = resolve), select.onchange()));
    });
    let status;
    const ours = await time(async () => ({ status } = await call('a')));
    fetch('/times?' + new URLSearchParams({ alone, ours, status, hidden: document.hidden }));
  };`;

/** With no debugger attached, which would keep the tab awake. */
async function timeHiddenTab(site, scope) {
  const fields = repeat(SELECTS, (i) => `<select name="s${i}"></select>`);
  const url = site.page(form('/save', fields), { head: libraryTag(), script: HIDDEN_PAGE });
  const flags = [
    ...chromiumArgs,
    '--headless',
    '--disable-popup-blocking',
    '--remote-debugging-port=0',
    `--user-data-dir=${tempFolder()}`,
  ];
  const browser = spawn(findChromium(), [...flags, url], { stdio: 'ignore' });
  scope.after(() => browser.kill());
  const line = await until(() => site.requests.find((request) => request.startsWith('GET /times')), 120);
  const { alone, ours, status, hidden } = Object.fromEntries(new URLSearchParams(line.split('?')[1]));
  if (status !== 'ok' || hidden !== 'true') throw new Error(`The hidden tab reported ${line}`);
  return { ours: Number(ours), peer: Number(alone) };
}

export default async function measureEngine() {
  const scope = createScope();
  try {
    const [site, browser] = await Promise.all([startSite(scope), startBrowser(scope)]);
    const usual = await timeLandings(site, browser, scope, 300);
    const large = await timeLandings(site, browser, scope, 3000);
    const rows = [
      {
        measure: "From a landing page's load to the outcome, 1,000 elements",
        ours: usual,
        peer: 100,
        peerName: 'the budget',
        goal: 1,
      },
      {
        measure: 'The same with ten times the elements',
        ours: large,
        peer: usual * 10,
        peerName: 'ten usual pages',
        goal: 1,
      },
      {
        measure: 'Four dependent selects in a hidden tab',
        ...(await timeHiddenTab(site, scope)),
        peerName: "the page's own timers",
        goal: 1.1,
      },
    ];
    return rows.map((row) => ({ ...row, unit: 'ms' }));
  } finally {
    await scope.end();
  }
}
