export { getRegistry } from './core/index.js';
