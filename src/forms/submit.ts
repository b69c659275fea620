import type { Outcome } from '../core/outcome.js';
import type { CallContext } from '../core/tool.js';
import { formMember, isCustom, isDisabled, type Control } from './controls.js';
import { press } from './press.js';
import type { ReadOptions } from './read-options.js';
import type { Submitter } from './request.js';
import { showResult } from './show-result.js';
import { Submission } from './submission.js';

export const isPressable = (button: Element): boolean => !isDisabled(button) && button.ariaDisabled !== 'true';

/** A form with no submit button, and more fields than Enter would submit, is sent by a plain button's script. */
export function scriptButtonOf(form: HTMLFormElement): Control | undefined {
  const controls = [...formMember(form, 'elements')] as Control[];
  const last = controls.findLast((control) => control.type === 'button' && control.checkVisibility());
  const lineFields = controls.filter((control) => control.matches('input') && /^(text|search|email|url|tel|number|password)$/.test(control.type));
  const saysSo = (button: Control): boolean => /submit|send|save|search|sign|subscribe|add|\bgo\b/i.test(`${button.textContent} ${button.value} ${button.getAttribute('onclick')}`);
  return last && (lineFields.length !== 1 || saysSo(last)) ? last : undefined;
}

/** Submits as a person would: by the button, or with none as Enter does. */
export function submitBy(submission: Submission, form: HTMLFormElement, button: Element | undefined): void {
  submission.attempt(button && !isCustom(button) ? (button as Submitter) : null);
  if (button) press(button);
  else HTMLFormElement.prototype.requestSubmit.call(form);
}

/** Presses a submit button of a form as it stands, and reports the answer. */
export async function pressSubmitter(button: Submitter, context: CallContext, options: ReadOptions): Promise<Outcome> {
  const form = button.form ?? button.closest('form')!;
  const submission = new Submission(form, context, options);
  submitBy(submission, form, button);
  const submitted = await submission.result;
  showResult(form, submitted, { element: form }, context);
  return submitted.outcome;
}
