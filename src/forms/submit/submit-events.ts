import { topOf, wrapSubmitMethod } from '../../dom/submitting.js';
import type { Submitter } from './request.js';
import { nextTask } from '../../dom/waiting.js';

export interface SubmitHandlers {
  /** Before any of the page's listeners. */
  onStart(event: SubmitEvent): void;
  /**
   * The page has left the submit to the browser, or has called `form.submit()`.
   * Returning true keeps it from the browser.
   */
  onUnhandled(submitter: Submitter | null): boolean;
}

/** Until `signal` aborts, `form.submit()` goes ahead only if `takes` returns false. */
export function divertSubmitMethod(form: HTMLElement, signal: AbortSignal, takes: () => boolean): void {
  wrapSubmitMethod(signal, (submitted, submit) => {
    if (submitted !== form || !takes()) submit();
  });
}

/**
 * Until `signal` aborts, keeps each submit of the form from the page and the browser, if `swallows` says so.
 */
export function swallowSubmits(form: HTMLElement, signal: AbortSignal, swallows = (): boolean => true): void {
  const listener = (event: Event): void => {
    if (event.target !== form || !swallows()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  topOf(form).addEventListener('submit', listener, { capture: true, signal });
}

/**
 * Cancels the event in the page's place, and calls `onUnhandled` unless the running listener goes on to
 * cancel it too.
 */
function holdBack(event: Event, onUnhandled: () => void): void {
  let isHandled = event.defaultPrevented;
  Event.prototype.stopImmediatePropagation.call(event);
  Event.prototype.preventDefault.call(event);
  const handle = (): void => void (isHandled = true);
  Object.defineProperties(event, { preventDefault: { value: handle }, returnValue: { set: handle } });
  queueMicrotask(() => isHandled || onUnhandled());
}

/** Has the browser send the form after all, past the page's listeners, which have had their turn. */
async function resubmit(form: HTMLFormElement, submitter: Submitter | null): Promise<void> {
  await nextTask();
  topOf(form).addEventListener('submit', (event) => Event.prototype.stopImmediatePropagation.call(event), {
    capture: true,
    once: true,
  });
  HTMLFormElement.prototype.requestSubmit.call(form, submitter?.form ? submitter : null);
}

/** Until `signal` aborts, hears each submit of the form both before and after the page's own listeners. */
export function interceptSubmits(
  form: HTMLFormElement,
  signal: AbortSignal,
  { onStart, onUnhandled }: SubmitHandlers,
): void {
  divertSubmitMethod(form, signal, () => onUnhandled(null));

  const top = topOf(form);
  top.addEventListener(
    'submit',
    (event) => {
      if (event.target !== form) return;
      onStart(event as SubmitEvent);
      // An event that a script made up submits nothing.
      if (!event.isTrusted) return;
      const submitter = (event as SubmitEvent).submitter as Submitter | null;
      const listeners = new AbortController();
      // Any listener may stop the event, so we follow the last listener at every stop on its way.
      const afterListeners =
        (isLast: boolean) =>
        (current: Event): void => {
          if (current !== event || !(isLast || event.cancelBubble)) return;
          listeners.abort();
          if (!event.defaultPrevented && form.isConnected && onUnhandled(submitter)) event.preventDefault();
        };
      // Nothing follows a listener that stops the event at once.
      // A handler property could still cancel it unseen, by returning false.
      if (!form.onsubmit) {
        event.stopImmediatePropagation = () =>
          holdBack(event, () => (!signal.aborted && onUnhandled(submitter)) || resubmit(form, submitter));
      }
      const options = { signal: AbortSignal.any([signal, listeners.signal]) };
      for (const node of event.composedPath()) {
        node.addEventListener('submit', afterListeners(false), { ...options, capture: true });
        node.addEventListener('submit', afterListeners(node === top), options);
      }
    },
    { capture: true, signal },
  );
}
