/** Who points at which id. Asking each control for its `labels` instead is quadratic in the page. */
interface PageIndex {
  labelsByControl: Map<string, Element[]>;
  controlsByForm: Map<string, Element[]>;
  controllersByRegion: Map<string, Element[]>;
}

/** How a tab or a button names the region that it opens. GOV.UK's script renames the second to the first. */
const POINTERS = ['aria-controls', 'data-aria-controls', 'data-bs-target', 'data-target', 'href'];

const indexes = new Map<Node, PageIndex>();

export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

export const idsIn = (element: Element, attribute: string): string[] =>
  element.getAttribute(attribute)?.match(/\S+/g) ?? [];

function build(root: ParentNode): PageIndex {
  const index: PageIndex = {
    labelsByControl: new Map(),
    controlsByForm: new Map(),
    controllersByRegion: new Map(),
  };
  for (const label of root.querySelectorAll('label')) addTo(index.labelsByControl, label.htmlFor, label);
  for (const element of root.querySelectorAll('[form]')) {
    addTo(index.controlsByForm, element.getAttribute('form')!, element);
  }
  for (const name of POINTERS) {
    for (const element of root.querySelectorAll(name === 'href' ? 'a[href^="#"]' : `[${name}]`)) {
      for (const id of idsIn(element, name)) addTo(index.controllersByRegion, id.replace('#', ''), element);
    }
  }
  return index;
}

/** The index of a node's tree. It serves every form that is read in one go, and is then dropped. */
export function pageIndex(node: Node): PageIndex {
  const root = node.getRootNode();
  if (!indexes.size) queueMicrotask(() => indexes.clear());
  if (!indexes.has(root)) indexes.set(root, build(root as ParentNode));
  return indexes.get(root)!;
}
