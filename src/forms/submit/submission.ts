import { messageOf } from '../../core/errors.js';
import { cancelled, invalid, sent, type FieldProblem, type Outcome } from '../../core/outcome.js';
import { elementsOf, nameOf, type Control } from '../../dom/controls.js';
import { labelOf } from '../../dom/labels.js';
import { press } from '../../dom/press.js';
import { submitAsItWas, topOf, useEntries } from '../../dom/submitting.js';
import { childController, nextTask } from '../../dom/waiting.js';
import type { Verdict } from '../../engine/answer/verdict.js';
import { accountFor, wasTyped } from '../../engine/drafts.js';
import type { Interaction } from '../../engine/interaction.js';
import type { PageWatch } from '../../engine/observe/page-watch.js';
import { sendInBackground } from './background.js';
import { rememberButtons } from './buttons.js';
import { strictRespondWith } from './declarative.js';
import { expectationFor } from './expectation.js';
import { destinationOf, entriesOf, isThisTab, requestFor, type Submitter } from './request.js';
import { judgeResponse } from './responded.js';
import { interceptSubmits, swallowSubmits } from './submit-events.js';

export interface SubmissionOptions {
  /** The library sends the request, and the tab stays. */
  stay?: boolean;
  /** The form is a `<form toolname>`, whose submit event keeps to the standard. */
  isDeclarative?: boolean;
  /** The last check: why the form must not go with these entries. */
  stopsEntries?(data: FormData): Outcome | undefined;
  /** Why the tab must not move. */
  stopsLeaving?(): Outcome | undefined;
  /** Someone is submitting. */
  onAttempt?(submitter: Submitter | null): void;
  /** The page stopped the submit. With this handler the submission stays open for another attempt. */
  onNothingSent?(): void;
}

/** One submit of a form, by the agent or the person, from the first listener to the verdict. */
export class Submission {
  /** Who sent the request, once that is known. */
  sender?: 'browser' | 'library';
  readonly #result = Promise.withResolvers<Verdict>();
  readonly #form: HTMLElement;
  readonly #interaction: Interaction;
  readonly #options: SubmissionOptions;
  readonly #controller: AbortController;
  #watch?: PageWatch;
  #event?: SubmitEvent;
  #restoreButtons?: () => void;
  #refusedByBrowser: FieldProblem[] = [];
  #closesDialog = false;
  #isDecided = false;

  /** `form` may be a container of fields, which only a script can send. */
  constructor(form: HTMLElement, interaction: Interaction, options: SubmissionOptions = {}) {
    this.#form = form;
    this.#interaction = interaction;
    this.#options = options;
    this.#controller = childController(interaction.signal);
    const { signal } = this.#controller;
    signal.addEventListener('abort', () => {
      const unanswered = this.#watch && { ...sent('The site had not answered yet.'), isDoubted: true };
      this.#result.resolve(unanswered ?? cancelled('The call ended.'));
    });
    if (!(form instanceof HTMLFormElement)) return;

    interceptSubmits(form, signal, {
      onStart: (event) => this.#onSubmitEvent(event),
      onUnhandled: (submitter) => this.#keepsFromBrowser(form, submitter),
    });
    const noteRefusal = ({ target }: Event): void => {
      const control = target as Control;
      const problem = { name: nameOf(control) || labelOf(control), message: control.validationMessage };
      if (control.form === form) this.#refusedByBrowser.push(problem);
    };
    topOf(form).addEventListener('invalid', noteRefusal, { capture: true, signal });
    // A second press would send the form again while the tab waits for the first answer.
    interaction.onLeave = (stayed) => void nextTask().then(() => swallowSubmits(form, stayed));
  }

  get result(): Promise<Verdict> {
    return this.#result.promise.finally(() => this.#controller.abort());
  }

