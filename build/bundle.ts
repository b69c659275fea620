import { build, type PluginOption } from 'vite';
import { aliases } from './aliases.ts';

export interface Bundle {
  entry: string;
  /** The path under `dist`. */
  file: string;
  format: 'iife' | 'es';
  plugins?: PluginOption[];
  define?: Record<string, string>;
}

/** Makes one minified file for browsers, with its dependencies inside. */
export async function bundle({ entry, file, format, plugins, define }: Bundle): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    plugins,
    define,
    resolve: { alias: aliases },
    build: {
      emptyOutDir: false,
      target: 'es2022',
      lib: { entry, formats: [format], name: 'WebMCPElements', fileName: () => file },
      rolldownOptions: { output: { minify: true, codeSplitting: false, comments: false } },
    },
  });
}
