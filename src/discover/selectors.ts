import { addTo } from '../dom/page-index.js';
import { attribute, isElement, openTrees, queryAll, tagOf } from '../dom/tree.js';

type Tree = Document | ShadowRoot;

/** Ids and classes that a framework numbers or hashes anew on each render or build. */
const GENERATED =
  /\d{3,}|[:«»]|^_r_|^(css|sc|jsx|svelte)-|^(ember|mui-|radix-|headlessui-|_aria_)|__[\w-]*\d/;
/** Classes that come and go, or that only set a colour or a margin. */
const PASSING_CLASS =
  /^((is|has|tw|[mp][trblxy]?|[wh]|col|text|bg|gap|d)-|(active|open|show|selected|current|focus(ed)?|hover|hidden|visible|disabled|loading|dirty|odd|even|flex|grid|row)$)/;
/**
 * Values that need no escaping in CSS, an attribute or a script's string, and hold no query, which could
 * carry a session.
 */
const PLAIN_VALUE = /^[\p{L}\p{N}_/.:#[\] -]{1,80}$/u;
/** A bare tag is unique only until the page gains another, so it needs an ancestor in front of it. */
const COMMON_TAG = /^(?!(html|body|main)$)[a-z][a-z\d]*$/;
const TELLING_ATTRIBUTES = ['data-testid', 'role', 'action', 'href', 'aria-label'];

const treeOf = (element: Element): Tree => Node.prototype.getRootNode.call(element) as Tree;
/** Selectors follow the markup, and not the tree as it is drawn. */
const containerOf = (element: Element): Element | Tree =>
  Reflect.get(Node.prototype, 'parentNode', element) as Element | Tree;

/** An absolute URL is of no use either: it differs between a site and its test copy. */
function byAttribute(element: Element, name: string): string {
  const value = attribute(element, name) ?? '';
  return PLAIN_VALUE.test(value) && !value.includes('//') ? `[${name}='${value}']` : '';
}

/** Selectors that say what an element is, from the steadiest to the most brittle. */
function traitsOf(element: Element): string[] {
  const tag = CSS.escape(tagOf(element));
  const id = attribute(element, 'id') ?? '';
  const name = byAttribute(element, 'name');
  const isChoice = /^(radio|checkbox|submit)$/.test((element as HTMLInputElement).type);
  const classes = (attribute(element, 'class')?.split(/\s+/) ?? []).filter(
    (word) => /^[a-z][\w-]*$/i.test(word) && !GENERATED.test(word) && !PASSING_CLASS.test(word),
  );
  const fields =
    tag === 'form'
      ? ['[name]:not([type=hidden])', '[name][type=hidden]']
          .flatMap((kind) => queryAll(element, kind))
          .map((field) => byAttribute(field, 'name'))
      : [];
  const qualifiers = [
    name,
    name && isChoice ? name + byAttribute(element, 'value') : '',
    ...TELLING_ATTRIBUTES.map((each) => byAttribute(element, each)),
    ...classes.map((word) => `.${word}`),
    ...fields.map((field) => field && `:has(${field})`),
  ];
  const byId = GENERATED.test(id)
    ? ''
    : /^[a-z_][\w-]{0,79}$/i.test(id)
      ? `#${id}`
      : byAttribute(element, 'id');
  return [...new Set([byId, ...qualifiers.map((qualifier) => qualifier && tag + qualifier), tag])].filter(
    Boolean,
  );
}

/**
 * Builds selectors.
 * It indexes each tree once, where asking the browser would search it again for every element.
 */
export class Selectors {
  readonly #rivalTrees: Tree[];
  readonly #indexes = new Map<Tree, Map<string, Element[]>>();
  /** Each trait of an element, with all the elements that have it and its own place among them. */
  readonly #traits = new Map<Element, { trait: string; holders: Element[]; place: number }[]>();
  readonly #steps = new Map<Element, string>();
  readonly #known = new Map<Element, string>();

  /** A selector must also match nothing in `rivalTrees`, as far as that is possible. */
  constructor(rivalTrees: Tree[] = []) {
    this.#rivalTrees = rivalTrees;
  }

  /** Matches the element and nothing else in its own document or shadow root. */
  of(element: Element): string {
    const unknown: Element[] = [];
    let node: Element | Tree = element;
    let selector: string | undefined;
    while (isElement(node) && !(selector = this.#known.get(node) ?? this.#byTraits(node))) {
      unknown.push(node);
      node = containerOf(node);
    }
    selector ??= node.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? ':host' : '';
    for (const step of unknown.reverse()) {
      selector = selector ? `${selector}>${this.#stepTo(step)}` : ':root';
      this.#known.set(step, selector);
    }
    return selector;
  }

  /** The way from the top document. Past the edge of a shadow root or a frame it reads "outer >>> inner". */
  pathTo(element: Element): string {
    const tree = treeOf(element);
    const outer =
      tree.nodeType === Node.DOCUMENT_FRAGMENT_NODE
        ? (tree as ShadowRoot).host
        : tree !== document && (tree as Document).defaultView?.frameElement;
    return outer ? `${this.pathTo(outer)} >>> ${this.of(element)}` : this.of(element);
  }

  /** Matches these elements and no other. Where they share a trait it matches the list's later items too. */
  ofAll(elements: Element[]): string {
    const [first, second] = elements as [Element, Element?];
    if (!second) return this.of(first);
    const tree = treeOf(first);
    const wanted = new Set(elements);
    const lines: Element[][] = [[], []];
    for (let node = containerOf(first); isElement(node); node = containerOf(node)) {
      lines[Number(elements.every((element) => node.contains(element)))]!.push(node);
    }
    const [cards, lists] = lines as [Element[], Element[]];
    const scopes = [
      '',
      ...lists.slice(0, 1).map((list) => `${this.of(list)} `),
      ...cards.flatMap(traitsOf).map((card) => `${card} `),
    ];
    const candidates = scopes.flatMap((scope) => traitsOf(first).map((trait) => scope + trait));
    // A bare tag would also match whatever else the page gains.
    const fits = (candidate: string): boolean => {
      const found = /\W/.test(candidate) ? [...tree.querySelectorAll(candidate)] : [];
      return found.length === wanted.size && found.every((element) => wanted.has(element));
    };
    return candidates.find(fits) ?? elements.map((element) => this.of(element)).join(', ');
  }

  /**
   * By a trait that only the element has, or that only it has inside the nearest ancestor with such a trait.
   */
  #byTraits(element: Element): string | undefined {
    const own = this.#uniqueTrait(element);
    if (own) return own;
    for (let node = containerOf(element); isElement(node); node = containerOf(node)) {
      const anchor = this.#uniqueTrait(node);
      if (!anchor) continue;
      // Holders are in document order, so any other inside the anchor is next to this one.
      const isInside = (other?: Element): boolean => !!other && Node.prototype.contains.call(node, other);
      const inner = this.#traits
        .get(element)!
        .find(({ holders, place }) => !isInside(holders[place - 1]) && !isInside(holders[place + 1]));
      return inner && `${anchor} ${inner.trait}`;
    }
    return undefined;
  }

  #uniqueTrait(element: Element): string | undefined {
    const tree = treeOf(element);
    this.#indexOf(tree);
    const hasRival = (trait: string): boolean =>
      this.#rivalTrees.some((other) => other !== tree && this.#indexOf(other).has(trait.toLowerCase()));
    const isUnique = ({ trait, holders }: { trait: string; holders: Element[] }): boolean =>
      holders.length === 1 && !COMMON_TAG.test(trait) && !hasRival(trait);
    return this.#traits.get(element)!.find(isUnique)?.trait;
  }

  /** In lower case, because a page in quirks mode matches ids and classes that way. */
  #indexOf(tree: Tree): Map<string, Element[]> {
    let index = this.#indexes.get(tree);
    if (index) return index;
    this.#indexes.set(tree, (index = new Map<string, Element[]>()));
    for (const element of tree.querySelectorAll('*')) {
      const traits = traitsOf(element).map((trait) => {
        addTo(index, trait.toLowerCase(), element);
        const holders = index.get(trait.toLowerCase())!;
        return { trait, holders, place: holders.length - 1 };
      });
      this.#traits.set(element, traits);
    }
    return index;
  }

  #stepTo(element: Element): string {
    if (!this.#steps.has(element)) {
      const byTag = new Map<string, Element[]>();
      const siblings = Reflect.get(Node.prototype, 'childNodes', containerOf(element)) as NodeList;
      for (const sibling of siblings) {
        if (isElement(sibling)) addTo(byTag, CSS.escape(tagOf(sibling)), sibling);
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

/** Builds selectors for the `for`, `read` and `click` of markup that stands in the document. */
export function markupSelectors(): (targets: Element[]) => { selector: string; isLocal: boolean } {
  const trees = openTrees();
  const [inDocument, inShadow] = [new Selectors(), new Selectors(trees)];
  return (targets) => {
    if (treeOf(targets[0]!) === document) return { selector: inDocument.ofAll(targets), isLocal: false };
    // Twin components hold elements that no selector tells apart.
    // The markup then works only in the same shadow root.
    const selector = inShadow.ofAll(targets);
    const found = trees.flatMap((tree) => [...tree.querySelectorAll(selector)]);
    return { selector, isLocal: found.length !== targets.length };
  };
}
