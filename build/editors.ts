import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { generateJsxTypes } from '@wc-toolkit/jsx-types';
import { generateVsCodeCustomElementData } from 'custom-element-vs-code-integration';
import { generateVuejsTypes } from 'custom-element-vuejs-integration';

const outdir = 'dist/editors';
const classes = '../lib/elements/index.js';
const imported = (name: string): string => `import('${classes}').${name}`;

interface Entry {
  name?: string;
  text?: string;
  attributes?: { name: string; fieldName?: string }[];
}

/**
 * A copy of the manifest for one generator.
 * They import no types but the classes, and take every attribute to have a property.
 */
function manifest(omit?: string): never {
  return JSON.parse(readFileSync('custom-elements.json', 'utf8'), (key, value: Entry | null) => {
    for (const attribute of value?.attributes ?? []) attribute.fieldName ??= attribute.name;
    if (value?.text) value.text = value.text.replace(/\b(ToolCallEvent|ToolResultEvent|Execute)\b/, imported);
    return key === omit ? undefined : value;
  }) as never;
}

/** VS Code's custom data and the JSX and Vue typings, from the committed manifest. */
export function buildEditorSupport(): void {
  mkdirSync(outdir, { recursive: true });
  generateVsCodeCustomElementData(JSON.parse(readFileSync('custom-elements.json', 'utf8')), {
    outdir,
    htmlFileName: 'vscode.html-data.json',
    cssFileName: 'vscode.css-data.json',
  });
  generateJsxTypes(manifest(), {
    outdir,
    fileName: 'jsx.d.ts',
    globalTypePath: classes,
    useCemTypes: true,
    typesSrc: 'type',
  });
  // The Vue generator would type our events as CustomEvents, under names that Vue does not look for.
  const globalEvents = `onWebmcpCall?: (event: ${imported('ToolCallEvent')}) => void; onWebmcpResult?: (event: ${imported('ToolResultEvent')}) => void;`;
  generateVuejsTypes(manifest('events'), { outdir, fileName: 'vue.d.ts', globalEvents });
  // So that `import 'webmcp-elements/jsx'` also resolves in a bundler.
  writeFileSync(`${outdir}/types-only.js`, 'export {};\n');
}
