import path from 'node:path';
import type { Alias } from 'vite';

const standIns = path.resolve('build/stand-ins.ts');

/** Parts of dependencies that the browser bundles replace. */
export const aliases: Alias[] = [
  { find: /^.*\/validation\/ajv-provider\.js$/, replacement: standIns },
  { find: /^@modelcontextprotocol\/core$/, replacement: standIns },
  // The browser's own decoders, in place of a copy of their tables.
  { find: '@exodus/bytes/encoding-lite.js', replacement: '@exodus/bytes/encoding-browser.js' },
  {
    find: /^\.\.\/core\/(json-schema-processors|to-json-schema)\.js$/,
    replacement: path.resolve('build/zod-stand-in.cjs'),
  },
];
