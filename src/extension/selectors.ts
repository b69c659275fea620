import { attribute, isElement, tagOf } from '../dom/tree.js';

type Root = Document | ShadowRoot;

/** Values that need no escaping, in CSS or in the string of a script. */
const PLAIN_VALUE = /^[\w\-.:[\]/#?=&%~+]{1,80}$/;

// A form's fields shadow its members by name.
const parentOf = (element: Element): Element | Root =>
  Reflect.get(Node.prototype, 'parentNode', element) as Element | Root;
const nextOf = (element: Element): Element | null =>
  Reflect.get(Element.prototype, 'nextElementSibling', element);
const firstIn = (parent: Element | Root): Element | null =>
  isElement(parent) ? Reflect.get(Element.prototype, 'firstElementChild', parent) : parent.firstElementChild;

/** Selectors that say what an element is, best first. Each is of use only if it matches nothing else. */
function candidatesFor(element: Element): string[] {
  const tag = CSS.escape(tagOf(element));
  const by = (name: string): string => {
    const value = attribute(element, name) ?? '';
    return PLAIN_VALUE.test(value) ? `[${name}="${value}"]` : '';
  };
  const id = attribute(element, 'id') ?? '';
  const [name, href] = [by('name'), by('href')];
  const byId = /^[a-z_][\w-]{0,79}$/i.test(id) ? `#${id}` : by('id');
  return [byId, name && tag + name, name && tag + name + by('value'), href && tag + href, tag].filter(
    Boolean,
  );
}

/** Makes a selector that matches one element only. It counts each tree once, where asking the browser would search it for every control. */
export class Selectors {
  readonly #counts = new Map<Root, Map<string, number>>();
  readonly #steps = new Map<Element, string>();
  readonly #known = new Map<Element, string>();

  /** Past the edge of a shadow root or a frame it reads "outer >>> inner". */
  of(element: Element): string {
    const root = Node.prototype.getRootNode.call(element) as Root;
    const unknown: Element[] = [];
    let node: Element | Root = element;
    let selector: string | undefined;
    while (isElement(node) && !(selector = this.#known.get(node) ?? this.#uniqueIn(root, node))) {
      unknown.push(node);
      node = parentOf(node);
    }
    const isShadow = root.nodeType === Node.DOCUMENT_FRAGMENT_NODE;
    selector ??= isShadow ? ':host' : '';
    for (const step of unknown.reverse()) {
      selector = selector ? `${selector}>${this.#stepTo(step)}` : ':root';
      this.#known.set(step, selector);
    }
    const outer = isShadow
      ? (root as ShadowRoot).host
      : root !== document && (root as Document).defaultView?.frameElement;
    return outer ? `${this.of(outer)} >>> ${selector}` : selector;
  }

  /** In lower case, because a page in quirks mode matches ids that way. */
  #uniqueIn(root: Root, element: Element): string | undefined {
    let counts = this.#counts.get(root);
    if (!counts) {
      this.#counts.set(root, (counts = new Map<string, number>()));
      for (const each of root.querySelectorAll('*')) {
        const keys = new Set(candidatesFor(each).map((candidate) => candidate.toLowerCase()));
        for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
    return candidatesFor(element).find((candidate) => counts.get(candidate.toLowerCase()) === 1);
  }

  #stepTo(element: Element): string {
    if (!this.#steps.has(element)) {
      const byTag = new Map<string, Element[]>();
      for (let child = firstIn(parentOf(element)); child; child = nextOf(child)) {
        const tag = CSS.escape(tagOf(child));
        if (!byTag.get(tag)?.push(child)) byTag.set(tag, [child]);
      }
      for (const [tag, alike] of byTag) {
        alike.forEach((child, index) =>
          this.#steps.set(child, alike.length > 1 ? `${tag}:nth-of-type(${index + 1})` : tag),
        );
      }
    }
    return this.#steps.get(element)!;
  }
}
