import { parentOf } from '../../dom/tree.js';
import { press } from '../../dom/press.js';
import { controllersOf } from '../model/visibility.js';

/**
 * The tab, or the button of an accordion or a modal. A field that reveals a region is the agent's to answer,
 * and a submit button would send. Buttons that differ, such as one Edit for each row, may each prepare the
 * form in their own way, so none of them is pressed.
 */
function openerOf(region: Element): Element | undefined {
  const root = region.getRootNode() as ParentNode;
  const id = CSS.escape(region.getAttribute('id') ?? '');
  const isOnlyDialog = region.localName === 'dialog' && root.querySelectorAll('dialog').length === 1;
  const pointers = [
    isOnlyDialog && '[onclick*=showModal]',
    id && `[commandfor="${id}"][command^=show],[onclick*=showModal][onclick*="'${id}'"]`,
  ].filter(Boolean);
  const submits = (element: Element): boolean =>
    element instanceof HTMLButtonElement && element.type === 'submit' && element.form !== null;
  const candidates = [
    ...controllersOf(region),
    ...(pointers.length ? root.querySelectorAll(pointers.join()) : []),
  ].filter(
    (candidate) => !candidate.matches('input,select') && !region.contains(candidate) && !submits(candidate),
  );
  const effects = new Set(
    candidates.map((candidate) =>
      JSON.stringify([candidate.getAttribute('onclick'), (candidate as HTMLElement).dataset]),
    ),
  );
  return effects.size === 1 ? candidates[0] : undefined;
}

/**
 * Opens what a person would open to reach `element`, outermost first.
 * Returns the function that closes the dialogs again.
 */
export function reveal(element: Element): () => void {
  const around: Element[] = [];
  if (!element.checkVisibility()) {
    for (let node: Element | undefined = element; node; node = parentOf(node)) around.unshift(node);
  }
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
