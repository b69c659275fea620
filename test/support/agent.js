// A stock MCP client inside a Playwright page.
import { bundleForBrowser } from './bundle.js';
import { until } from './relay.js';

async function withClient(tab, use, argument) {
  if (!(await tab.evaluate(() => 'agent' in window))) {
    // The client gets a Zod setting of its own:
    // a page's CSP would forbid the eval that the debugger allows while it loads.
    await tab.evaluate(`{ const pages = globalThis.__zod_globalConfig; globalThis.__zod_globalConfig = { jitless: true };
      ${await bundleForBrowser("import './test/support/mcp-client.js';")}; globalThis.__zod_globalConfig = pages; }`);
    await tab.evaluate(async () => void (window.agent = await window.stockMcp.connect()));
  }
  return tab.evaluate(use, argument);
}

export const toolsOf = (tab) => withClient(tab, async () => (await window.agent.listTools()).tools);

/** Follows `next` to the page that the tab lands on, with a new client there. */
export async function callOver(tab, name, input) {
  let answer = await callOnceOver(tab, name, input);
  await until(async () => {
    if (!answer.next) return true;
    const later = await callOnceOver(tab, answer.next).catch(() => undefined);
    if (later?.status) answer = later;
  });
  return answer;
}

/** The result's `structuredContent`, with `isError` beside it. */
export async function callOnceOver(tab, name, input = {}) {
  const {
    structuredContent,
    isError = false,
    content,
  } = await withClient(tab, (request) => window.agent.callTool(request), { name, arguments: input });
  return { text: content[0]?.text, ...structuredContent, isError };
}
