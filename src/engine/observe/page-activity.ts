import { isSecretMember, MASK } from '../../core/secrets/mask.js';
import { cancelled, invalid, type Outcome } from '../../core/outcome.js';
import type { CallContext } from '../../core/tool.js';
import { Activity } from './activity.js';
import { BusySigns } from './busy.js';
import { Changes } from './changes.js';
import { watchDepartures, type Departure } from './departure.js';
import { fieldProblems, markMessages } from '../answer/error-marks.js';
import { LiveErrors } from '../answer/live-errors.js';
import { likeliestRequests, mainRequestOf, type Expectation } from './main-request.js';
import { parseHtml } from '../../dom/parse-html.js';
import { patch } from '../../dom/patch.js';
import type { ReadOptions } from '../subject.js';
import { readMain, readResult, shownMatches } from '../answer/read-page.js';
import { NAVIGATION_ACCEPT } from '../../forms/submit/request.js';
import { send, type Received } from '../answer/send.js';
import { watchOtherTraffic, type PageRequest } from './traffic.js';
import { judge, type Verdict } from '../answer/verdict.js';
import { childController } from '../../dom/waiting.js';

/** The longest timer behind which a page may be holding back its request or its message. */
const MAX_TIMER_MS = 5000;
/** The page has settled when it has shown its answer and nothing has happened for this long. */
const QUIET_MS = 60;
/** A page that never stops moving is read this long after its last request. */
const RESTLESS_MS = 1200;
/** How long a page with nothing under way gets to show something: at all, with a button disabled, or while it says that it is working. */
const PATIENCE_MS = { silent: 700, disabled: 3000, busy: 10_000 };
/** For requests that go on after the one that carried the submit, such as a refresh or a poll. */
const FOLLOW_UP_MS = 3000;

/** Watches what a page's own script does about a submit or a press. Start it before acting. */
export class PageWatch {
  readonly #context: CallContext;
  readonly #options: ReadOptions;
  /** Absent for a press. */
  readonly #expectation?: Expectation;
  readonly #controller: AbortController;
  readonly #activity: Activity;
  readonly #changes: Changes;
  readonly #errors: LiveErrors;
  readonly #busySigns: BusySigns;
  readonly #urlBefore = location.href;
  readonly #alerts: string[] = [];
  #declined = false;
  #hasOtherTraffic = false;
  #departure?: Departure;
  #actedAt = 0;
  #changedAt = 0;
  /** The last thing worth reading, in case the page takes it away again. */
  #lastText = '';

