// Compiled, never run: test/node/script-api.test.js fails if a type below is wrong.
import { initializeWebModelContext } from 'webmcp-elements/polyfill';
import * as z from 'zod';
import { z as z3 } from 'zod/v3';

type Same<Actual, Expected> =
  (<T>() => T extends Actual ? 1 : 2) extends <T>() => T extends Expected ? 1 : 2 ? true : false;
declare const typeOf: <Actual>(value: Actual) => { is<Expected>(proof: Same<Actual, Expected>): void };

const api = navigator.modelContext;
const named = { name: 'tool', description: 'A tool' };

api.registerTool({
  ...named,
  inputSchema: {
    type: 'object',
    properties: { q: { type: 'string' }, size: { enum: ['s', 'm'] } },
    required: ['q'],
  },
  execute(input, { signal }) {
    typeOf(input).is<{ q: string; size?: 's' | 'm' }>(true);
    typeOf(signal).is<AbortSignal>(true);
  },
});

api.provideContext({
  tools: [
    {
      ...named,
      inputSchema: { q: z.string(), limit: z.number().default(10), note: z.string().optional() },
      execute: (input) => typeOf(input).is<{ q: string; limit: number; note?: string | undefined }>(true),
    },
    {
      ...named,
      inputSchema: z.object({ id: z.string().transform(Number) }),
      execute: (input) => typeOf(input).is<{ id: number }>(true),
    },
    {
      ...named,
      inputSchema: { on: z3.boolean() },
      execute: (input) => typeOf(input).is<{ on: boolean }>(true),
    },
    {
      ...named,
      inputSchema: { type: 'object', properties: { n: { type: 'integer' } } },
      execute: (input) => typeOf(input).is<{ n?: number }>(true),
    },
    { ...named, execute: (input) => typeOf(input).is<Record<string, unknown>>(true) },
  ],
});

api
  .registerTool({ ...named, execute: (input) => typeOf(input).is<Record<string, unknown>>(true) })
  .unregister();
// @ts-expect-error The schema has no such key.
api.registerTool({ ...named, inputSchema: { q: z.string() }, execute: ({ query }) => query });
// @ts-expect-error A tool needs a description.
api.registerTool({ name: 'tool', execute() {} });

api.addEventListener('toolcall', (event) => event.respondWith(event.name));
typeOf(navigator.modelContextTesting.getToolCalls()[0]!.toolName).is<string>(true);
void document.modelContext?.getTools();
window.WebMCP.cleanupWebModelContext();
initializeWebModelContext({
  transport: { tabServer: { allowedOrigins: ['https://example.com'] }, iframeServer: false },
});
