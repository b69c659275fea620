import { byDocumentOrder } from '../dom/controls.js';
import { arrayOf, openTrees, parentOf, queryAll } from '../dom/tree.js';
import { isFurniture } from '../reader/furniture.js';
import { mainContent } from '../reader/main-content.js';

/**
 * The page as one discovery sees it. It remembers its answers, so make a new one after the page has changed.
 */
export class PageMap {
  readonly main = mainContent(document);
  readonly #trees = openTrees();
  readonly #isContent = new Map<Element, boolean>([[this.main, true]]);

  /**
   * The heading of the page as a whole, if it stands ahead of the element.
   * A later one belongs to a preview or a result.
   */
  headingBefore(element: Element): Element | undefined {
    const heading = [...queryAll(this.main, 'h1'), ...queryAll(this.main, 'h2')].find(
      (each) => this.isContent(each) && each.checkVisibility(),
    );
    return heading && byDocumentOrder(heading, element) < 0 ? heading : undefined;
  }

  /** The matches in the document and in its open shadow roots. */
  select<Match extends Element>(selector: string): Match[] {
    return this.#trees.flatMap((tree) => arrayOf(tree.querySelectorAll<Match>(selector)));
  }

  /** Whether the element is in the main content, and not in the navigation or a sidebar there. */
  isContent(element: Element): boolean {
    const unknown: Element[] = [];
    let node: Element | undefined = element;
    for (; node && !this.#isContent.has(node); node = parentOf(node)) unknown.push(node);
    let isContent = !!node && this.#isContent.get(node)!;
    for (const inner of unknown.reverse()) {
      isContent &&= !isFurniture(inner);
      this.#isContent.set(inner, isContent);
    }
    return isContent;
  }
}
