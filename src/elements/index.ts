export { ToolResultEvent } from './events.js';
export { WebMCPFormTool } from './form-tool.js';
export { WebMCPInspector } from './inspector/inspector-element.js';
export { WebMCPParam } from './param-element.js';
export { WebMCPTool } from './webmcp-tool.js';
