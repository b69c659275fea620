import { readMarkdown } from '../../reader/markdown.js';
import { isOwnUi, openTrees, parentElementOf, parentOf } from '../../dom/tree.js';
import { isShown } from '../../reader/visibility.js';
import { getRegistry } from '../../core/registry/registry.js';
import { mainContent } from '../../reader/main-content.js';
import { byDocumentOrder } from '../../dom/controls.js';
import { readMain } from '../answer/page-text.js';

const REVEALING_ATTRIBUTES = [
  'class',
  'style',
  'hidden',
  'open',
  'aria-hidden',
  'aria-busy',
  'disabled',
  'aria-invalid',
  'data-state',
];
/** What is left of a list after some of it was removed is news too, if it is this short. */
const MAX_REMAINDER = 2000;

const visibleLines = (element: Element): string[] =>
  (element as HTMLElement).innerText?.match(/\S(?:.*\S)?/g) ?? [];

/**
 * The element if it begins with a new line, else those of its parts that do:
 * a class on a wrapper may reveal a panel deep inside.
 */
function partsShowing(element: Element, isNew: (line: string) => boolean): Element[] {
  const lines = visibleLines(element);
  const fresh = new Set(lines.filter(isNew));
  if (!fresh.size || !isShown(element)) return [];
  const isPage = element.matches('html,body');
  if (fresh.has(lines[0]!) && !isPage) return [element];
  const parts = [...element.children].flatMap((child) => partsShowing(child, (line) => fresh.has(line)));
  return parts.length || isPage ? parts : [element];
}

/** Follows what a person would see change on the page, until `signal` aborts. */
export class Changes {
  readonly trees = openTrees();
  readonly #linesBefore = new Set(
    this.trees.flatMap((tree) =>
      (tree === document ? [document.body] : [...tree.children]).flatMap(visibleLines),
    ),
  );
  readonly #rewritten = new Set<Node>();
  readonly #restyled = new Set<Element>();
  readonly #thinned = new Set<Node>();
  readonly #observer: MutationObserver;

  /** `isForeign` says whether a change that is made now comes of a poll or of another call. */
  constructor(signal: AbortSignal, { isForeign, onChange }: { isForeign(): boolean; onChange(): void }) {
    this.#observer = new MutationObserver((records) => !isForeign() && this.#note(records) && onChange());
    const options = {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: REVEALING_ATTRIBUTES,
    };
    for (const tree of this.trees) {
      this.#observer.observe(tree, options);
      // A popover opens with no change that an observer sees.
      tree.addEventListener('beforetoggle', ({ target }) => this.#restyled.add(target as Element), {
        capture: true,
        signal,
      });
    }
    signal.addEventListener('abort', () => this.#observer.disconnect());
  }

  /** Whether the records hold more than an animation. */
  #note(records: MutationRecord[]): boolean {
    for (const { type, target, addedNodes, removedNodes } of records) {
      if (type === 'attributes') this.#restyled.add(target as Element);
      else if (type === 'characterData') this.#noteText(target);
      for (const node of addedNodes) {
        if (node instanceof Text) this.#noteText(node);
        else if (node instanceof Element && !isOwnUi(node)) this.#rewritten.add(node);
      }
      if ([...removedNodes].some((node) => node instanceof Element && !isOwnUi(node))) {
        this.#thinned.add(target);
      }
    }
    return records.some(({ attributeName }) => attributeName !== 'style');
  }

  /** A number means little without the words around it. */
  #noteText(text: Node): void {
    let holder: Element | null = parentElementOf(text);
    const isShortInline = (element: Element): boolean =>
      /^(span|b|i|em|strong|output|time|td)$/.test(element.localName) &&
      parentElementOf(element)!.textContent.length < 200;
    while (
      holder &&
      parentElementOf(holder) &&
      isShortInline(holder) &&
      !parentElementOf(holder)!.matches('body,main,form,:has(form)')
    ) {
      holder = parentElementOf(holder);
    }
    this.#rewritten.add(holder && !holder.matches('body,main,form') ? holder : text);
  }

  /** The outermost nodes that are new, rewritten or newly shown, in document order. */
  nodes(): Node[] {
    this.#note(this.#observer.takeRecords());
    const isNew = (line: string): boolean => !this.#linesBefore.has(line);
    const revealed = [...this.#restyled].flatMap((element) =>
      element.isConnected ? partsShowing(element, isNew) : [],
    );
    const remainders = [...this.#thinned].filter(
      (node) =>
        node instanceof Element &&
        node.textContent.length < MAX_REMAINDER &&
        !node.matches('html,body,main,form,:has(form)'),
    );
    const all = new Set(
      [...this.#rewritten, ...revealed, ...remainders].filter(
        (node) => node.isConnected && !document.head.contains(node),
      ),
    );
    const isInsideAnother = (node: Node): boolean => {
      for (let ancestor = parentOf(node); ancestor; ancestor = parentOf(ancestor)) {
        if (all.has(ancestor)) return true;
      }
      return false;
    };
    return [...all].filter((node) => !isInsideAnother(node)).sort(byDocumentOrder);
  }

  /** What changed, as Markdown. A page that was replaced whole gives its main content. */
  text(changed = this.nodes()): string {
    const { skip, isButton } = getRegistry().pageView ?? {};
    const nodes = changed.filter((node) => {
      const element = node instanceof Element ? node : (parentElementOf(node) ?? document.body);
      return isShown(element) && !skip?.(element);
    });
    const main = mainContent(document);
    return nodes.some((node) => node.contains(main))
      ? readMain(document)
      : readMarkdown(nodes, { withoutFurniture: true, skip, isButton });
  }
}
