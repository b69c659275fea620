// What `read_page`'s `find` gives of the tools that are too long to list.
import type { PageTool } from '../core/outcome.js';
import type { JsonSchema } from '../core/tool.js';
import { fitTools } from '../engine/answer/fit-tools.js';
import { hasWords } from '../reader/passages.js';

/** The tool with only its required fields and those that have the words. Nothing if none has them. */
function narrowed(tool: PageTool, words: string): PageTool | [] {
  const { properties = {}, required = [] } = tool.inputSchema as JsonSchema;
  const keys = Object.keys(properties).filter((key) =>
    hasWords(`${key} ${JSON.stringify(properties[key])}`, words),
  );
  const picked = <Member>(members: Record<string, Member> = {}): Record<string, Member> =>
    Object.fromEntries(
      Object.entries(members).filter(([key]) => keys.includes(key) || required.includes(key)),
    );
  const inputSchema = { ...tool.inputSchema, properties: picked(properties) };
  return keys.length ? { ...tool, inputSchema, values: picked(tool.values) } : [];
}

export function findFields(tools: PageTool[], words: string, maxLength: number): PageTool[] {
  const fitted = fitTools(tools, maxLength);
  return tools
    .filter((_, index) => fitted[index]!.truncated)
    .flatMap((tool) => (tool.name === words ? tool : narrowed(tool, words)));
}
