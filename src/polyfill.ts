import { autoStart } from './start.js';

export { getRegistry } from './core/registry/registry.js';
export type { ToolCallEvent } from './core/call/tool-call-event.js';
export type { ContentBlock, JsonSchema, ToolAnnotations, ToolDescriptor, ToolResult } from './core/tool.js';
export type { WebModelContextOptions } from './options.js';
export type * from './polyfill/types.js';
export { cleanupWebModelContext, initializeWebModelContext } from './start.js';

if (typeof document !== 'undefined') autoStart();