  /** Ends it, unless something may have gone out. */
  cancel(reason: string): void {
    if (!this.#watch) this.#decide(cancelled(reason));
  }

  /** Submits as a person would: by the button, or with none as Enter does. */
  submitBy(button: Element | undefined): Promise<Verdict> {
    this.attempt(button?.matches('button,input') ? (button as Submitter) : null);
    if (button) press(button);
    else if (this.#form instanceof HTMLFormElement) HTMLFormElement.prototype.requestSubmit.call(this.#form);
    return this.result;
  }

  /**
   * To be called right before the page hears of a submit, or of a press on a submit button.
   * `event` is the person's.
   */
  attempt(submitter: Submitter | null, event?: Event): void {
    if (this.#isDecided) return;
    const isFirst = !this.#watch;
    this.#options.onAttempt?.(submitter);
    this.#refusedByBrowser = [];
    this.#interaction.keepSecretsOf(this.#form);
    const watch = (this.#watch = this.#interaction.act(expectationFor(this.#form, submitter), event));
    if (!isFirst) return;
    // A submit makes the browser count every field as edited by the person.
    accountFor(elementsOf(this.#form).filter((control) => !wasTyped(control)));
    this.#event = undefined;
    this.#restoreButtons = rememberButtons(this.#form);
    this.#follow(watch).catch((error: unknown) =>
      this.#decide(sent(`The page could not be read: ${messageOf(error)}.`)),
    );
  }

  async #follow(watch: PageWatch): Promise<void> {
    await nextTask();
    if (this.#isDecided) return;
    if (!this.#event && this.#refusedByBrowser.length && !watch.sawTraffic) {
      return this.#nothingSent(invalid(this.#refusedByBrowser));
    }
    await watch.settle();
    if (this.#isDecided || watch.isStopped) return;
    const verdict = this.#interaction.judge(watch);
    if (verdict.status === 'invalid' || verdict.status === 'cancelled') return this.#nothingSent(verdict);
    const didNothingVisible = verdict.status === 'sent' && !verdict.isDoubted && !watch.sawTraffic;
    if (this.#closesDialog && didNothingVisible) {
      const value = this.#form.closest('dialog')?.returnValue;
      return this.#decide({
        status: 'ok',
        text: `The dialog closed${value ? ` with "${value}"` : ''}. ${verdict.text}`,
      });
    }
    // The person's press did nothing that we could see, so they are probably still correcting something.
    const isStillOpen = this.#options.onNothingSent && !this.#event && this.#form.isConnected;
    if (isStillOpen && didNothingVisible && !watch.changes.text()) return this.#nothingSent(verdict);
    this.#decide(verdict);
  }

  #nothingSent(verdict: Verdict): void {
    this.#watch = undefined;
    this.#interaction.takeBack();
    if (this.#options.onNothingSent) this.#options.onNothingSent();
    else this.#decide(verdict);
  }

  /** Ends it with nothing sent, after the page's listeners have readied the form for a navigation. */
  #stop(outcome: Outcome): true {
    this.#interaction.takeBack();
    this.#restoreButtons?.();
    this.#decide(outcome);
    return true;
  }

  #decide(verdict: Verdict | Promise<Verdict>): void {
    if (this.#isDecided) return;
    this.#isDecided = true;
    if (this.#interaction.state === 'sent') accountFor(elementsOf(this.#form));
    this.#result.resolve(verdict);
  }

  #onSubmitEvent(event: SubmitEvent): void {
    if (this.sender === 'library') {
      // A second press while our request is on its way.
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    this.attempt(event.submitter as Submitter | null, event);
    this.#event = event;
    const respondWith = (answer: unknown): void => {
      event.preventDefault();
      // The page may never settle its promise, and other calls must go on.
      this.#interaction.unlock();
      if (!this.#isDecided) this.#decide(judgeResponse(answer, this.#interaction, this.#watch!));
    };
    Object.defineProperties(event, {
      agentInvoked: { value: true, configurable: true },
      respondWith: {
        value: this.#options.isDeclarative ? strictRespondWith(event, respondWith) : respondWith,
        configurable: true,
      },
    });
  }

  /** The page's listeners have left the form to the browser. Returns whether the browser must not send it. */
  #keepsFromBrowser(form: HTMLFormElement, submitter: Submitter | null): boolean {
    if (this.#isDecided) return this.sender === 'library' || this.#interaction.state === 'preparing';
    if (!this.#watch) this.attempt(submitter);
    const destination = destinationOf(form, submitter);
    const { action, method, target } = destination;
    this.#closesDialog = method === 'dialog';
    if (this.#closesDialog || /^javascript:/i.test(action)) return false;

    const data = entriesOf(form, submitter);
    const wrongEntries = this.#options.stopsEntries?.(data);
    if (wrongEntries) return this.#stop(wrongEntries);
    this.#interaction.keepSecretsOf(form);
    const request = this.#options.stay ? requestFor(form, submitter, data) : undefined;
    if (request) {
      this.sender = 'library';
      this.#decide(sendInBackground(this.#interaction, form, request).finally(this.#restoreButtons));
      return true;
    }

    // Without a person's gesture the browser would block a new tab, and the request with it.
    const isBlocked = target.toLowerCase() === '_blank' && !navigator.userActivation?.isActive;
    const movesTab = (isBlocked || isThisTab(target)) && /^(http|file)/.test(action);
    const wrongToLeave = movesTab && this.#options.stopsLeaving?.();
    if (wrongToLeave) return this.#stop(wrongToLeave);
    this.sender = 'browser';
    accountFor(elementsOf(form));
    const isHeld = movesTab && (isBlocked || this.#interaction.holdsDepartures);
    const resume = (): void => submitAsItWas(form, data, { ...destination, target: '_self' });
    if (!isHeld) useEntries(form, data);
    if (!movesTab) {
      this.#decide(sent('The browser sent the form, and its answer opens in another window or frame.'));
    } else this.#interaction.depart({ url: action, method: method.toUpperCase(), ...(isHeld && { resume }) });
    return isHeld;
  }
}
