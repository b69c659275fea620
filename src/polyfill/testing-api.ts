import type { Registry } from '../core/registry/registry.js';
import type { Arguments } from '../core/tool.js';
import type { ScriptApi, TestingApi } from './types.js';

/** Makes `navigator.modelContextTesting`. Its callbacks end with `signal`. */
export function createTestingApi(
  registry: Registry,
  { listTools }: ScriptApi,
  signal: AbortSignal,
): TestingApi {
  const { mocks } = registry;
  return {
    listTools: () =>
      listTools().map(({ name, description, inputSchema }) => ({
        name,
        description,
        inputSchema: JSON.stringify(inputSchema),
      })),
    async executeTool(name, input, options) {
      const given = typeof input === 'string' ? JSON.parse(input) : input;
      await registry.refresh();
      if (!registry.tools.has(name)) await registry.adopt();
      if (!registry.tools.has(name)) throw new Error(`Tool not found: ${name}`);
      const { result } = await registry.call(name, given, { caller: 'testing', signal: options?.signal });
      return result.structuredContent ?? (result.isError ? result : (result.content[0]?.text ?? result));
    },
    registerToolsChangedCallback: (callback) =>
      registry.addEventListener('change', () => callback(), { signal }),
    getToolCalls: () =>
      registry.history.map(({ toolName, arguments: input, timestamp }) => ({
        toolName,
        arguments: input as Arguments,
        timestamp,
      })),
    clearToolCalls: () => registry.clearHistory(),
    setMockToolResponse: (name, response) => void mocks.set(name, response),
    clearMockToolResponse: (name) => void mocks.delete(name),
    clearAllMockToolResponses: () => mocks.clear(),
    getRegisteredTools: listTools,
    reset() {
      registry.clearHistory();
      mocks.clear();
    },
  };
}
