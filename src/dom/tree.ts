// The tree as it is drawn, through open shadow roots and slots.
// Members are reached through the prototypes, because a form's fields shadow them by name.

const ofNode = <Key extends keyof Node>(node: Node, key: Key): Node[Key] =>
  Reflect.get(Node.prototype, key, node);
const ofElement = <Key extends keyof Element>(element: Element, key: Key): Element[Key] =>
  Reflect.get(Element.prototype, key, element);

export const isElement = (node: Node): node is Element => ofNode(node, 'nodeType') === Node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => ofNode(node, 'nodeType') === Node.TEXT_NODE;
export const tagOf = (element: Element): string => ofElement(element, 'localName');
export const attribute = (element: Element, name: string): string | null =>
  Element.prototype.getAttribute.call(element, name);
export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);
export const closest = (element: Element, selector: string): Element | null =>
  Element.prototype.closest.call(element, selector);

/** Spreading one of the DOM's lists takes more than twice as long. */
export function arrayOf<Item>(list: ArrayLike<Item>): Item[] {
  const items: Item[] = [];
  for (let index = 0, { length } = list; index < length; index++) items.push(list[index]!);
  return items;
}

export const queryAll = (element: Element, selector: string): Element[] =>
  arrayOf(Element.prototype.querySelectorAll.call(element, selector));
export const siblingBefore = (element: Element): Element | null =>
  ofElement(element, 'previousElementSibling');
export const roleOf = (element: Element): string => attribute(element, 'role')?.trim().toLowerCase() ?? '';
export const documentOf = (node: Node): Document => ofNode(node, 'ownerDocument') ?? (node as Document);

/** Whether the element is part of this library's own interface. */
export const isOwnUi = (element: Element): boolean =>
  /^webmcp-(inspector|notice|confirm)$/.test(tagOf(element));

export function childrenOf(node: Node): Node[] {
  let parent = node;
  if (isElement(node)) {
    const tag = tagOf(node);
    const assigned = tag === 'slot' && (node as HTMLSlotElement).assignedNodes?.();
    if (assigned && assigned.length) return assigned;
    parent =
      (tag === 'template' ? (node as HTMLTemplateElement).content : ofElement(node, 'shadowRoot')) ?? node;
  }
  const children: Node[] = [];
  for (let child = ofNode(parent, 'firstChild'); child; child = ofNode(child, 'nextSibling')) {
    children.push(child);
  }
  return children;
}

/**
 * The parent in the markup, where `closest` and selectors look.
 * Unlike `parentOf`, it knows no slots or shadow hosts.
 */
export const parentElementOf = (node: Node): HTMLElement | null => ofNode(node, 'parentElement');

/** The element that a node is drawn in. */
export function parentOf(node: Node): Element | undefined {
  const parent =
    (isElement(node) ? ofElement(node, 'assignedSlot') : (node as Text).assignedSlot) ??
    ofNode(node, 'parentNode');
  if (!parent || isElement(parent)) return parent ?? undefined;
  return ofNode(parent, 'nodeType') === Node.DOCUMENT_FRAGMENT_NODE ? (parent as ShadowRoot).host : undefined;
}

/** The element and each one that it is drawn in, innermost first. */
export function* lineOf(element: Element): Generator<Element> {
  for (let next: Element | undefined = element; next; next = parentOf(next)) yield next;
}

/** The node and every element inside it, also in open shadow roots. Our own interface is not entered. */
export function forEachElement(
  node: Node,
  visit: (element: Element, shadowRoot: ShadowRoot | null) => void,
): void {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_ELEMENT);
  for (let next = isElement(node) ? node : walker.nextNode(); next; next = walker.nextNode()) {
    // Read directly, which is faster. A form's field of that name has no `host`.
    const root = (next as Element).shadowRoot;
    const pageRoot = root?.host && !isOwnUi(next as Element) ? root : null;
    visit(next as Element, pageRoot);
    if (pageRoot) forEachElement(pageRoot, visit);
  }
}

/** The document and the open shadow roots in it, as they are now. */
export function openTrees(owner: Document = document): (Document | ShadowRoot)[] {
  const trees: (Document | ShadowRoot)[] = [owner];
  forEachElement(owner, (_, root) => root && trees.push(root));
  return trees;
}

/** True of a shadow host's child that no slot takes. */
export function isUnslotted(node: Node): boolean {
  const parent = parentElementOf(node);
  return !!parent && parent === parentOf(node) && !!ofElement(parent, 'shadowRoot');
}

/** The element that has the focus, also inside open shadow roots. */
export function focusedElement(): HTMLElement | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element as HTMLElement | null;
}
