import type { Outcome } from '../../core/outcome.js';
import type { CallContext } from '../../core/tool.js';
import { elementsOf, isDisabled, type Control } from '../../dom/controls.js';
import type { FormModel } from '../model/fields.js';
import { press } from '../../dom/press.js';
import type { ReadOptions } from '../../engine/subject.js';
import type { Submitter } from './request.js';
import { showResult } from './show-result.js';
import { Submission } from './submission.js';

export const isPressable = (button: Element): boolean =>
  !isDisabled(button) && button.ariaDisabled !== 'true';

const SOUNDS_LIKE_SUBMIT = /submit|send|save|search|sign|subscribe|continue|\bgo\b/i;

/** Of a form with no submit button. */
const submitsOnEnter = (form: HTMLFormElement): boolean =>
  elementsOf(form).filter(({ type }) => /^(text|search|email|url|tel|number|password)$/.test(type)).length ===
  1;

/** Whether a person has no way to send the form but to change it, as with a panel of filters. */
export function sendsOnChange(form: HTMLFormElement, { submitters }: FormModel): boolean {
  const trigger = form.getAttribute('hx-trigger');
  return (
    !submitters.length &&
    !scriptButtonOf(form) &&
    (!submitsOnEnter(form) || (trigger !== null && !trigger.includes('submit')))
  );
}

/** A form with no submit button is sent by a plain button or link: one that says so, or the only one where Enter would not submit. */
export function scriptButtonOf(form: HTMLFormElement): Control | undefined {
  const candidates = [
    ...form.querySelectorAll<Control>('[type=button],[role=button],a[href^="javascript:"],a[onclick]'),
  ].filter((control) => control.checkVisibility());
  const saysSo = (button: Control): boolean =>
    SOUNDS_LIKE_SUBMIT.test(`${button.textContent} ${button.value} ${button.getAttribute('onclick')}`);
  return (
    candidates.findLast(saysSo) ??
    (candidates.length === 1 && !submitsOnEnter(form) ? candidates[0] : undefined)
  );
}

/** Submits as a person would: by the button, or with none as Enter does. */
export function submitBy(submission: Submission, form: HTMLFormElement, button: Element | undefined): void {
  submission.attempt(button?.matches('button,input') ? (button as Submitter) : null);
  if (button) press(button);
  else HTMLFormElement.prototype.requestSubmit.call(form);
}

/** Presses a submit button of a form as it stands, and reports the answer. */
export async function pressSubmitter(
  button: Submitter,
  context: CallContext,
  options: ReadOptions,
): Promise<Outcome> {
  const form = button.form ?? button.closest('form')!;
  const submission = new Submission(form, context, options);
  submitBy(submission, form, button);
  const submitted = await submission.result;
  showResult(form, submitted, { element: form }, context);
  return submitted.outcome;
}
