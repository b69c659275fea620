import { digestOf } from '../../core/digest.js';
import type { PageTool } from '../../core/outcome.js';
import { currentTools } from '../../core/registry/listing.js';
import { getRegistry } from '../../core/registry/registry.js';
import type { Tool, ToolDescriptor } from '../../core/tool.js';

/** A digest of each tool's descriptor, by name. */
export type ToolDigests = Record<string, number>;

const digests = new WeakMap<ToolDescriptor, number>();

function digestOfTool({ descriptor }: Tool): number {
  if (!digests.has(descriptor)) {
    digests.set(descriptor, digestOf(JSON.stringify([descriptor.description, descriptor.inputSchema])));
  }
  return digests.get(descriptor)!;
}

const listedTools = (): Tool[] => [...getRegistry().tools.values()].filter(({ isFixed }) => !isFixed);

export const toolDigests = (): ToolDigests =>
  Object.fromEntries(listedTools().map((tool) => [tool.descriptor.name, digestOfTool(tool)]));

/**
 * Brings the tools up to date, also the one whose call is running, and says whether any is new or has
 * changed.
 */
export async function hasNewTools(before: ToolDigests): Promise<boolean> {
  await getRegistry().refresh(true);
  return listedTools().some((tool) => before[tool.descriptor.name] !== digestOfTool(tool));
}

/**
 * What can be called on this page, other than the fixed tools.
 * Those that `before` knows get no description or schema.
 */
export async function pageTools(before: ToolDigests = {}): Promise<PageTool[]> {
  await currentTools(getRegistry());
  const describe = async (tool: Tool): Promise<PageTool> => {
    const { name, description, inputSchema } = tool.descriptor;
    const values = await tool.values?.().catch(() => undefined);
    return { name, ...(before[name] !== digestOfTool(tool) && { description, inputSchema }), values };
  };
  return Promise.all(listedTools().map(describe));
}
