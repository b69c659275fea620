import { toOutcome } from '../../core/call/answer.js';
import { messageOf } from '../../core/errors.js';
import { cancelled, invalid, sent, type FieldProblem, type Outcome } from '../../core/outcome.js';
import type { CallContext } from '../../core/tool.js';
import { rememberButtons } from './buttons.js';
import { nameOf, type Control } from '../../dom/controls.js';
import { labelOf } from '../../dom/labels.js';
import { expectationFor } from '../../engine/observe/main-request.js';
import { PageWatch } from '../../engine/observe/page-activity.js';
import type { ReadOptions } from '../../engine/subject.js';
import { destinationOf, requestFor, type Destination, type Submitter } from './request.js';
import { receive, send, type Received } from '../../engine/answer/send.js';
import { interceptSubmits, topOf } from './submit-events.js';
import { judge } from '../../engine/answer/verdict.js';
import { childController, nextTask } from '../../dom/waiting.js';

export interface SubmitOptions extends ReadOptions {
  handoff?: boolean;
}

export interface Submitted extends Received {
  /** Set when we sent the request, and so owe the person its result. */
  destination?: Destination;
  restoreButtons?(): void;
}

export interface SubmissionEvents {
  /** Someone is submitting. */
  onAttempt?(submitter: Submitter | null): void;
  /** The rest needs no watching of the page. */
  onDecided?(): void;
  /** Nothing went out. With this handler the submission stays open for another attempt. */
  onMisfire?(): void;
}

const only = (outcome: Outcome): Submitted => ({ outcome, shown: '' });

/** One submit of a form, by the agent or the person, from the first listener to the outcome. */
export class Submission {
  readonly #result = Promise.withResolvers<Submitted>();
  readonly #form: HTMLFormElement;
  readonly #context: CallContext;
  readonly #options: SubmitOptions;
  readonly #events: SubmissionEvents;
  readonly #controller: AbortController;
  #watch?: PageWatch;
  #event?: SubmitEvent;
  #restoreButtons?: () => void;
  #refusedByBrowser: FieldProblem[] = [];
  #closesDialog = false;
  #sentByUs = false;
  #decided = false;

