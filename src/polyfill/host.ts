import { installWebMCP } from '@w3c/webmcp-polyfill';
import type { Registry } from '../core/registry.js';

/** Keeps the registry's tools registered on `document.modelContext`. */
export function connectHost(registry: Registry): void {
  installWebMCP();
  const host = document.modelContext;
  const mirrored = new Map<string, { json: string; controller: AbortController }>();
  registry.addEventListener('change', () => {
    for (const [name, { json, controller }] of mirrored) {
      if (JSON.stringify(registry.tools.get(name)?.descriptor) === json) continue;
      controller.abort();
      mirrored.delete(name);
    }
    for (const [name, { descriptor }] of registry.tools) {
      if (mirrored.has(name)) continue;
      const controller = new AbortController();
      mirrored.set(name, { json: JSON.stringify(descriptor), controller });
      const execute = async (input: unknown, options?: { signal: AbortSignal }): Promise<unknown> =>
        (await registry.call(name, input, { caller: 'browser', signal: options?.signal })).value;
      host?.registerTool({ ...descriptor, execute }, { signal: controller.signal }).catch(() => {});
    }
  });
}
