import { Sight } from './visibility.js';

/** In order of how surely each marks the main content. */
const MARKS = [
  'main,[role=main]',
  '#main-content,#maincontent,#main',
  '#content',
  '#page-content,#page_content',
  '.main-content,.site-content',
];

/** The element that holds what is particular to this page, else its body. Read it `withoutFurniture`. */
export function mainContent(document: Document): Element {
  const sight = new Sight(document);
  for (const mark of MARKS) {
    const found = [...document.querySelectorAll(mark)].find(
      // `#content` may also be a field, or the empty target of a skip link.
      (element) =>
        element.localName !== 'textarea' &&
        (element.childElementCount || element.textContent.trim()) &&
        sight.shows(element),
    );
    if (found) return found;
  }
  return document.body ?? document.documentElement;
}
