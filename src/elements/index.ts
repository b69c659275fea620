export { ToolResultEvent } from './events.js';
export { WebMCPParam } from './param-element.js';
