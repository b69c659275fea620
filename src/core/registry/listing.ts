import type { Registry } from './registry.js';
import type { Tool } from '../tool.js';

/** The tools, once everything that arrives late is in: markup, the host's own tools and converted schemas. */
export async function currentTools(registry: Registry): Promise<Tool[]> {
  await registry.refresh();
  await registry.adopt();
  await Promise.all([...registry.tools.values()].flatMap((tool) => tool.ready ?? []));
  return [...registry.tools.values()];
}
