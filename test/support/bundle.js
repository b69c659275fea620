import { build } from 'esbuild';

const bundles = new Map();

/** Turns source that imports real packages (JSX allowed) into one classic script. */
export function bundleForBrowser(source) {
  if (!bundles.has(source)) {
    const built = build({
      stdin: { contents: source, resolveDir: process.cwd(), loader: 'jsx' },
      alias: { vue: 'vue/dist/vue.esm-browser.prod.js' },
      define: { 'process.env.NODE_ENV': '"production"' },
      // The widgets' packages are installed apart.
      nodePaths: ['test/widgets/node_modules'],
      bundle: true,
      write: false,
      jsx: 'automatic',
      logLevel: 'error',
    });
    bundles.set(
      source,
      built.then(({ outputFiles }) => outputFiles[0].text),
    );
  }
  return bundles.get(source);
}
