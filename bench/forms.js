// What an autosubmit call adds to the server's own time, at the usual size and at ten times that.
import { callOver } from '../test/support/agent.js';
import { createScope } from '../test/support/relay.js';
import { libraryTag, startBrowser, startSite } from '../test/support/top-level.js';
import { median } from './support/median.js';
import { repeat } from './support/repeat.js';

const ROUNDS = 21;
const articles = (count) =>
  repeat(
    count,
    (i) =>
      `<article><h2><a href="/a/${i}">Article ${i}</a></h2><p>A few <b>words</b> on subject ${i}.</p></article>`,
  );

/** Runs in the page. Gives the milliseconds of each call, less those of a bare fetch of the same answer. */
async function timeCalls({ via, fields, url, rounds }) {
  const [tool] = await document.modelContext.getTools();
  const call =
    via === 'MCP'
      ? async (input) => (await window.agent.callTool({ name: 'find', arguments: input })).structuredContent
      : async (input) => JSON.parse(await document.modelContext.executeTool(tool, input));
  const added = [];
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    const { status } = await call(
      Object.fromEntries(Array.from({ length: fields }, (_, i) => [`f${i}`, `Round ${round}`])),
    );
    const called = performance.now();
    await (await fetch(url)).text();
    if (status !== 'ok') throw new Error(`The call was ${status}`);
    added.push(called - started - (performance.now() - called));
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return added;
}

export default async function measureForms() {
  const scope = createScope();
  try {
    const [site, browser] = await Promise.all([startSite(scope), startBrowser(scope)]);
    const rows = [];
    for (const via of ['document.modelContext', 'MCP']) {
      const times = [];
      for (const scale of [1, 10]) {
        const fields = 10 * scale;
        const url = site.page(articles(20 * scale));
        const form = `<webmcp-form-tool name="find" description="Find" autosubmit stay><form action="${url}">
          ${repeat(fields, (i) => `<p><label>Field ${i} <input name="f${i}"></label></p>`)}<button>Find</button></form></webmcp-form-tool>`;
        const tab = await browser.open(
          scope,
          site.page(form + articles(200 * scale), { head: libraryTag() }),
        );
        await callOver(tab, 'find');
        times.push(median(await tab.evaluate(timeCalls, { via, fields, url, rounds: ROUNDS })));
        await tab.close();
      }
      rows.push(
        {
          measure: `Added to the server's time through ${via}: 10 fields, a page of 1,000 elements`,
          unit: 'ms',
          ours: times[0],
          peer: 20,
          peerName: 'the budget',
          goal: 1,
        },
        {
          measure: 'The same with ten times the fields, page and answer',
          unit: 'ms',
          ours: times[1],
          peer: times[0] * 10,
          peerName: 'ten small calls',
          goal: 1,
        },
      );
    }
    return rows;
  } finally {
    await scope.end();
  }
}
