import { getRegistry } from './core/registry.js';

getRegistry();
