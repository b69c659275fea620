import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** Gzipped kB of the library files that a `startSite` site has served since `site.requests` was emptied. */
export function downloadedKb({ requests }) {
  const files = new Set(
    requests.flatMap((line) => /^GET (\/(dist|node_modules)\/[^?]+)/.exec(line)?.[1] ?? []),
  );
  return (
    [...files].reduce((sum, file) => sum + gzipSync(readFileSync(`.${file}`), { level: 9 }).length, 0) / 1000
  );
}

/** Its form and its `src` need a page at /found. */
export const everyKindOfTool = `
  <webmcp-form-tool name="form" description="Find" autosubmit stay><form action="/found"><input name="q"></form></webmcp-form-tool>
  <details><summary>More</summary><p>Open on Sundays</p></details>
  <webmcp-tool name="click" description="Unfold" click="summary" autorun></webmcp-tool>
  <webmcp-tool name="src" description="Fetch" src="/found"></webmcp-tool>
  <webmcp-tool name="read" description="Read" read="details"></webmcp-tool>`;

/**
 * Calls each of those tools as the browser's agent does, and gives the kB downloaded beyond the first script.
 */
export async function callEachKind(tab, { requests }) {
  await tab.evaluate(async () => {
    for (const name of ['form', 'click', 'src', 'read']) {
      const tool = (await document.modelContext.getTools()).find((listed) => listed.name === name);
      const { status, text } = JSON.parse(await document.modelContext.executeTool(tool, {}));
      if (!/^(ok|sent)$/.test(status)) throw new Error(`${name}: ${text}`);
    }
  });
  return downloadedKb({ requests: requests.filter((line) => !line.includes('webmcp-elements.js')) });
}
