import js from '@eslint/js';
import { configs as lit } from 'eslint-plugin-lit';
import { configs as wc } from 'eslint-plugin-wc';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The page's folders, lowest first. Each may import those before it. */
const layers = ['dom', 'core', 'reader', 'engine', 'forms', 'actions', 'discover', 'audit', 'elements'];
const below = (layer) => layers.slice(0, layers.indexOf(layer));
const imports = {
  ...Object.fromEntries(layers.map((layer) => [layer, below(layer)])),
  'elements/inspector': [...below('elements'), 'transports'],
  polyfill: below('discover'),
  transports: ['dom', 'core'],
  relay: [],
  injected: [...layers, 'polyfill', 'transports'],
  extension: ['dom', 'core', 'reader', 'discover', 'injected'],
  cli: ['relay', 'injected'],
};
/** The programs that run in Node take types from anywhere, and core's few modules that need no document. */
const runsInNode = (folder) => folder === 'relay' || folder === 'cli';
const PLAIN_CORE =
  '(arguments|errors|json|limits|outcome|storage)\\.js|wire/|schema/faults|call/(answer|last-outcome)|secrets/(?!secret-fields)';

/** Holds a folder to the imports that docs/architecture.md allows it. */
function mayImport([folder, allowed]) {
  const pattern = (name) => ({
    regex: `^(\\.\\./)+${name}/${runsInNode(folder) && name === 'core' ? `(?!${PLAIN_CORE})` : ''}`,
    allowTypeImports: runsInNode(folder),
    message: `src/${folder} may not import src/${name}; see docs/architecture.md.`,
  });
  const others = Object.keys(imports).filter(
    (name) => !name.includes('/') && name !== folder.split('/')[0] && !allowed.includes(name),
  );
  const lazyImport = (name) => ({
    selector: `ImportExpression[source.value=/\\.\\.\\u002F${name}\\u002F/]`,
    message: pattern(name).message,
  });
  return {
    files: [`src/${folder}/**`],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns: others.map(pattern) }],
      'no-restricted-syntax': ['error', ...others.map(lazyImport)],
    },
  };
}

/** Prettier wraps code, but not comments. A tag of the manifest must stand on one line. */
const commentWidth = { code: 1000, comments: 110, ignorePattern: '^ \\* @' };

export default defineConfig(
  { ignores: ['dist/', '.cache/', '**/node_modules/'] },
  js.configs.recommended,
  { rules: { curly: ['error', 'multi-line'], 'max-len': ['error', commentWidth] } },
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['test/**'], languageOptions: { globals: { ...globals.mocha, ...globals.webextensions } } },
  {
    files: ['**/*.ts'],
    extends: [ts.configs.recommended],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
    },
  },
  {
    files: ['src/elements/**'],
    extends: [lit['flat/recommended'], wc['flat/recommended']],
    settings: { wc: { elementBaseClasses: ['LitElement', 'ReactiveElement', 'ToolElement'] } },
  },
  Object.entries(imports).map(mayImport),
);
