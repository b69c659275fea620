import { parentOf } from './controls.js';
import { press } from './press.js';
import { controllersOf } from './visibility.js';

const outward = (node: Element): Element | undefined => parentOf(node) ?? (node.getRootNode() as ShadowRoot).host;

/** Opens what a person would open to reach `element`, outermost first. Returns the function that closes the dialogs again. */
export function reveal(element: Element): () => void {
  const around: Element[] = [];
  for (let node: Element | undefined = element; node; node = outward(node)) around.unshift(node);
  const closers: (() => void)[] = [];
  for (const node of around) {
    if (node instanceof HTMLDetailsElement) node.open = true;
    else if (node instanceof HTMLDialogElement && !node.open) {
      node.showModal();
      closers.push(() => node.close());
    } else if (node instanceof HTMLElement && node.matches('[popover]:not(:popover-open,dialog)')) {
      node.showPopover();
      closers.push(() => node.hidePopover());
    } else if (controllersOf(node).length && getComputedStyle(node).display === 'none') {
      // A tab or an accordion's button. A field that reveals the region is the agent's to answer, and a submit button would send.
      const opener = controllersOf(node).find((controller) => !controller.matches('input,select') && !isSubmitButton(controller));
      if (opener) press(opener);
    }
  }
  return () => closers.forEach((close) => close());
}

const isSubmitButton = (element: Element): boolean => element instanceof HTMLButtonElement && element.type === 'submit' && element.form !== null;
