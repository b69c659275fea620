import { parentOf } from './controls.js';
import { press } from './press.js';
import { controllersOf } from './visibility.js';

const outward = (node: Element): Element | undefined => parentOf(node) ?? (node.getRootNode() as ShadowRoot).host;

/** The tab, or the button of an accordion or a modal. A field that reveals a region is the agent's to answer, and a submit button would send. */
function openerOf(region: Element): Element | undefined {
  const id = CSS.escape(region.getAttribute('id') ?? '');
  const pointers = `[data-bs-target="#${id}"],[data-target="#${id}"],:is([data-toggle],[data-bs-toggle])[href="#${id}"],[commandfor="${id}"][command^=show]`;
  const candidates = id ? [...controllersOf(region), ...(region.getRootNode() as ParentNode).querySelectorAll(pointers)] : [];
  const submits = (element: Element): boolean => element instanceof HTMLButtonElement && element.type === 'submit' && element.form !== null;
  return candidates.find((candidate) => !candidate.matches('input,select') && !region.contains(candidate) && !submits(candidate));
}

/** Opens what a person would open to reach `element`, outermost first. Returns the function that closes the dialogs again. */
export function reveal(element: Element): () => void {
  const around: Element[] = [];
  if (!element.checkVisibility()) for (let node: Element | undefined = element; node; node = outward(node)) around.unshift(node);
  const closers: (() => void)[] = [];
  for (const node of around) {
    if (node instanceof HTMLDetailsElement) node.open = true;
    if (getComputedStyle(node).display !== 'none') continue;
    const opener = openerOf(node);
    if (opener) press(opener);
    if (node instanceof HTMLDialogElement) {
      if (!node.open) node.showModal();
      closers.push(() => node.close());
    } else if (node instanceof HTMLElement && node.matches('[popover]')) {
      node.togglePopover(true);
      closers.push(() => node.togglePopover(false));
    }
  }
  return () => closers.forEach((close) => close());
}
