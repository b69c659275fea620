import { defineElements } from './elements/define.js';

export * from './polyfill.js';

if (typeof document !== 'undefined') defineElements();
