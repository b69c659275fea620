// What a page pays for having tools, beside @mcp-b/global and Chromium's own form tools.
import { callOver, toolsOf } from '../test/support/agent.js';
import { downloadedKb } from '../test/support/downloads.js';
import { createScope } from '../test/support/relay.js';
import { startBrowser, startSite } from '../test/support/top-level.js';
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
  'the floor: ready-made tools on the polyfill': {
    src: '/node_modules/@w3c/webmcp-polyfill/dist/polyfill.js',
    form: declared,
    readyMade: true,
  },
};
const [, MCP_B, NATIVE, NOTHING, FLOOR] = Object.keys(subjects);

const forms = (subject, count) =>
  repeat(count, (n) =>
    subject.form(
      `form${n}`,
      `${repeat(10, (i) => `<p><label for="i${n}-${i}">Question ${i}</label><input id="i${n}-${i}" name="answer${i}"></p>`)}<button>Go</button>`,
    ),
  );
const longFeed = (subject) =>
  `${forms(subject, 20)}<ul id="feed" hidden>${repeat(10_000, (i) => `<li>Entry ${i}</li>`)}</ul>`;

// These four run in the page.

async function startScript(src) {
  const script = document.createElement('script');
  script.text = await (await fetch(src)).text();
  // The classic build takes the address of its chunks from here.
  Object.defineProperty(script, 'src', { value: src });
  const started = performance.now();
  document.head.append(script);
  const elapsed = performance.now() - started;
  if (!document.modelContext) throw new Error('The script did not start');
  return elapsed;
}

async function becomeTools({ html, count, readyMade }) {
  const started = performance.now();
  document.querySelector('main').insertAdjacentHTML('beforeend', html);
  for (let i = 0; readyMade && i < count; i++) {
    document.modelContext.registerTool({ name: `form${i}`, description: 'A form', execute() {} });
  }
  for (let tools = []; tools.length < count; tools = await document.modelContext.getTools()) {
    if (tools.length) await new Promise(setTimeout);
  }
  return performance.now() - started;
}

/** One change per task for half a second, so that whatever a library defers is paid for too. */
async function changeFeed() {
  await new Promise((resolve) => setTimeout(resolve, 500));
  const feed = document.getElementById('feed');
  const { port1, port2 } = new MessageChannel();
  const started = performance.now();
  let count = 0;
  await new Promise((resolve) => {
    port1.onmessage = () => {
      const entry = feed.appendChild(feed.firstElementChild);
      entry.className = `seen${++count % 2}`;
      if (performance.now() - started > 500) resolve();
      else port2.postMessage(null);
    };
    port2.postMessage(null);
  });
  return ((performance.now() - started) * 1000) / count;
}

async function schemaLength() {
  let tool;
  while (!([tool] = await document.modelContext.getTools()).length) await new Promise(setTimeout);
  return (tool.inputSchema.length ? tool.inputSchema : JSON.stringify(tool.inputSchema)).length;
}

const discovery = (count, peers, goal) => ({
  measure: `${count} forms of 10 fields become tools`,
  unit: 'ms',
  peers,
  goal,
  rounds: count > 100 ? 5 : 9,
  take: (tab, subject) =>
    tab.evaluate(becomeTools, { html: forms(subject, count), count, readyMade: subject.readyMade }),
});

const measures = [
  {
    measure: 'Downloaded before any agent appears',
    unit: 'kB gzipped',
    peers: [MCP_B],
    goal: 1 / 3,
    rounds: 1,
    body: (subject) => forms(subject, 1),
    take: (tab, _, site) => tab.waitForLoadState('networkidle').then(() => downloadedKb(site)),
  },
  {
    measure: "Downloaded after an MCP client's first call of a form",
    unit: 'kB gzipped',
    peers: [MCP_B],
    goal: 100 / 73.4,
    rounds: 1,
    body: (subject) => forms(subject, 1),
    take: (tab, subject, site) =>
      (subject === subjects.ours ? callOver(tab, 'form0') : toolsOf(tab)).then(() => downloadedKb(site)),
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
  discovery(100, [MCP_B, NATIVE], 1 / 2),
  discovery(100, [FLOOR]),
  discovery(500, [MCP_B, NATIVE], 1 / 4),
  discovery(500, [FLOOR]),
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
    for (const { peers, rounds, body, isBare, take, ...row } of measures) {
      const samples = new Map(['ours', ...peers].map((name) => [name, []]));
      for (let round = 0; round < rounds; round++) {
        for (const [name, values] of samples) {
          const subject = subjects[name];
          site.requests.length = 0;
          const head = subject.src && !isBare ? `<script src="${subject.src}"></script>` : '';
          const tab = await (subject.native ? native : plain).open(
            scope,
            site.page(body?.(subject) ?? '', { head }),
          );
          values.push(await take(tab, subject, site));
          await tab.close();
        }
      }
      const [[peerName, peer]] = peers
        .map((name) => [name, median(samples.get(name))])
        .sort((a, b) => a[1] - b[1]);
      rows.push({ ...row, ours: median(samples.get('ours')), peer, peerName });
    }
    return rows;
  } finally {
    await scope.end();
  }
}
