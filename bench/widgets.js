// What working a widget adds to a call: one package of each kind, and three large inputs.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { bundleForBrowser } from '../test/support/bundle.js';
import { createScope } from '../test/support/relay.js';
import { libraryTag, startBrowser, startSite } from '../test/support/top-level.js';
import { cases } from '../test/widgets/cases/index.js';
import { assetTags, post } from '../test/widgets/cases/markup.js';
import { median } from './support/median.js';
import { repeat } from './support/repeat.js';

const ROUNDS = 3;
const BUDGET_MS = 300;
const OF_EACH_KIND = [
  'react-select',
  'Select2, several',
  'Radix Select',
  'jQuery UI autocomplete',
  'Tagify',
  'Radix Switch',
  'Radix Slider',
  'Quill',
  'CodeMirror 6',
  'flatpickr',
  'MUI DatePicker',
  'AutoNumeric',
  'Dropzone',
];

const rows = (count) => ({
  html: post(
    '<div id="rows"><p><input name="a[0][x]"><input name="a[0][y]"></p></div><button type="button" id="more">Add a row</button>',
  ),
  app: `more.onclick = () => rows.insertAdjacentHTML('beforeend', rows.firstChild.outerHTML.replaceAll('[0]', '[' + rows.children.length + ']'));`,
  args: { a: Array.from({ length: count }, (_, i) => ({ x: `x${i}`, y: `y${i}` })) },
});
const measured = {
  ...Object.fromEntries(OF_EACH_KIND.map((name) => [name, cases[name]])),
  '5 rows': rows(5),
};
const large = {
  '50 rows': rows(50),
  'Select2 with 2,000 options': {
    ...cases.Select2,
    html: post(`<select id="w" name="fruit">${repeat(2000, (i) => `<option>Sort ${i}</option>`)}</select>`),
    args: { fruit: 'Sort 1999' },
  },
  'CodeMirror 6 with 10,000 lines': {
    ...cases['CodeMirror 6'],
    args: { body: repeat(10_000, (i) => `line(${i});\n`) },
  },
};

/** Runs before the library, and notes the longest of the page's own timers that has run out. */
const noteTimers = `{ const start = setTimeout; window.longestTimer = 0;
  window.setTimeout = (run, ms, ...more) => {
    const caller = new Error().stack.split('\\n').slice(2).find((line) => line.includes('://') && !line.includes('webmcp-elements'));
    return start(() => { if (caller) longestTimer = Math.max(longestTimer, ms || 0); run(...more); }, ms);
  }; }`;

/**
 * Runs in the page.
 * Gives the milliseconds from the call to the submit, and how many of them were one timer of the page.
 */
async function timeFilling(args) {
  await new Promise((resolve) => setTimeout(resolve, 500));
  const [tool] = await document.modelContext.getTools();
  window.longestTimer = 0;
  const started = performance.now();
  return new Promise((resolve, reject) => {
    addEventListener('submit', () => resolve([performance.now() - started, window.longestTimer]), true);
    document.modelContext.executeTool(tool, args).then(reject);
  });
}

export default async function measureWidgets() {
  if (!existsSync('test/widgets/node_modules')) {
    execFileSync('npm', ['ci', '--ignore-scripts', '--include=dev', '--prefix', 'test/widgets']);
  }
  const scope = createScope();
  try {
    const [site, browser] = await Promise.all([startSite(scope), startBrowser(scope)]);
    /** Each round is a page's first call, so it includes the download of the code. */
    async function time({ html, app, assets = [], ready = 'form', args }) {
      for (const file of assets) {
        const path = `test/widgets/node_modules/${file}`;
        const headers = file.endsWith('.css') ? { 'content-type': 'text/css' } : {};
        site.routes.set(`/${path}`, () => ({ headers, body: readFileSync(path) }));
      }
      const url = site.page(
        `${html}<webmcp-form-tool name="t" description="Test" for="form" autosubmit stay></webmcp-form-tool>`,
        {
          head: `<script>${noteTimers}</script>${libraryTag()}${assetTags(assets).replaceAll(' defer', '')}`,
          script: app && (await bundleForBrowser(app)),
        },
      );
      const times = [];
      for (let round = 0; round < ROUNDS; round++) {
        const tab = await browser.open(scope, url);
        await tab.waitForSelector(ready, { state: 'attached' });
        times.push(await tab.evaluate(timeFilling, args));
        await tab.close();
      }
      return {
        total: median(times.map(([total]) => total)),
        own: median(times.map(([total, timer]) => total - timer)),
      };
    }

    const timePlain = () => time({ html: post('<input name="a">'), args: { a: 'x' } });
    // The browser's first pages are slow, and would flatter the widgets.
    await timePlain();
    const plain = await timePlain();
    const results = [];
    for (const [name, widget] of Object.entries({ ...measured, ...large })) {
      const { total, own } = await time(widget);
      results.push({
        measure: `${name}: ${Math.round(total - plain.total)} ms more than a plain input; without the page's longest timer`,
        unit: 'ms',
        ours: Math.max(own - plain.total, 0),
        peer: BUDGET_MS,
        peerName: 'the budget',
        goal: name in large ? undefined : 1,
      });
    }
    return results;
  } finally {
    await scope.end();
  }
}
