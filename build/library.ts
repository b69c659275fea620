import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';

/** The source of every module that package.json points at, so that the two cannot drift apart. */
function publicModules(): string[] {
  const { exports, bin } = JSON.parse(readFileSync('package.json', 'utf8'));
  const built = JSON.stringify([exports, bin]).matchAll(/dist\/lib\/([\w/-]+)\.js/g);
  return [...built].map(([, name]) => `src/${name}.ts`);
}

/** The package's modules, for bundlers and Node. Dependencies stay imports. */
export async function buildLibrary(): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir: 'dist/lib',
      emptyOutDir: false,
      target: 'es2022',
      minify: false,
      lib: { entry: publicModules(), formats: ['es'] },
      rolldownOptions: {
        external: (id) => !id.startsWith('.') && !id.startsWith('src/') && !path.isAbsolute(id),
        output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
      },
    },
  });
  chmodSync('dist/lib/cli/main.js', 0o755);
}
