// A stock MCP client inside a Playwright page.
import { bundleForBrowser } from './bundle.js';

async function withClient(tab, use, argument) {
  if (!(await tab.evaluate(() => 'agent' in window))) {
    await tab.evaluate(await bundleForBrowser("import './test/support/mcp-client.js';"));
    await tab.evaluate(async () => void (window.agent = await window.stockMcp.connect()));
  }
  return tab.evaluate(use, argument);
}

export const toolsOf = (tab) => withClient(tab, async () => (await window.agent.listTools()).tools);

/** The result's `structuredContent`, with `isError` beside it. */
export async function callOver(tab, name, input = {}) {
  const { structuredContent, isError = false, content } = await withClient(tab, (request) => window.agent.callTool(request), { name, arguments: input });
  return { text: content[0]?.text, ...structuredContent, isError };
}
