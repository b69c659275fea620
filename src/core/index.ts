export type { Diagnostic } from './registry/diagnostics.js';
export type { FieldProblem, Outcome, PageTool, Status } from './outcome.js';
export { getRegistry, Registry } from './registry/registry.js';
export type * from './registry/status.js';
export { ToolCallEvent } from './call/tool-call-event.js';
export type * from './tool.js';
