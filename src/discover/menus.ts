// How a person gets at a button that is folded away in a menu.
import { pageIndex } from '../dom/page-index.js';
import { attribute, lineOf, matches, parentOf, queryAll, siblingBefore, tagOf } from '../dom/tree.js';
import { referencedBy } from '../dom/labels.js';

export const MENU_BUTTON = [
  'summary,[popovertarget],[aria-expanded],[aria-haspopup]:not([aria-haspopup=false],[aria-haspopup=dialog])',
  '[data-toggle=dropdown],[data-bs-toggle=dropdown],.dropdown-toggle',
].join();
const MENU = '[role=menu],[class*=menu],[class*=dropdown]';

/**
 * Opens what is hidden right after it.
 * By itself the class says too little: a toggle may also switch something.
 */
const TRIGGER = ':is(span,div)[class*=trigger]';

/** Whether pressing the element only folds something out or away. */
export const isMenuButton = (element: Element): boolean => matches(element, MENU_BUTTON);

export const isDrawn = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });

/** What a person presses to make a hidden region appear. */
function openerOf(region: Element): Element | undefined {
  const parent = parentOf(region);
  if (!parent) return undefined;
  if (tagOf(parent) === 'details') return queryAll(parent, ':scope>summary')[0];
  const id = attribute(region, 'id');
  const named = id
    ? [
        ...(pageIndex(region).controllersByRegion.get(id) ?? []),
        ...(matches(region, '[popover]')
          ? (region.getRootNode() as ParentNode).querySelectorAll(`[popovertarget="${CSS.escape(id)}"]`)
          : []),
      ]
    : [];
  const labels = referencedBy(region, 'aria-labelledby').filter(isMenuButton);
  const before = siblingBefore(region);
  // A menu that works by CSS alone has a checkbox for its button, and then the checkbox's label.
  const button = before && tagOf(before) === 'label' ? siblingBefore(before) : before;
  const beside =
    button && matches(button, `:is(${MENU_BUTTON},${TRIGGER}):not([aria-controls])`) ? button : undefined;
  // Some dropdowns are themselves the button, and hold their menu.
  const around =
    matches(region, MENU) && (isMenuButton(parent) || matches(parent, '.dropdown')) ? parent : undefined;
  const trigger = around && before && matches(before, 'button,[role=button]') ? before : around;
  return [...named, ...labels].find((opener) => !region.contains(opener)) ?? beside ?? trigger;
}

/** A menu inside a menu, and one more. */
const MAX_DEPTH = 3;

/**
 * The buttons that bring a hidden element into view, in the order of pressing.
 * Empty if it is shown, and nothing if none do.
 */
export function openersOf(element: Element): Element[] | undefined {
  const openers: Element[] = [];
  for (let target = element; !isDrawn(target);) {
    let opener: Element | undefined;
    for (const region of lineOf(target)) {
      if (isDrawn(region) || (opener = openerOf(region))) break;
    }
    if (!opener || openers.unshift(opener) > MAX_DEPTH) return undefined;
    target = opener;
  }
  return openers;
}
