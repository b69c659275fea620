export interface Diagnostic {
  code: string;
  /** What is wrong and how to fix it. */
  message: string;
  element?: Element;
}

const MAX_REMEMBERED = 1000;

/** The page's open authoring mistakes. Each is printed once; a `change` event follows every change. */
export class Diagnostics extends EventTarget {
  list: Diagnostic[] = [];
  readonly #printed = new Set<string>();

  report(code: string, message: string, element?: Element): void {
    if (
      this.list.length >= MAX_REMEMBERED ||
      this.list.some((known) => known.message === message && known.element === element)
    ) {
      return;
    }
    this.list.push({ code, message, element });
    this.dispatchEvent(new Event('change'));
    if (this.#printed.has(message) || this.#printed.size >= MAX_REMEMBERED) return;
    this.#printed.add(message);
    console.warn(`[webmcp-elements] ${code}: ${message}`, ...(element ? [element] : []));
  }

  /** Forgets the mistakes of an element that is gone, or about to be read again. */
  withdraw(element: Element): void {
    if (!this.list.some((known) => known.element === element)) return;
    this.list = this.list.filter((known) => known.element !== element);
    this.dispatchEvent(new Event('change'));
  }
}