  constructor(context: CallContext, options: ReadOptions, expectation?: Expectation) {
    this.#context = context;
    this.#options = options;
    this.#expectation = expectation;
    this.#controller = childController(context.signal);
    const { signal } = this.#controller;
    const activity = (this.#activity = new Activity(signal, MAX_TIMER_MS));
    this.#changes = new Changes(signal, () => {
      this.#changedAt = performance.now();
      activity.wake();
    });
    this.#errors = new LiveErrors(this.#changes.trees, options.error);
    this.#busySigns = new BusySigns(this.#changes.trees);
    watchOtherTraffic(
      signal,
      () => (this.#hasOtherTraffic = true),
      (request) => activity.addFinished({ ...request, method: expectation?.method ?? 'POST' }),
    );
    patch(window, 'alert', signal, (alert) => (message: unknown) => {
      this.#alerts.push(String(message));
      alert(message);
    });
    patch(
      window,
      'confirm',
      signal,
      (confirm) => (message?: string) => !(this.#declined = !confirm(message)),
    );
    watchDepartures(signal, (departure) => {
      this.#departure = departure;
      activity.wake();
    });
    signal.addEventListener('abort', () => this.stop());
    this.noteAction();
  }

  /** Whether anything is known to have left the page. */
  get sawTraffic(): boolean {
    return this.#activity.requests.length > 0 || this.#hasOtherTraffic || this.#departure !== undefined;
  }

  /** Says that the person or the agent is acting again, now. */
  noteAction(): void {
    this.#actedAt = performance.now();
    this.#declined = false;
    this.#activity.noteAction();
    this.#activity.wake();
  }

  /** Ends the watch. A navigation that it held back goes ahead after the reply, to `url` if given. */
  stop(url?: string): void {
    const resume = this.#departure?.resume?.bind(null, url);
    if (resume) this.#context.afterReply(resume);
    if (this.#departure) this.#departure.resume = undefined;
    this.#controller.abort();
  }

  #likeliest(): PageRequest[] {
    return likeliestRequests(this.#activity.requests, this.#expectation ?? { values: new Map() });
  }

  /** The request that carried the submit. */
  mainRequest(): PageRequest | undefined {
    return mainRequestOf(this.#likeliest(), this.#changedAt);
  }

  /** Waits for the page to settle, and says what came of it. Nothing, if the watch was stopped meanwhile. */
  async verdict(): Promise<Verdict | undefined> {
    let arrival: Received | undefined;
    try {
      await this.#settle();
      if (this.#controller.signal.aborted) return undefined;
      arrival = await this.#readDestination();
      return arrival && !this.mainRequest() ? arrival : this.#judge(arrival);
    } finally {
      this.stop(arrival?.redirected ? arrival.outcome.url : undefined);
    }
  }

  /** As `verdict`, for a press that submits no form. */
  async outcome(): Promise<Outcome> {
    return (await this.verdict())?.outcome ?? cancelled('The call ended.');
  }

  async #settle(): Promise<void> {
    const activity = this.#activity;
    let workedAt = 0;
    while (!this.#controller.signal.aborted && !this.#departure && !this.#declined) {
      const stirred = await activity.wakesWithin(QUIET_MS);
      const now = performance.now();
      const main = this.mainRequest();
      const answeredAt = main?.answeredAt ?? Infinity;
      const hasReacted = this.#changedAt >= answeredAt;
      const pending = activity.requests.filter(({ done }) => !done);
      const awaitsAnswer = !hasReacted && (activity.hasTimers || this.#likeliest().some(({ done }) => !done));
      const awaitsFollowUp = pending.some(
        ({ startedAt }) => now - Math.min(startedAt, answeredAt) < FOLLOW_UP_MS,
      );
      const isWorking = awaitsAnswer || awaitsFollowUp;
      if (isWorking) workedAt = now;
      const idleFor = now - Math.max(workedAt, this.#actedAt, main?.answeredAt ?? 0);
      if ((stirred && idleFor < RESTLESS_MS) || (main && !main.done)) continue;

      const text = this.#changes.text();
      const isBusy = this.#busySigns.areShown(text);
      if (text && !isBusy) this.#lastText = text;
      const isDone = hasReacted && text !== '';
      const patience = isBusy
        ? PATIENCE_MS.busy
        : isDone
          ? 0
          : !hasReacted && this.#busySigns.hasDisabledButton
            ? PATIENCE_MS.disabled
            : PATIENCE_MS.silent;
      if (!isWorking && idleFor >= patience) return;
    }
  }

  /** After a submit, the page that a script moves to is the answer. After a press it is not read, since a link may act on each GET. */
  #readDestination(): Promise<Received> | undefined {
    const { url, resume } = this.#departure ?? {};
    if (!this.#expectation || !resume || URL.parse(url!)?.origin !== window.origin) return undefined;
    const request = new Request(url!, { headers: { accept: NAVIGATION_ACCEPT }, mode: 'no-cors' });
    return send(request, this.#context, this.#options, this.mainRequest()?.method);
  }

  #judge(arrival: Received | undefined): Verdict {
    const { result, maxLength } = this.#options;
    const request = this.mainRequest();
    const changed = this.#changes.nodes();
    const changedText = this.#changes.text(changed);
    const hasChanged = (element: Element): boolean =>
      changed.some((node) => node.contains(element) || element.contains(node));
    const wentThrough = request?.status !== undefined && request.status < 300;
    const { errors, oldErrors } = this.#errors.read(
      (element) => !changedText || hasChanged(element),
      (field) => wentThrough && Boolean(this.#expectation?.values.get(field)),
    );
    if (!this.sawTraffic && this.#declined) {
      return { outcome: cancelled('The person declined when the page asked.'), shown: '' };
    }
    if (!this.sawTraffic && (errors.length || (oldErrors.length && !changedText))) {
      const message = markMessages([...errors, ...oldErrors], '');
      return { outcome: invalid(fieldProblems(errors) ?? [{ name: 'form', message }]), shown: message };
    }

    const results = shownMatches(this.#changes.trees, result);
    const matched = readResult(results);
    const confirmed = matched.text !== '' && results.some(hasChanged);
    const onPage =
      (confirmed && !errors.length ? matched.text : changedText) || this.#lastText || matched.text;
    const shown = [...this.#alerts, onPage, arrival?.outcome.status !== 'rejected' && arrival?.shown].filter(
      Boolean,
    );
    // The answer that the page got may hold more than it shows, so it is passed on only when nothing else tells the outcome.
    const unshown = shown.length || errors.length ? undefined : request;
    const json = JSON.stringify(unshown?.json, (key, value: unknown) =>
      typeof value === 'string' && isSecretMember(key, value) ? MASK : value,
    ) as string | undefined;
    const destination = arrival?.outcome.url ?? this.#departure?.url;
    const parts = [
      ...shown,
      json ?? (unshown?.refusal && readMain(parseHtml(unshown.refusal))),
      request?.done && !request.status && "The page's request got no answer that could be read.",
      this.#departure && !arrival && `The tab is moving to ${destination ?? 'another page'}.`,
    ];
    return judge(
      {
        text: parts.filter(Boolean).join('\n\n'),
        method: request?.method,
        httpStatus: request?.status,
        url:
          destination ??
          request?.redirectedTo ??
          (location.href === this.#urlBefore ? undefined : location.href),
        redirected: Boolean(request?.redirectedTo ?? destination),
        json: request?.json,
        data: matched.data ?? (json && JSON.parse(json)),
        errors,
        oldErrors,
        confirmed,
      },
      maxLength,
    );
  }
}
