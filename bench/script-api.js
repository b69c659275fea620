import { bundleForBrowser } from '../test/support/bundle.js';
import { createScope } from '../test/support/relay.js';
import { libraryTag, startBrowser, startSite } from '../test/support/top-level.js';
import { median } from './support/median.js';

const PEER = '@mcp-b/global 5.1.0';
const client = '<script src="/client.js"></script>';
const heads = {
  ours: libraryTag(),
  peer: '<script src="/node_modules/@mcp-b/global/dist/index.iife.js"></script>',
};

// The rest runs in the page.

async function registerTools(count) {
  const started = performance.now();
  await Promise.all(
    Array.from({ length: count }, (_, i) =>
      document.modelContext.registerTool({ name: `t${i}`, description: 'Tool', execute: () => i }),
    ),
  );
  const elapsed = performance.now() - started;
  if ((await document.modelContext.getTools()).length !== count) throw new Error('Tools are missing');
  return elapsed;
}

/** Microseconds per request of a stock client, once the code is warm. */
async function timeRequests({ via, list, tools = 1, rows = 0, repeats }) {
  const iframe = document.querySelector('iframe');
  const { modelContext } = via === 'iframe' ? iframe.contentDocument : document;
  const item = {
    type: 'object',
    properties: { id: { type: 'integer' }, label: { type: 'string' } },
    required: ['id'],
  };
  const inputSchema = {
    type: 'object',
    properties: { text: { type: 'string' }, rows: { type: 'array', items: item } },
    required: ['text'],
  };
  const execute = (input) => ({ content: [{ type: 'text', text: input.text }] });
  await Promise.all(
    Array.from({ length: tools }, (_, i) =>
      modelContext.registerTool({ name: `t${i}`, description: 'Echo', inputSchema, execute }),
    ),
  );
  const { connect, IframeParentTransport } = window.stockMcp;
  const client = await connect(
    via === 'iframe' ? new IframeParentTransport({ iframe, targetOrigin: location.origin }) : undefined,
  );
  const input = {
    text: 'hello',
    ...(rows && { rows: Array.from({ length: rows }, (_, id) => ({ id, label: `Row ${id}` })) }),
  };
  async function request() {
    const isRight = list
      ? (await client.listTools()).tools.length === tools
      : (await client.callTool({ name: 't0', arguments: input })).content[0].text === 'hello';
    if (!isRight) throw new Error('Wrong answer');
  }
  for (let i = 0; i < repeats; i++) await request();
  const started = performance.now();
  for (let i = 0; i < repeats; i++) await request();
  return ((performance.now() - started) * 1000) / repeats;
}

const measures = [
  {
    measure: '300 script tools registered',
    unit: 'ms',
    goal: 1 / 20,
    rounds: 3,
    take: registerTools,
    input: 300,
  },
  {
    measure: 'MCP call over the tab transport',
    unit: 'µs',
    goal: 1,
    take: timeRequests,
    input: { repeats: 3000 },
  },
  {
    measure: 'MCP call over the iframe transport',
    unit: 'µs',
    goal: 1,
    take: timeRequests,
    input: { via: 'iframe', repeats: 3000 },
  },
  {
    measure: 'MCP call with 100 rows of arguments',
    unit: 'µs',
    goal: 1,
    take: timeRequests,
    input: { rows: 100, repeats: 500 },
  },
  {
    measure: 'MCP list of 30 tools',
    unit: 'µs',
    goal: 1,
    take: timeRequests,
    input: { list: true, tools: 30, repeats: 200 },
  },
];

export default async function scriptApi() {
  const scope = createScope();
  try {
    const [browser, site, body] = await Promise.all([
      startBrowser(scope),
      startSite(scope),
      bundleForBrowser("import './test/support/mcp-client.js';"),
    ]);
    site.routes.set('/client.js', () => ({ body }));
    const rows = [];
    for (const { measure, unit, goal, rounds = 7, take, input } of measures) {
      const samples = { ours: [], peer: [] };
      for (let round = 0; round < rounds; round++) {
        for (const [subject, head] of Object.entries(heads)) {
          const url =
            input.via === 'iframe'
              ? site.page(`<iframe src="${site.page('', { head })}"></iframe>`, { head: client })
              : site.page('', { head: head + client });
          const tab = await browser.open(scope, url);
          samples[subject].push(await tab.evaluate(take, input));
          await tab.close();
        }
      }
      rows.push({
        measure,
        unit,
        ours: median(samples.ours),
        peer: median(samples.peer),
        peerName: PEER,
        goal,
      });
    }
    return rows;
  } finally {
    await scope.end();
  }
}
