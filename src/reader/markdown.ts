import { maskCardNumbers } from './card-numbers.js';
import { Reading, type MarkdownOptions } from './reading.js';

export type { MarkdownOptions };
export { isOwnUi } from './tree.js';
export { isShown } from './visibility.js';

/** What a person sees of the nodes, as compact Markdown. They may be on the live page or in a document from `DOMParser`. */
export function readMarkdown(nodes: Node | Node[], options: MarkdownOptions = {}): string {
  return maskCardNumbers(new Reading(Array.isArray(nodes) ? nodes : [nodes], options).text);
}
