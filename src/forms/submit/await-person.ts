import { isCustom, type Control } from '../../dom/controls.js';
import { labelsOf } from '../../dom/labels.js';
import { topOf } from '../../dom/submitting.js';
import { childController } from '../../dom/waiting.js';
import type { Verdict } from '../../engine/answer/verdict.js';
import type { Interaction } from '../../engine/interaction.js';
import { markFilled } from '../../engine/present/filled-marks.js';
import { bringIntoView, showNotice, type Notice } from '../../engine/present/notice.js';
import { Submission, type SubmissionOptions } from './submission.js';

/** The second click of a double click may come after a quick server has answered the first. */
const DOUBLE_CLICK_MS = 1000;
const WENT_AWAY = 'The form went away before the person submitted it.';

export interface Handover {
  form: HTMLElement;
  /** The controls that the agent changed, and the button that it chose. */
  marked: Control[];
  /** The buttons that send the form, the likeliest first. */
  buttons: Control[];
  /** What the person is asked to agree to, for a caller that asks them elsewhere. */
  question: string;
  /** Runs once the person can act. `signal` aborts when the wait is over. */
  onShown?(signal: AbortSignal, cancel: (reason: string) => void): void;
}

/** A styled control hides its input, and the label is what a person sees. */
export const visibleFace = (control: Control): Element =>
  control.offsetWidth > 1 && control.checkVisibility({ opacityProperty: true })
    ? control
    : (labelsOf(control)[0] ?? control);

/** Until `signal` aborts, reports why the form can no longer be submitted. */
export function watchForm(form: HTMLElement, signal: AbortSignal, cancel: (reason: string) => void): void {
  const observer = new MutationObserver(() => form.isConnected || cancel(WENT_AWAY));
  for (const root of new Set([document, form.getRootNode()])) {
    observer.observe(root, { subtree: true, childList: true });
  }
  signal.addEventListener('abort', () => observer.disconnect());
  form
    .closest('dialog')
    ?.addEventListener('close', () => cancel('The person closed the dialog.'), { signal });
  form.addEventListener('reset', () => cancel('The person reset the form.'), { signal });
}

/** Shows the filled form to the person, and waits for them to submit it or decline. */
export async function awaitPerson(
  { form, marked, buttons, question, onShown }: Handover,
  interaction: Interaction,
  options: SubmissionOptions,
): Promise<[Verdict, Submission]> {
  const { context, subject } = interaction;
  const controller = childController(interaction.signal);
  const { signal } = controller;
  interaction.isAttended = true;
  interaction.unlock();
  const submission = new Submission(form, interaction, {
    ...options,
    onAttempt(submitter) {
      context.setWaiting(false);
      options.onAttempt?.(submitter);
    },
    onNothingSent() {
      context.setWaiting(true);
      if (!form.isConnected) submission.cancel(WENT_AWAY);
      else if (!notice.host.isConnected) notice = ask();
    },
  });

  const pressedButton = (event: Event): Control | undefined =>
    event.composedPath().find((node): node is Control => buttons.includes(node as Control));
  // A page may send from the button's click, with no submit event.
  const onClick = (event: Event): void => {
    const button = pressedButton(event);
    if (button) {
      submission.attempt(isCustom(button) || !button.matches('button,input') ? null : button, event);
    }
  };
  topOf(form).addEventListener('click', onClick, { capture: true, signal });
  watchForm(form, signal, (reason) => submission.cancel(reason));

  const decline = (): void => submission.cancel('The person declined.');
  const send = (): unknown => submission.submitBy(undefined);
  const ask = (): Notice =>
    showNotice(
      { form, tool: subject.element },
      { heading: 'filled', buttons: buttons.length ? { decline } : { send, decline } },
    );
  let notice = ask();
  signal.addEventListener('abort', () => notice.remove());
  markFilled(marked.map(visibleFace), signal);
  // The focus stays where it is: a person who is typing elsewhere must not submit this by accident.
  form.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  bringIntoView(notice.host);
  context.setWaiting(true);
  context.reportQuestion({ text: question, approve: buttons[0] ?? notice.button('send'), decline });
  onShown?.(signal, (reason) => submission.cancel(reason));

  const verdict = await submission.result.finally(() => controller.abort());
  if (submission.sender === 'library') {
    const ignoreRepeat = (event: Event): void =>
      void ((event as MouseEvent).detail > 1 && pressedButton(event) && event.preventDefault());
    topOf(form).addEventListener('click', ignoreRepeat, {
      capture: true,
      signal: AbortSignal.timeout(DOUBLE_CLICK_MS),
    });
  }
  return [verdict, submission];
}
