import type { Registry } from './registry.js';

/**
 * The words to show a visitor:
 * the element's `text-<key>` attribute, else the page's replacement, else English.
 */
export const wordsFor = (registry: Registry, element: Element, key: string, english: string): string =>
  element.getAttribute(`text-${key}`)?.trim() || registry.words[key] || english;
