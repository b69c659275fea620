// What a page pays for having tools, beside @mcp-b/global and Chromium's own form tools.
import { callEachKind, downloadedKb, everyKindOfTool } from '../test/support/downloads.js';
import { createScope } from '../test/support/relay.js';
import { startBrowser, startSite } from '../test/support/top-level.js';
import { changeFeed } from './support/change-feed.js';
import { median } from './support/median.js';
import { repeat } from './support/repeat.js';

const declared = (name, fields) => `<form toolname="${name}" tooldescription="A form">${fields}</form>`;

const subjects = {
  ours: {
    src: '/dist/webmcp-elements.js',
    form: (name, fields) =>
      `<webmcp-form-tool name="${name}" description="A form" autosubmit stay><form action="/found">${fields}</form></webmcp-form-tool>`,
  },
  '@mcp-b/global 5.1.0': { src: '/node_modules/@mcp-b/global/dist/index.iife.js', form: declared },
  'native Chromium': { native: true, form: declared },
  'no library': { form: declared },
};
const [, MCP_B, NATIVE, NOTHING] = Object.keys(subjects);

const LOADER = '/dist/webmcp-elements.loader.js';

const forms = (subject, count) =>
  repeat(count, (n) =>
    subject.form(
      `form${n}`,
      `${repeat(10, (i) => `<p><label for="i${n}-${i}">Question ${i}</label><input id="i${n}-${i}" name="answer${i}"></p>`)}<button>Go</button>`,
    ),
  );
const longFeed = (subject) =>
  `${forms(subject, 20)}<ul id="feed" hidden>${repeat(10_000, (i) => `<li>Entry ${i}</li>`)}</ul>`;

// These three run in the page.

async function startScript(src) {
  const script = document.createElement('script');
  script.text = await (await fetch(src)).text();
  // The classic build takes the address of its chunks from here.
  Object.defineProperty(script, 'src', { value: src });
  const started = performance.now();
  document.head.append(script);
  const elapsed = performance.now() - started;
  if (!('modelContext' in document)) throw new Error('The script did not start');
  return elapsed;
}

/**
 * Until the tools are listed and the page is painted, so that a page with no library gives the cost of the
 * markup alone.
 */
async function becomeTools({ html, count }) {
  const started = performance.now();
  document.querySelector('main').insertAdjacentHTML('beforeend', html);
  while ((await document.modelContext?.getTools())?.length < count) await new Promise(setTimeout);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - started;
}

async function schemaLength() {
  let tool;
  while (!([tool] = await document.modelContext.getTools()).length) await new Promise(setTimeout);
  return (tool.inputSchema.length ? tool.inputSchema : JSON.stringify(tool.inputSchema)).length;
}

const discovery = (count, goal) => ({
  measure: `${count} forms of 10 fields become tools, above the same page with no library`,
  unit: 'ms',
  peers: [MCP_B, NATIVE],
  floor: NOTHING,
  goal,
  rounds: count > 100 ? 5 : 9,
  take: (tab, subject) => tab.evaluate(becomeTools, { html: forms(subject, count), count }),
});

const firstDownload = (measure, ourScript, budgetKb) => ({
  measure,
  ourScript,
  unit: 'kB gzipped',
  peers: [MCP_B],
  goal: budgetKb / 73.4,
  rounds: 1,
  body: (subject) => forms(subject, 1),
  take: (tab, _, site) => tab.waitForLoadState('networkidle').then(() => downloadedKb(site)),
});

/**
 * A measure's `floor` is a subject whose figure is taken off the others'. `ourScript` replaces our usual one.
 */
const measures = [
  firstDownload('Downloaded by a visitor without an agent, with the loader', LOADER, 2),
  firstDownload('The same with webmcp-elements.js', subjects.ours.src, 26),
  {
    measure: 'Downloaded beyond that to call a form, a click, a src and a read',
    unit: 'kB gzipped',
    peers: [MCP_B],
    goal: 50 / 73.4,
    rounds: 1,
    body: () => everyKindOfTool,
    take: (tab, subject, site) => (subject === subjects.ours ? callEachKind(tab, site) : downloadedKb(site)),
  },
  {
    measure: 'Script start',
    unit: 'ms',
    peers: [MCP_B],
    goal: 1 / 4,
    rounds: 9,
    isBare: true,
    take: (tab, { src }) => tab.evaluate(startScript, src),
  },
  {
    measure: 'Loader start',
    unit: 'ms',
    peers: [MCP_B],
    rounds: 9,
    isBare: true,
    take: (tab, subject) => tab.evaluate(startScript, subject === subjects.ours ? LOADER : subject.src),
  },
  discovery(100, 1 / 2),
  discovery(500, 1 / 8),
  ...[
    [NOTHING, 2],
    [MCP_B, 1 / 2],
  ].map(([peer, goal]) => ({
    measure: 'An unrelated DOM change on a page with 20 form tools',
    unit: 'µs',
    peers: [peer],
    goal,
    rounds: 5,
    body: longFeed,
    take: (tab) => tab.evaluate(changeFeed),
  })),
  {
    measure: 'Schema of a select with 200 options',
    unit: 'characters',
    peers: [MCP_B, NATIVE],
    goal: 1 / 2,
    rounds: 1,
    take: (tab) => tab.evaluate(schemaLength),
    body: (subject) =>
      subject.form(
        'pick',
        `<label>Branch <select name="branch">${repeat(200, (i) => `<option value="${100 + i}">Branch office ${i}</option>`)}</select></label>`,
      ),
  },
];

export default async function measurePage() {
  const scope = createScope();
  try {
    const [site, plain, native] = await Promise.all([
      startSite(scope),
      startBrowser(scope),
      startBrowser(scope, ['--enable-features=WebMCP']),
    ]);
    site.page('Found', { at: '/found' });
    const rows = [];
    for (const { peers, floor, ourScript, rounds, body, isBare, take, ...row } of measures) {
      const samples = new Map(['ours', ...peers, ...(floor ? [floor] : [])].map((name) => [name, []]));
      for (let round = 0; round < rounds; round++) {
        for (const [name, values] of samples) {
          const subject = subjects[name];
          site.requests.length = 0;
          const src = (name === 'ours' && ourScript) || subject.src;
          const head = src && !isBare ? `<script src="${src}"></script>` : '';
          const tab = await (subject.native ? native : plain).open(
            scope,
            site.page(body?.(subject) ?? '', { head }),
          );
          values.push(await take(tab, subject, site));
          await tab.close();
        }
      }
      const figureOf = (name) => median(samples.get(name)) - (floor ? median(samples.get(floor)) : 0);
      const [[peerName, peer]] = peers.map((name) => [name, figureOf(name)]).sort((a, b) => a[1] - b[1]);
      rows.push({ ...row, ours: figureOf('ours'), peer, peerName });
    }
    return rows;
  } finally {
    await scope.end();
  }
}
