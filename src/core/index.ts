export type { Diagnostic } from './diagnostics.js';
export type { FieldProblem, Outcome, Status } from './outcome.js';
export { getRegistry, Registry } from './registry.js';
export type * from './status.js';
export { ToolCallEvent } from './tool-call-event.js';
export type * from './tool.js';