  constructor(
    form: HTMLFormElement,
    context: CallContext,
    options: SubmitOptions,
    events: SubmissionEvents = {},
  ) {
    this.#form = form;
    this.#context = context;
    this.#options = options;
    this.#events = events;
    this.#controller = childController(context.signal);
    const { signal } = this.#controller;
    interceptSubmits(form, signal, {
      onStart: (event) => this.#onSubmitEvent(event),
      onUnhandled: (submitter) => this.#takeOver(submitter),
    });
    topOf(form).addEventListener(
      'invalid',
      ({ target }) => {
        const control = target as Control;
        if (control.form === form) {
          this.#refusedByBrowser.push({
            name: nameOf(control) || labelOf(control),
            message: control.validationMessage,
          });
        }
      },
      { capture: true, signal },
    );
    signal.addEventListener('abort', () => this.#result.resolve(only(cancelled('The call ended.'))));
  }

  get result(): Promise<Submitted> {
    return this.#result.promise.finally(() => this.#controller.abort());
  }

  /** Whether a submit is under way, so that the form's going away says nothing about it. */
  get isUnderWay(): boolean {
    return this.#decided || this.#watch !== undefined;
  }

  /** Ends it, unless something may have gone out. */
  cancel(reason: string): void {
    if (!this.isUnderWay) this.#decide(only(cancelled(reason)));
  }

  /** To be called right before the page hears of a submit or of a press on a submit button. */
  attempt(submitter: Submitter | null): void {
    if (this.#decided) return;
    this.#context.markSent();
    this.#events.onAttempt?.(submitter);
    this.#refusedByBrowser = [];
    if (this.#watch) return this.#watch.noteAction();

    const watch = (this.#watch = new PageWatch(
      this.#context,
      this.#options,
      expectationFor(this.#form, submitter),
    ));
    this.#restoreButtons = rememberButtons(this.#form);
    void this.#follow(watch).catch((error: unknown) =>
      this.#decide(only(sent(`The page could not be read: ${messageOf(error)}.`))),
    );
  }

  async #follow(watch: PageWatch): Promise<void> {
    this.#event = undefined;
    await nextTask();
    if (this.#decided) return;
    const event = this.#event as SubmitEvent | undefined;
    if (!event && this.#refusedByBrowser.length && !watch.sawTraffic) {
      return this.#misfire(invalid(this.#refusedByBrowser));
    }
    // A listener stopped the event before ours could follow it, and the browser has sent the form.
    if (
      event?.isTrusted &&
      !event.defaultPrevented &&
      !this.#closesDialog &&
      !this.#isScripted(event.submitter as Submitter | null)
    ) {
      return this.#decide(only(sent('The browser sent the form, and the tab is moving to its answer.')));
    }
    const verdict = await watch.verdict();
    if (!verdict) return;
    const { status } = verdict.outcome;
    if (status === 'invalid' || status === 'cancelled') return this.#misfire(verdict.outcome);
    if (this.#closesDialog && status === 'sent' && !watch.sawTraffic) {
      const value = this.#form.closest('dialog')?.returnValue;
      return this.#decide(
        only({ status: 'ok', text: `The dialog closed${value ? ` with "${value}"` : ''}. ${verdict.shown}` }),
      );
    }
    // The person's press did nothing that we could see, so they are probably still correcting something.
    if (this.#events.onMisfire && status === 'sent' && !this.#event && !watch.sawTraffic) {
      return this.#misfire(verdict.outcome);
    }
    this.#decide(verdict);
  }

  #misfire(outcome: Outcome): void {
    this.#watch?.stop();
    this.#watch = undefined;
    if (this.#events.onMisfire) this.#events.onMisfire();
    else this.#decide(only(outcome));
  }

  #decide(result: Submitted | Promise<Submitted>): void {
    if (this.#decided) return;
    this.#decided = true;
    this.#watch?.stop();
    this.#events.onDecided?.();
    this.#result.resolve(result);
  }

  #onSubmitEvent(event: SubmitEvent): void {
    if (this.#sentByUs) {
      // A second press while our request is on its way.
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    this.attempt(event.submitter as Submitter | null);
    this.#event = event;
    const respondWith = (answer: unknown): void => {
      event.preventDefault();
      this.#events.onDecided?.();
      this.#respond(answer);
    };
    Object.defineProperties(event, {
      agentInvoked: { value: true, configurable: true },
      respondWith: { value: respondWith, configurable: true },
    });
  }

  #respond(answer: unknown): void {
    const watch = this.#watch;
    this.#decided = true;
    const read = async (value: unknown): Promise<Submitted> => {
      if (value instanceof Response) return receive(value, 'POST', this.#options);
      // The page has only said when it is done. What it shows is the answer.
      const seen = value === undefined ? await watch?.verdict() : undefined;
      if (seen?.outcome.status === 'rejected') return seen;
      const outcome = toOutcome(value ?? seen?.shown);
      const httpStatus = watch?.mainRequest()?.status;
      if (outcome.status !== 'ok' || outcome === value) return only(outcome);
      const text = outcome.text || JSON.stringify(outcome.data);
      return judge(
        { text, data: outcome.data, json: outcome.data, httpStatus, confirmed: true },
        this.#options.maxLength,
      );
    };
    const failed = (error: unknown): Submitted => {
      const httpStatus = watch?.mainRequest()?.status;
      // If the request did not fail, the page's own code did, after the data had gone.
      const mayHaveWorked = watch?.mainRequest() && (httpStatus ?? 0) < 400;
      return only({
        ...(mayHaveWorked ? sent(messageOf(error)) : { status: 'rejected', text: messageOf(error) }),
        httpStatus,
      });
    };
    this.#result.resolve(
      Promise.resolve(answer)
        .then(read)
        .catch(failed)
        .finally(() => watch?.stop()),
    );
  }

  #isScripted(submitter: Submitter | null): boolean {
    return /^javascript:/i.test(destinationOf(this.#form, submitter).action);
  }

  /** Returns whether we send it in the browser's place. */
  #takeOver(submitter: Submitter | null): boolean {
    if (this.#decided) return this.#sentByUs;
    if (!this.#watch) this.attempt(submitter);
    const destination = destinationOf(this.#form, submitter);
    this.#closesDialog = destination.method === 'dialog';
    if (this.#closesDialog || this.#isScripted(submitter)) return false;

    const request = this.#options.handoff ? undefined : requestFor(this.#form, submitter);
    this.#sentByUs = request !== undefined;
    if (request) {
      this.#decide(
        send(request, this.#context, this.#options).then((received) => ({
          ...received,
          destination,
          restoreButtons: this.#restoreButtons,
        })),
      );
    } else {
      if (destination.target === '_blank' && !navigator.userActivation.isActive) {
        keepInThisTab(submitter?.hasAttribute('formtarget') ? submitter : this.#form);
      }
      this.#decide(
        only({
          ...sent('The form was handed to the browser, which takes the person to the answer.'),
          url: destination.action,
        }),
      );
    }
    return this.#sentByUs;
  }
}

/** Without a person's gesture the browser would block the new tab, and the request with it. */
function keepInThisTab(element: Element): void {
  const attribute = element instanceof HTMLFormElement ? 'target' : 'formtarget';
  const before = element.getAttribute(attribute);
  element.setAttribute(attribute, '_self');
  void nextTask().then(() =>
    before === null ? element.removeAttribute(attribute) : element.setAttribute(attribute, before),
  );
}
