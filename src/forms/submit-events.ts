import { patch } from './patch.js';
import type { Submitter } from './request.js';

export interface SubmitHandlers {
  /** Before any of the page's listeners. */
  onStart(event: SubmitEvent): void;
  /** The page has left the submit to the browser, or has called `form.submit()`. Returning true keeps it from the browser. */
  onUnhandled(submitter: Submitter | null): boolean;
}

/** A submit event does not leave its tree. */
export const topOf = (form: HTMLFormElement): EventTarget => (form.getRootNode() === document ? window : form.getRootNode());

/** Until `signal` aborts, hears each submit of the form both before and after the page's own listeners. */
export function interceptSubmits(form: HTMLFormElement, signal: AbortSignal, { onStart, onUnhandled }: SubmitHandlers): void {
  patch(HTMLFormElement.prototype, 'submit', signal, (submit) => function () {
    if (this !== form || !onUnhandled(null)) submit.call(this);
  });

  const top = topOf(form);
  top.addEventListener('submit', (event) => {
    if (event.target !== form) return;
    onStart(event as SubmitEvent);
    // An event that a script made up submits nothing.
    if (!event.isTrusted) return;
    const listeners = new AbortController();
    // Any listener may stop the event, so we follow the last listener at every stop on its way.
    const afterListeners = (isLast: boolean) => (current: Event): void => {
      if (current !== event || !(isLast || event.cancelBubble)) return;
      listeners.abort();
      if (!event.defaultPrevented && form.isConnected && onUnhandled((event as SubmitEvent).submitter as Submitter | null)) event.preventDefault();
    };
    const options = { signal: AbortSignal.any([signal, listeners.signal]) };
    for (const node of event.composedPath()) {
      node.addEventListener('submit', afterListeners(false), { ...options, capture: true });
      node.addEventListener('submit', afterListeners(node === top), options);
    }
  }, { capture: true, signal });
}
