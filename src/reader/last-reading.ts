import { forEachElement, lineOf } from '../dom/tree.js';

/** A script can change a field's value or a style sheet with no sign that an observer gets. */
const KEEP_MS = 30_000;
const ANY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };

/**
 * Keeps a long reading while an agent pages through it, so that each further part costs only its own length.
 */
export class LastReading<Reading> {
  #kept?: {
    nodes: Element[];
    reading: Reading;
    observer: MutationObserver;
    timer: ReturnType<typeof setTimeout>;
  };
  readonly #drop = (): void => {
    this.#kept?.observer.disconnect();
    clearTimeout(this.#kept?.timer);
    removeEventListener('input', this.#drop, true);
    this.#kept = undefined;
  };

  /** What `read` gave for the same nodes if they have not changed since, else what it gives now. */
  continue(nodes: Element[], read: () => Reading): Reading {
    const kept = this.#kept;
    const isSame =
      kept?.nodes.length === nodes.length && kept.nodes.every((node, index) => node === nodes[index]);
    if (isSame && !kept.observer.takeRecords().length) return kept.reading;
    return this.keep(nodes, read());
  }

  keep(nodes: Element[], reading: Reading): Reading {
    this.#drop();
    const observer = new MutationObserver(this.#drop);
    // A class on an ancestor can hide what is inside.
    for (const outer of lineOf(nodes[0]!)) observer.observe(outer, { attributes: true });
    for (const node of nodes) {
      observer.observe(node, ANY_CHANGE);
      forEachElement(node, (_, shadowRoot) => shadowRoot && observer.observe(shadowRoot, ANY_CHANGE));
    }
    addEventListener('input', this.#drop, true);
    this.#kept = { nodes, reading, observer, timer: setTimeout(this.#drop, KEEP_MS) };
    return reading;
  }
}
