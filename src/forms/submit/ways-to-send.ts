// How a person would send a form that has no submit button.
import { elementsOf, isDisabled, type Control } from '../../dom/controls.js';
import { labelOf, textOf } from '../../dom/labels.js';
import { BACKS_OUT, type FormModel } from '../model/fields.js';

export const isPressable = (button: Element): boolean =>
  !isDisabled(button) && button.ariaDisabled !== 'true';

const OF_A_WIDGET =
  '[role]:not([role=button]),[aria-haspopup],[aria-expanded],[aria-pressed],[role=toolbar] *';
const SOUNDS_LIKE_SUBMIT = /submit|send|save|search|sign|subscribe|continue|\bgo\b/i;
/** Beside "Apply", "Save as a report" does something else with the form. */
const ONLY_SUBMITS = /^(submit|send|save|search|apply|filter|go|ok)$/i;

/** Of a form with no submit button. */
const submitsOnEnter = (form: HTMLElement): boolean =>
  form instanceof HTMLFormElement &&
  elementsOf(form).filter(({ type }) => /^(text|search|email|url|tel|number|password)$/.test(type)).length ===
    1;

/**
 * Whether a person has no way to send the form but to change it, as with a panel of filters, and a script may
 * send that change where it cannot be held back. An `onchange` that submits the form can be.
 */
export function sendsOnChange(form: HTMLElement, { submitters }: FormModel): boolean {
  const trigger = form.getAttribute('hx-trigger');
  const hasOtherWay =
    submitters.length ||
    scriptButtonOf(form) ||
    (submitsOnEnter(form) && (trigger ?? 'submit').includes('submit'));
  return !hasOtherWay && !form.matches('[onchange*=submit i],:has([onchange*=submit i])');
}

/**
 * A form with no submit button is sent by a plain button or link:
 * one that says so, or the only one where Enter would not submit.
 */
export function scriptButtonOf(form: HTMLElement): Control | undefined {
  const candidates = [
    ...form.querySelectorAll<Control>('[type=button],[role=button],a[href^="javascript:"],a[onclick]'),
  ].filter(
    (control) =>
      control.checkVisibility() &&
      !control.matches(OF_A_WIDGET) &&
      !BACKS_OUT.test(textOf(control) || labelOf(control)),
  );
  const saysSo = (button: Control): boolean =>
    SOUNDS_LIKE_SUBMIT.test(`${button.textContent} ${button.value} ${button.getAttribute('onclick')}`);
  return (
    candidates.find((button) => ONLY_SUBMITS.test(textOf(button) || button.value)) ??
    candidates.findLast(saysSo) ??
    (candidates.length === 1 && !submitsOnEnter(form) ? candidates[0] : undefined)
  );
}
