// Injected into the extension's own world of a tab, where the page's scripts cannot reach it.
import { maskCardNumbers } from '../reader/card-numbers.js';
import { cut } from '../reader/cut.js';
import { isOwnUi, readMarkdown } from '../reader/markdown.js';
import { isSecretField } from '../reader/secrets.js';
import { Selectors } from './selectors.js';

declare global {
  interface Window {
    readPage?(offset: number): Record<string, unknown>;
  }
}

const PART_LENGTH = 20_000;

/** Chrome counts what is selected inside a field. */
function selectedText(): string {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused?.matches('input,textarea') && isSecretField(focused)) return '';
  return cut(maskCardNumbers(String(getSelection() ?? '')), PART_LENGTH);
}

window.readPage = (offset) => {
  const selectors = new Selectors();
  const text = readMarkdown(document.body ?? document.documentElement, { skip: isOwnUi, selectorFor: (control) => selectors.of(control) });
  return {
    url: location.href,
    title: maskCardNumbers(document.title),
    dom: cut(text, PART_LENGTH, offset),
    viewport: { width: innerWidth, height: innerHeight, scrollX: Math.round(scrollX), scrollY: Math.round(scrollY) },
    selection: selectedText(),
  };
};
