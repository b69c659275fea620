import { maskCardNumbers } from '../core/secrets/card-numbers.js';
import type { MarkdownOptions } from './place.js';
import { walk } from './walk.js';

/**
 * What a person sees of the nodes, as compact Markdown.
 * They may be on the live page or in a document from `DOMParser`.
 */
export function readMarkdown(nodes: Node | Node[], options: MarkdownOptions = {}): string {
  return maskCardNumbers(walk(Array.isArray(nodes) ? nodes : [nodes], options).markdown);
}
