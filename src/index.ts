import { getRegistry } from './core/registry.js';
import { defineElements } from './elements/define.js';
import { connectHost } from './polyfill/host.js';

export { getRegistry } from './core/index.js';

if (typeof document !== 'undefined') {
  connectHost(getRegistry());
  defineElements();
}
