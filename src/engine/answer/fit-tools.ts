// Holds the `tools` of an answer to `max-length`.
import type { PageTool } from '../../core/outcome.js';
import { hasReadPage } from './read-more.js';

const sizeOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

/** Leaves out the longest schemas and values until the list fits. Every tool stays named, and the one called `spared` stays whole. */
export function fitTools(tools: PageTool[], maxLength: number, spared?: string): PageTool[] {
  const fitted = tools.map((tool) => ({ ...tool }));
  // The host lists the schemas too, but only `read_page` can give the values later.
  const keys = hasReadPage() ? (['inputSchema', 'values'] as const) : (['inputSchema'] as const);
  const parts = fitted
    .flatMap((tool) => keys.map((key) => ({ tool, key, size: sizeOf(tool[key]) })))
    .filter(({ tool, size }) => size && tool.name !== spared)
    .sort((a, b) => b.size - a.size);
  for (const { tool, key } of parts) {
    if (sizeOf(fitted) <= maxLength) break;
    delete tool[key];
    tool.truncated = true;
  }
  return fitted;
}

/** How the agent gets what `fitTools` has left out. */
export function noteOnTools(tools: PageTool[] = []): string {
  const names = tools.flatMap(({ name, truncated }) => (truncated ? name : [])).join(', ');
  const way = hasReadPage()
    ? "Call read_page with find: a tool's name for all of it, or words for the fields that have them"
    : 'List the tools for the rest';
  return names && `[Too long to give in full: ${names}. ${way}.]`;
}
