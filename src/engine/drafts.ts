// Text that the person has typed and not sent, which no call may take from them.
import { cancelled, type Outcome } from '../core/outcome.js';
import { isSecretField } from '../core/secrets/secret-fields.js';
import type { Control } from '../dom/controls.js';
import { labelOf } from '../dom/labels.js';
import { focusedElement, openTrees } from '../dom/tree.js';
import { aborted, within } from '../dom/waiting.js';

/** Someone who has pressed no key for this long has stopped typing. */
const PAUSE_MS = 1000;
const EDITABLE = 'textarea,input,[contenteditable]:not([contenteditable=false])';

/** What each field held when a call wrote or sent it. */
const accounted = new WeakMap<Element, string>();

const textIn = (field: Element): string => (field as Control).value ?? field.textContent.trim();

/** Says that what these fields hold now is the agent's, or has been sent. */
export function accountFor(fields: Iterable<Element>): void {
  for (const field of fields) accounted.set(field, textIn(field));
}

/**
 * Whether a field holds text that the page did not come with.
 * React mirrors text into the default, so there any text may be a draft.
 */
export const holdsDraft = (control: Control): boolean =>
  /^(text|textarea|search|email|tel|url)$/.test(control.type) &&
  Boolean(control.value) &&
  accounted.get(control) !== control.value &&
  (control.value !== control.defaultValue || Object.hasOwn(control, 'value'));

/**
 * The browser knows which fields the person has edited, once they have left them.
 * Words in a search box are no loss.
 */
export function wasTyped(field: Element): boolean {
  if (
    !navigator.userActivation?.hasBeenActive ||
    field.matches('[type=search],[role=searchbox],[name=q],[name=s]')
  ) {
    return false;
  }
  const hasFocus = (field.getRootNode() as Document).activeElement === field;
  if (!('value' in field)) return hasFocus && textIn(field) !== '' && accounted.get(field) !== textIn(field);
  return holdsDraft(field as Control) && (hasFocus || field.matches(':user-valid,:user-invalid'));
}

export function refusalToLose(field: Element): Outcome {
  const label = 'value' in field ? labelOf(field as Control) : field.ariaLabel;
  const where = label ? ` in "${label}"` : '';
  return cancelled(
    `This would take the tab away from text that the person has typed${where}. Ask them to send or clear it first.`,
  );
}

/** The answer for a call that would move the tab over a draft. Those in `form` go with it. */
export function draftRefusal(form?: Element): Outcome | undefined {
  const fields = openTrees().flatMap((tree) => [...tree.querySelectorAll(EDITABLE)]);
  const isOutside = (field: Element): boolean =>
    !form || !(form.contains(field) || (field as Control).form === form);
  const draft = fields.find((field) => wasTyped(field) && isOutside(field) && field.checkVisibility());
  return draft && refusalToLose(draft);
}

/** Resolves once nobody is typing, so that a fill takes none of their keys. */
export async function pauseInTyping(signal: AbortSignal): Promise<void> {
  const hasBegun = (field: Element | null): boolean =>
    !!field?.matches(EDITABLE) &&
    (holdsDraft(field as Control) || wasTyped(field) || (isSecretField(field) && textIn(field) !== ''));
  const isInText = (): boolean => document.hasFocus() && hasBegun(focusedElement());
  // A key gives the page a few seconds of activation, which is all that is known of the keys before the call.
  while (navigator.userActivation?.isActive && isInText() && !signal.aborted) {
    const key = new AbortController();
    addEventListener('keydown', () => key.abort(), { capture: true, signal: key.signal });
    const wasPressed = await within(PAUSE_MS, aborted(key.signal));
    key.abort();
    if (!wasPressed) return;
  }
}
