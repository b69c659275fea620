// Holds the `tools` of an answer to the room that there is.
import type { PageTool } from '../../core/outcome.js';
import type { JsonSchema } from '../../core/tool.js';
import { hasReadPage } from './read-more.js';

/** A field or a value up to this long is not worth leaving out by itself. */
const SHORT = 200;

const sizeOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

/** A member of a tool that can be left out, or replaced by something `shorter`. */
interface Part {
  tool: PageTool;
  owner: object;
  key: string;
  size: number;
  shorter?: JsonSchema;
}

const partOf = (tool: PageTool, owner: object, key: string, shorter?: JsonSchema): Part => ({
  tool,
  owner,
  key,
  size: sizeOf(Reflect.get(owner, key)),
  shorter,
});

/** The host lists the schemas too, but only `read_page` can give the values later. */
const wholePartsOf = (tool: PageTool): Part[] =>
  ['inputSchema', ...(hasReadPage() ? ['values'] : [])].map((key) => partOf(tool, tool, key));

/** Mostly a list of options or a long text. Without them the form can still be called. */
function longPartsOf(tool: PageTool): Part[] {
  const { properties = {} } = (tool.inputSchema ?? {}) as JsonSchema;
  const values = (hasReadPage() && tool.values) || {};
  return [
    ...Object.entries(properties).map(([key, { type, description = '' }]) =>
      partOf(tool, properties, key, { type, description: `${description.slice(0, 80).toWellFormed()}…` }),
    ),
    ...Object.keys(values).map((key) => partOf(tool, values, key)),
  ].filter(({ size }) => size > SHORT);
}

/**
 * Leaves out the longest parts until the list fits.
 * Every tool stays named, and the one called `spared` stays whole.
 */
export function fitTools(tools: PageTool[], room: number, spared?: string): PageTool[] {
  const fitted = JSON.parse(JSON.stringify(tools)) as PageTool[];
  for (const partsOf of [longPartsOf, wholePartsOf]) {
    let excess = sizeOf(fitted) - room;
    const parts = fitted.flatMap((tool) => (tool.name === spared ? [] : partsOf(tool)));
    for (const { tool, owner, key, size, shorter } of parts.sort((a, b) => b.size - a.size)) {
      if (excess <= 0 || !size) break;
      if (shorter) Reflect.set(owner, key, shorter);
      else Reflect.deleteProperty(owner, key);
      tool.truncated = true;
      excess -= size - sizeOf(shorter);
    }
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
