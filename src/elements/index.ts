export { ToolCallEvent } from '../core/call/tool-call-event.js';
export { ToolResultEvent } from '../core/call/tool-result-event.js';
export { defineElements } from './define.js';
export { WebMCPFormTool } from './form-tool.js';
export { WebMCPInspector } from './inspector/inspector-element.js';
export { WebMCPParam } from './param-element.js';
export type { Execute } from '../actions/spec.js';
export { WebMCPSite } from './webmcp-site.js';
export { WebMCPTool } from './webmcp-tool.js';
