import { mistake } from '../core/errors.js';
import type { Registry } from '../core/registry/registry.js';
import type { Tool, ToolSource } from '../core/tool.js';
import { scriptTool } from './script-tool.js';
import type { ScriptApi, ToolDefinition } from './types.js';

const isInBucket = (tool?: Tool): tool is Tool =>
  tool?.source === 'provideContext' || tool?.source === 'registerTool';

/** Makes `navigator.modelContext`. A tool's `source` is its bucket. */
export function createScriptApi(registry: Registry, configure: ScriptApi['configure']): ScriptApi {
  const { tools } = registry;
  let provided: Tool[] = [];

  function add(tool: Tool): void {
    const { name } = tool.descriptor;
    const holder = tools.get(name);
    if (isInBucket(holder)) {
      throw mistake(
        'name-taken',
        `Tool name collision: "${name}" is already registered via ${holder.source}().`,
      );
    }
    registry.add(tool);
  }

  function replaceProvided(next: Tool[]): void {
    for (const tool of provided) registry.remove(tool);
    provided = next;
    next.forEach(add);
  }

  const make = (definition: unknown, source: ToolSource): Tool =>
    scriptTool(registry, definition as ToolDefinition, source);

  const methods: Omit<ScriptApi, keyof EventTarget> = {
    provideContext(context) {
      const given: unknown = context?.tools ?? [];
      if (!Array.isArray(given)) throw mistake('bad-tool', 'provideContext needs its tools as a list.');
      const next = given.map((definition) => make(definition, 'provideContext'));
      const earlier = provided.filter((tool) => tools.get(tool.descriptor.name) === tool);
      try {
        replaceProvided(next);
      } catch (error) {
        replaceProvided(earlier);
        throw error;
      }
    },
    registerTool(definition, options) {
      const tool = make(definition, 'registerTool');
      const { name } = tool.descriptor;
      const remove = (): void => {
        registry.remove(tool);
        options?.signal?.removeEventListener('abort', remove);
      };
      if (!options?.signal?.aborted) add(tool);
      options?.signal?.addEventListener('abort', remove);
      return {
        unregister() {
          if (tools.get(name)?.source === 'provideContext') {
            throw new Error(
              `Cannot unregister tool "${name}": This tool was registered via provideContext().`,
            );
          }
          remove();
        },
      };
    },
    unregisterTool(name) {
      const tool = tools.get(name);
      if (isInBucket(tool)) registry.remove(tool);
    },
    clearContext: () => tools.forEach((_, name) => methods.unregisterTool(name)),
    listTools() {
      registry.refresh();
      return JSON.parse(JSON.stringify([...tools.values()].map((tool) => tool.descriptor)));
    },
    configure,
  };
  return Object.assign(new EventTarget(), methods) as ScriptApi;
}
