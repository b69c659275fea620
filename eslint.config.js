import js from '@eslint/js';
import { configs as lit } from 'eslint-plugin-lit';
import { configs as wc } from 'eslint-plugin-wc';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const folders = ['core', 'reader', 'forms', 'polyfill', 'transports', 'elements', 'relay', 'extension'];

/** Holds a folder to the imports that docs/architecture.md allows it. */
function mayImport(folder, values) {
  // The two programs outside the page take core's types, and its few modules that need no document.
  const isOutside = folder === 'relay' || folder === 'extension';
  const pattern = (name) => ({
    regex: `^(\\.\\./)+${name}/${isOutside && name === 'core' ? '(?!(arguments|errors|json|limits)\\.js|wire/)' : ''}`,
    allowTypeImports: isOutside && name === 'core',
    message: `src/${folder} may not import src/${name}; see docs/architecture.md.`,
  });
  const others = folders.filter((name) => name !== folder.split('/')[0] && !values.includes(name));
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

export default defineConfig(
  { ignores: ['dist/', '.cache/', '**/node_modules/'] },
  js.configs.recommended,
  { rules: { curly: ['error', 'multi-line'] } },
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
  mayImport('core', []),
  mayImport('reader', []),
  mayImport('forms', ['core', 'reader']),
  mayImport('polyfill', ['core', 'forms']),
  mayImport('transports', ['core']),
  mayImport('elements', ['core', 'forms', 'reader']),
  mayImport('elements/inspector', ['core', 'forms', 'reader', 'transports']),
  mayImport('relay', []),
  mayImport('extension', ['reader']),
);
