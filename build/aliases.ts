import path from 'node:path';
import type { Plugin } from 'vite';

/**
 * A dependency's private file, by how that dependency imports it, and what the browser bundles take in its
 * place.
 */
export interface Alias {
  find: RegExp;
  replacement: string;
}

const standIns = path.resolve('build/stand-ins.ts');
const zodStandIn = path.resolve('build/zod-stand-in.cjs');

/** For every browser bundle. */
export const aliases: Alias[] = [
  { find: /\/validation\/ajv-provider\.js$/, replacement: standIns },
  { find: /^@modelcontextprotocol\/core$/, replacement: standIns },
  // The browser's own decoders, in place of a copy of their tables.
  { find: /^@exodus\/bytes\/encoding-lite\.js$/, replacement: '@exodus/bytes/encoding-browser.js' },
  { find: /^\.\.\/core\/json-schema-processors\.js$/, replacement: zodStandIn },
  { find: /^\.\.\/core\/to-json-schema\.js$/, replacement: zodStandIn },
];

/** For the first script, none of whose elements has styles. */
export const withoutLitStyles: Alias = {
  find: /^\.\/css-tag\.js$/,
  replacement: path.resolve('build/no-styles.ts'),
};

const applied = new Set<Alias>();

export function applyAliases(list: Alias[]): Plugin {
  return {
    name: 'aliases',
    enforce: 'pre',
    resolveId: {
      filter: { id: list.map(({ find }) => find) },
      handler(source, importer, options) {
        const alias = list.find(({ find }) => find.test(source))!;
        applied.add(alias);
        return this.resolve(alias.replacement, importer, options);
      },
    },
  };
}

/**
 * An update of a dependency may rename its file, which would then come back into the bundles unnoticed.
 * Call after the last bundle.
 */
export function requireAliasesApplied(): void {
  const unused = [...aliases, withoutLitStyles].filter((alias) => !applied.has(alias));
  if (unused.length) {
    throw new Error(
      `No import matches ${unused.map(({ find }) => find).join(' or ')}. Update build/aliases.ts.`,
    );
  }
}
