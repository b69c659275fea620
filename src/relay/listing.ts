// The two lists of tools: MCP's own, and the one that `webmcp_list_tools` gives.
import type { ListToolsResult, Tool } from '@modelcontextprotocol/server';
import { providerFault } from '../core/schema/faults.js';
import type { JsonSchema, ToolResult } from '../core/tool.js';
import type { Entry } from './catalog.js';
import { MAX_LIST_BYTES, MAX_LISTING_BYTES } from './limits.js';
import { warnOnce } from './log.js';
import { dataResult } from './results.js';

const accepted = new WeakMap<Tool, boolean>();

/** A provider refuses a whole request for one such tool, which would end the conversation. */
function isAcceptedByProviders({ tool, page }: Entry): boolean {
  if (!accepted.has(tool)) {
    const fault = providerFault(tool.inputSchema as JsonSchema);
    accepted.set(tool, !fault);
    const effect = 'which model providers refuse. It can be called only through webmcp_call_tool.';
    if (fault) warnOnce(`Tool "${tool.name}" of ${page.origin} has ${fault} in its input schema, ${effect}`);
  }
  return accepted.get(tool)!;
}

/** The items from `start` that fit in `maxBytes`, at least one, and where the rest begin. */
function partOf<Item>(items: Item[], start: number, maxBytes: number): { part: Item[]; next?: number } {
  let bytes = 0;
  for (let index = start; index < items.length; index++) {
    bytes += Buffer.byteLength(JSON.stringify(items[index]));
    if (bytes > maxBytes && index > start) return { part: items.slice(start, index), next: index };
  }
  return { part: items.slice(start) };
}

function describe({ claim: { name, tab }, tool, page, clashes }: Entry): Tool {
  if (!clashes) return { ...tool, name };
  const where = [page.title, page.url.slice(0, 200)].filter(Boolean).join(', ');
  return { ...tool, name, description: `${tool.description ?? ''} (In tab ${tab.id}: ${where})`.trim() };
}

export function listForClient(own: Tool[], entries: Entry[], cursor?: string): ListToolsResult {
  const all = [...own, ...entries.filter(isAcceptedByProviders).map(describe)];
  const { part: tools, next } = partOf(all, Math.max(0, Math.trunc(Number(cursor)) || 0), MAX_LIST_BYTES);
  return next === undefined ? { tools } : { tools, nextCursor: String(next) };
}

/** `hint` is for a list with no page's tools in it. */
export function listForAgent(own: Tool[], entries: Entry[], offset: number, hint?: string): ToolResult {
  const ofPages = entries.map(({ claim: { name, tab }, tool, page }) => ({
    ...tool,
    name,
    tabId: tab.id,
    url: page.url,
    pageTitle: page.title,
  }));
  const all = [...ofPages, ...own];
  const { part: tools, next } = partOf(all, offset, MAX_LISTING_BYTES);
  if (next === undefined) return dataResult({ tools, hint });
  const more = `${all.length - next} more tools follow. Call again with offset ${next}, or give a tabId.`;
  return dataResult({ tools, nextOffset: next, hint: more });
}
