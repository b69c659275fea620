export { ToolResultEvent } from './events.js';
export { WebMCPInspector } from './inspector/inspector-element.js';
export { WebMCPParam } from './param-element.js';
