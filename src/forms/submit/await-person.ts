import type { CallContext } from '../../core/tool.js';
import { isCustom, type Control } from '../../dom/controls.js';
import { labelsOf } from '../../dom/labels.js';
import { markFilled, showNotice } from '../../engine/present/notice.js';
import type { Submitter } from './request.js';
import { topOf } from './submit-events.js';
import { Submission, type SubmitOptions, type Submitted } from './submission.js';
import { submitBy } from './submit.js';
import { childController } from '../../dom/waiting.js';

/** The second click of a double click may come after a quick server has answered the first. */
const DOUBLE_CLICK_MS = 1000;

export interface Handover {
  form: HTMLFormElement;
  /** The markup that declares the tool. */
  element: Element;
  /** The controls that the agent changed, and the button that it chose. */
  marked: Control[];
  buttons: Control[];
  /** Hears each attempt, before the page can change the form. */
  onAttempt(submitter: Submitter | null): void;
}

/** A styled control hides its input, and the label is what a person sees. */
const visibleFace = (control: Control): Element =>
  control.offsetWidth > 1 && control.checkVisibility({ opacityProperty: true })
    ? control
    : (labelsOf(control)[0] ?? control);

function watchForDeparture(
  form: HTMLFormElement,
  signal: AbortSignal,
  cancel: (reason: string) => void,
): void {
  const observer = new MutationObserver(
    () => form.isConnected || cancel('The form went away before the person submitted it.'),
  );
  for (const root of new Set([document, form.getRootNode()]))
    {observer.observe(root, { subtree: true, childList: true });}
  signal.addEventListener('abort', () => observer.disconnect());
  form
    .closest('dialog')
    ?.addEventListener('close', () => cancel('The person closed the dialog.'), { signal });
  form.addEventListener('reset', () => cancel('The person reset the form.'), { signal });
}

/** Shows the filled form to the person, and waits for them to submit it or decline. */
export async function awaitPerson(
  { form, element, marked, buttons, onAttempt }: Handover,
  options: SubmitOptions,
  context: CallContext,
): Promise<Submitted> {
  const controller = childController(context.signal);
  const { signal } = controller;
  const submission = new Submission(form, context, options, {
    onAttempt(submitter) {
      context.setWaiting(false);
      onAttempt(submitter);
    },
    onMisfire() {
      context.wasSent = false;
      context.setWaiting(true);
      if (!form.isConnected) submission.cancel('The form went away before the person submitted it.');
    },
  });

  const pressedButton = (event: Event): Control | undefined =>
    event.composedPath().find((node): node is Control => buttons.includes(node as Control));
  // A page may send from the button's click, with no submit event.
  topOf(form).addEventListener(
    'click',
    (event) => {
      const button = pressedButton(event);
      if (button) submission.attempt(isCustom(button) ? null : button);
    },
    { capture: true, signal },
  );
  watchForDeparture(form, signal, (reason) => submission.cancel(reason));

  const decline = (): void => submission.cancel('The person declined.');
  const send = (): void => submitBy(submission, form, undefined);
  const notice = showNotice(form, element, {
    heading: 'filled',
    buttons: buttons.length ? { decline } : { send, decline },
  });
  signal.addEventListener('abort', () => notice.remove());
  markFilled(marked.map(visibleFace), signal);
  // The focus stays where it is: a person who is typing elsewhere must not submit this by accident.
  form.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  notice.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  context.setWaiting(true);

  const submitted = await submission.result.finally(() => controller.abort());
  if (submitted.destination) {
    const ignoreRepeat = (event: Event): void =>
      void ((event as MouseEvent).detail > 1 && pressedButton(event) && event.preventDefault());
    topOf(form).addEventListener('click', ignoreRepeat, {
      capture: true,
      signal: AbortSignal.timeout(DOUBLE_CLICK_MS),
    });
  }
  return submitted;
}
