import { build, type Plugin, type PluginOption } from 'vite';
import { aliases, applyAliases, type Alias } from './aliases.ts';

export interface Bundle {
  entry: string;
  /** The path under `dist`. */
  file: string;
  format: 'iife' | 'es';
  plugins?: PluginOption[];
  /** In addition to those of every bundle. */
  alias?: Alias[];
  /** Where under `dist` to write the licences of the dependencies inside it. */
  licenses?: string;
  define?: Record<string, string>;
}

/**
 * A classic script is decoded in its page's charset, which may not be UTF-8.
 * The bundler's own option skips Lit's templates.
 */
const asciiOnly: Plugin = {
  name: 'ascii-only',
  generateBundle(_, files) {
    const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const file of Object.values(files)) {
      if (file.type === 'chunk') file.code = file.code.replace(/[\u0080-\uffff]/g, escape);
    }
  },
};

/** Makes one minified file for browsers, with its dependencies inside. */
export async function bundle({
  entry,
  file,
  format,
  plugins,
  alias = [],
  licenses,
  define,
}: Bundle): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [applyAliases([...aliases, ...alias]), plugins, asciiOnly],
    define,
    build: {
      emptyOutDir: false,
      license: licenses ? { fileName: licenses } : false,
      target: 'es2022',
      lib: { entry, formats: [format], name: 'WebMCPElements', fileName: () => file },
      rolldownOptions: {
        optimization: { inlineConst: { mode: 'all', pass: 3 } },
        output: { minify: true, codeSplitting: false, comments: false },
      },
    },
  });
}
