import path from 'node:path';
import type { Plugin } from 'vite';
import { withoutLitStyles } from './aliases.ts';
import { bundle } from './bundle.ts';
import { version } from './version.ts';

const entry = 'src/script.ts';
const chunkLoader = path.resolve('build/load-chunk.ts');

/**
 * A classic script cannot be code-split, so each `import()` of our own modules becomes a call of `loadChunk`.
 */
function chunksBeside(found: (name: string, source: string) => void): Plugin {
  return {
    name: 'chunks-beside',
    enforce: 'post',
    transform(code, id) {
      if (!id.includes('/src/') || id.includes('/node_modules/')) return;
      const rewritten = code.replace(/\bimport\(["'](\.[^"']+)\.js["']\)/g, (_, specifier: string) => {
        const name = path.basename(specifier);
        found(name, path.resolve(path.dirname(id), `${specifier}.ts`));
        return `loadChunk('${name}')`;
      });
      return rewritten === code
        ? undefined
        : `import { loadChunk } from ${JSON.stringify(chunkLoader)};\n${rewritten}`;
    },
  };
}

/**
 * The three classic scripts and the lazy chunks. Each chunk stands alone: it costs one request,
 * and a failed download can be retried, which browsers do not allow for a chunk's own imports.
 */
export async function buildScripts(): Promise<void> {
  const chunks = new Map<string, string>();
  const plugins = [
    chunksBeside((name, source) => {
      if ((chunks.get(name) ?? source) !== source) throw new Error(`Two lazy modules are named ${name}`);
      chunks.set(name, source);
    }),
  ];
  const constants = (isModule: boolean): Record<string, string> => ({
    MODULE_URL: isModule ? 'import.meta.url' : 'undefined',
    VERSION: JSON.stringify(version),
  });

  await bundle({
    entry: 'src/loader/loader.ts',
    file: 'webmcp-elements.loader.js',
    format: 'iife',
    define: constants(false),
  });
  await bundle({
    entry,
    file: 'webmcp-elements.js',
    format: 'iife',
    plugins,
    alias: [withoutLitStyles],
    define: constants(false),
  });
  // The map grows during the loop when a chunk loads another.
  for (const [name, source] of chunks) {
    await bundle({
      entry: source,
      file: `webmcp-elements.${name}.js`,
      format: 'es',
      plugins,
      define: constants(true),
    });
  }
  await bundle({
    entry,
    file: 'webmcp-elements.all.js',
    format: 'iife',
    licenses: 'THIRD-PARTY-LICENSES.md',
  });
}
