export { ToolResultEvent } from './events.js';
