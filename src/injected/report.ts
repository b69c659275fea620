// What `check` runs in a page.
// It adds no library and calls no tool, so it reports on the page as visitors get it.
import type { Report } from '../audit/report.js';
import { loaderLink } from '../core/loader-link.js';
import { getRegistry } from '../core/registry/registry.js';
import type { ToolDescriptor } from '../core/tool.js';
import { reportOnPage } from '../elements/page-report.js';

export interface PageReport extends Report {
  tools: ToolDescriptor[];
}

/** As JSON, which crosses to the command unchanged. */
export async function start(): Promise<string> {
  // If the download fails, the report says that the elements are not defined.
  await loaderLink()
    ?.load()
    .catch(() => {});
  const report = await reportOnPage();
  const tools = [...getRegistry().tools.values()].map(({ descriptor }) => descriptor);
  return JSON.stringify({ ...report, tools } satisfies PageReport);
}
