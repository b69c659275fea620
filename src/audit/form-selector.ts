// Members are reached through the prototypes, because a form's fields shadow them by name.
import { attribute, tagOf } from '../dom/tree.js';

/** Ids that frameworks number anew on each render. */
const GENERATED = /\d{3,}|[:«»]|^_r_/;
/** Values that survive an editor and hold no query string, which could carry a session. */
const PLAIN_VALUE = /^[\p{L}\p{N}_/.:[\] -]{1,80}$/u;

function attributeSelectors(element: Element, names: string[]): string[] {
  return names.flatMap((name) => {
    const value = attribute(element, name) ?? '';
    return PLAIN_VALUE.test(value) ? [`[${name}='${value}']`] : [];
  });
}

function idSelectors(element: Element): string[] {
  const id = attribute(element, 'id');
  return id && !GENERATED.test(id) ? [`#${CSS.escape(id)}`] : [];
}

function classSelectors(element: Element): string[] {
  const names = attribute(element, 'class')?.split(/\s+/) ?? [];
  return names
    .filter((name) => /^[a-z][\w-]*$/i.test(name) && !GENERATED.test(name))
    .map((name) => `.${name}`);
}

const parentOf = (node: Node): ParentNode | null => Reflect.get(Node.prototype, 'parentNode', node);

/** From the steadiest to the most brittle. */
function* candidatesFor(form: HTMLFormElement): Generator<string> {
  yield* idSelectors(form);
  const own = [
    ...attributeSelectors(form, ['name', 'role', 'action', 'aria-label']),
    ...classSelectors(form),
  ];
  yield* own.map((selector) => `form${selector}`);
  for (const field of [...Element.prototype.querySelectorAll.call(form, '[name]:not([type=hidden])')].slice(
    0,
    5,
  )) {
    yield* attributeSelectors(field, ['name']).map((selector) => `form:has(${selector})`);
  }

  let path = '';
  for (let element: Element = form; ;) {
    const parent = parentOf(element)!;
    const tag = CSS.escape(tagOf(element));
    const twins = [...parent.querySelectorAll(parent instanceof Element ? `:scope > ${tag}` : tag)].filter(
      (other) => parentOf(other) === parent,
    );
    path = `${tag}${twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : ''}${path && ` > ${path}`}`;
    if (!(parent instanceof Element)) return yield path;
    const anchors = [...idSelectors(parent), ...classSelectors(parent), CSS.escape(tagOf(parent))];
    for (const anchor of anchors) yield* [`${anchor} form`, `${anchor} > ${path}`];
    element = parent;
  }
}

/**
 * A selector that matches this form and nothing else on the page. Twin components hold forms that no selector
 * tells apart: then it is one that does so inside the form's own shadow root, and `isLocal` is set.
 */
export function selectorFor(
  form: HTMLFormElement,
  findAll: (selector: string) => Element[],
): { selector: string; isLocal: boolean } {
  const isOnly = (matches: ArrayLike<Element>): boolean => matches.length === 1 && matches[0] === form;
  const tried: string[] = [];
  for (const selector of candidatesFor(form)) {
    if (isOnly(findAll(selector))) return { selector, isLocal: false };
    tried.push(selector);
  }
  const root = Node.prototype.getRootNode.call(form) as ParentNode;
  return {
    selector: tried.find((selector) => isOnly(root.querySelectorAll(selector))) ?? `:host > ${tried.at(-1)}`,
    isLocal: true,
  };
}
