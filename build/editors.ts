import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { generateJsxTypes } from '@wc-toolkit/jsx-types';
import { generateVsCodeCustomElementData } from 'custom-element-vs-code-integration';
import { generateVuejsTypes } from 'custom-element-vuejs-integration';

const outdir = 'dist/editors';
const classes = '../lib/elements/index.js';

/** VS Code's custom data and the JSX and Vue typings, from the committed manifest. */
export function buildEditorSupport(): void {
  // Each generator changes the manifest that it is given.
  const manifest = (): never => JSON.parse(readFileSync('custom-elements.json', 'utf8')) as never;
  mkdirSync(outdir, { recursive: true });
  generateVsCodeCustomElementData(manifest(), { outdir, htmlFileName: 'vscode.html-data.json', cssFileName: 'vscode.css-data.json', hideLogs: true });
  generateJsxTypes(manifest(), { outdir, fileName: 'jsx.d.ts', globalTypePath: classes, stronglyTypedEvents: true });
  generateVuejsTypes(manifest(), { outdir, fileName: 'vue.d.ts', globalTypePath: classes, hideLogs: true });
  // So that `import 'webmcp-elements/jsx'` also resolves when a bundler keeps it.
  writeFileSync(`${outdir}/types-only.js`, 'export {};\n');
}
