// What the standard asks of a call of `<form toolname>`, beyond what every form tool does.
import { focusedElement } from '../../dom/tree.js';
import { nextTask } from '../../dom/waiting.js';
import { attributeOf } from '../../core/registry/select.js';

const WITHDRAWN = 'The page withdrew the tool before the form was submitted.';
const TAKES_KEYS = 'input,textarea,select,iframe,[contenteditable]';

/** Why the form must not be submitted as this tool any more. */
export const withdrawalOf = (form: HTMLElement, name: string): string | undefined =>
  attributeOf(form, 'toolname') === name && form.hasAttribute('tooldescription') ? undefined : WITHDRAWN;

/** Until `signal` aborts, calls `cancel` when the form stops being this tool. */
export function watchWithdrawal(
  form: HTMLElement,
  name: string,
  signal: AbortSignal,
  cancel: (reason: string) => void,
): void {
  const observer = new MutationObserver(() => withdrawalOf(form, name) && cancel(WITHDRAWN));
  observer.observe(form, { attributeFilter: ['toolname', 'tooldescription'] });
  signal.addEventListener('abort', () => observer.disconnect());
}

/**
 * Focuses the submit button, unless the person is in a field elsewhere, where their next key would press it.
 */
export function focusSubmit(form: HTMLElement, button: HTMLElement | undefined): void {
  const focused = focusedElement();
  if (!focused?.matches(TAKES_KEYS) || form.contains(focused)) button?.focus({ preventScroll: true });
}

/**
 * The standard's `respondWith`, which is refused unless the submit has been cancelled and is still under way.
 */
export function strictRespondWith(event: Event, respond: (answer: unknown) => void): typeof respond {
  let isLate = false;
  // A listener's microtask is in time, and after a script's submit it runs only when the event is over.
  void nextTask().then(() => (isLate = true));
  return (answer) => {
    if (isLate || !event.defaultPrevented) {
      throw new DOMException(
        'Call preventDefault() and then respondWith(), during the submit event.',
        'InvalidStateError',
      );
    }
    respond(answer);
  };
}
