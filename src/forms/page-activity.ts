import { cancelled, invalid } from '../core/outcome.js';
import type { CallContext } from '../core/tool.js';
import { Activity } from './activity.js';
import { Changes } from './changes.js';
import { fieldProblems, findErrorMarks, isOnShow, markMessages, type ErrorMark } from './error-marks.js';
import { patch } from './patch.js';
import type { ReadOptions } from './read-options.js';
import { readResult, shownMatches } from './read-page.js';
import { watchOtherTraffic, type PageRequest } from './traffic.js';
import { judge, type Verdict } from './verdict.js';
import { childController } from './waiting.js';
import type { Outcome } from '../core/outcome.js';

/** The longest timer behind which a page may be holding back its request. */
const MAX_TIMER_MS = 5000;
/** The page has settled when nothing has happened for this long... */
const QUIET_MS = 60;
/** ...or this long, if it has shown nothing yet or has a request that we cannot follow. */
const SILENT_MS = 700;
/** A page that never stops moving is read this long after its last request. */
const RESTLESS_MS = 1200;
/** For a page that says it is working, and for requests that follow the one that matters. */
const WORKING_MS = 10_000;
const FOLLOW_UP_MS = 3000;

const BUSY_MARKS = '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value]),.htmx-request,.spinner,.spinner-border,.loading,.is-loading,.submitting';
const SOUNDS_BUSY = /(…|\.\.\.)\W*$|^\W*(loading|saving|sending|submitting|searching|processing|please wait)\W*$/i;

/** Tells the request that a submit made from the statistics and polls around it. */
export interface Expectation {
  action?: string;
  values: string[];
}

/** Watches what a page's own script does about a submit or a press. Start it before acting. */
export class PageWatch {
  expectation: Expectation = { values: [] };
  readonly #options: ReadOptions;
  readonly #controller: AbortController;
  readonly #activity: Activity;
  readonly #changes: Changes;
  readonly #marksBefore: ErrorMark[];
  readonly #busyBefore: Set<Element>;
  readonly #urlBefore = location.href;
  readonly #alerts: string[] = [];
  #declined = false;
  #hasOtherTraffic = false;
  #leavingFor?: string;
  #actedAt = 0;
  /** The last thing worth reading, in case the page takes it away again. */
  #lastText = '';

  constructor(context: CallContext, options: ReadOptions) {
    this.#options = options;
    this.#controller = childController(context.signal);
    const { signal } = this.#controller;
    const activity = (this.#activity = new Activity(signal, MAX_TIMER_MS));
    this.#changes = new Changes(signal, () => activity.stir());
    this.#marksBefore = findErrorMarks(this.#changes.trees, options.error).filter(isOnShow);
    this.#busyBefore = new Set(shownMatches(this.#changes.trees, BUSY_MARKS));
    watchOtherTraffic(signal, () => (this.#hasOtherTraffic = true));
    patch(window, 'alert', signal, (alert) => (message: unknown) => {
      this.#alerts.push(String(message));
      alert(message);
    });
    patch(window, 'confirm', signal, (confirm) => (message?: string) => !(this.#declined = !confirm(message)));
    const leave = (url: string): void => {
      this.#leavingFor ||= url;
      activity.stir();
    };
    addEventListener('beforeunload', () => leave(''), { signal });
    (window as { navigation?: EventTarget }).navigation?.addEventListener('navigate', (event) => {
      const { destination } = event as Event & { destination: { url: string; sameDocument: boolean } };
      // A router may still take the navigation over.
      if (!destination.sameDocument) queueMicrotask(() => event.defaultPrevented || leave(destination.url));
    }, { signal });
    this.noteAction();
  }

  /** Whether anything is known to have left the page. */
  get sawTraffic(): boolean {
    return this.#activity.requests.length > 0 || this.#hasOtherTraffic || this.#leavingFor !== undefined;
  }

  /** Says that the person or the agent is acting again, now. */
  noteAction(): void {
    this.#actedAt = performance.now();
    this.#declined = false;
    this.#activity.blame();
    this.#activity.stir();
  }

  stop(): void {
    this.#controller.abort();
  }

  /** The request that carried the submit. Of a retried one, the last try. */
  mainRequest(): PageRequest | undefined {
    const { action, values } = this.expectation;
    const { requests } = this.#activity;
    const rank = ({ url, method, payload }: PageRequest): number =>
      (url.pathname === action && url.origin === location.origin ? 4 : 0) +
      (values.some((value) => payload.includes(value)) ? 4 : 0) +
      (url.origin === location.origin ? 2 : 0) +
      (method === 'GET' ? 0 : 1) -
      (/analytics|\/(collect|beacon|track|telemetry|metrics|ping|heartbeat)\b/i.test(url.host + url.pathname) ? 8 : 0);
    const best = requests.reduce<PageRequest | undefined>((leader, request) => (rank(request) > (leader ? rank(leader) : -1) ? request : leader), undefined);
    return best && requests.findLast(({ method, url }) => method === best.method && url.href === best.url.href);
  }

  /** Waits for the page to settle, and says what came of it. Nothing, if the watch was stopped meanwhile. */
  async verdict(): Promise<Verdict | undefined> {
    await this.#settle();
    const verdict = this.#controller.signal.aborted ? undefined : this.#judge();
    this.stop();
    return verdict;
  }

  /** As `verdict`, for a press that submits no form. */
  async outcome(): Promise<Outcome> {
    return (await this.verdict())?.outcome ?? cancelled('The call ended.');
  }

  async #settle(): Promise<void> {
    const activity = this.#activity;
    let lastWork = performance.now();
    while (!this.#controller.signal.aborted && this.#leavingFor === undefined && !this.#declined) {
      const main = this.mainRequest();
      const follows = (request: PageRequest): boolean => !request.done && (request === main || performance.now() - request.startedAt < FOLLOW_UP_MS);
      const isWorking = activity.requests.some(follows) || (!main && activity.hasTimers);
      const stirred = await activity.stirs(QUIET_MS);
      const idleFor = performance.now() - Math.max(lastWork, this.#actedAt);
      if (stirred && idleFor < RESTLESS_MS && !isWorking) continue;

      const text = main && !main.done ? '' : this.#changes.text();
      const looksBusy = this.#looksBusy(text);
      if (text && !looksBusy) this.#lastText = text;
      // Work that keeps coming after the main request is a poll.
      if (isWorking && !(main?.done && this.#lastText && !looksBusy && activity.requests.length > 5)) lastWork = performance.now();
      else if (idleFor > (looksBusy ? WORKING_MS : text && main ? 0 : SILENT_MS) && this.mainRequest() === main) return;
    }
  }

  #looksBusy(text: string): boolean {
    const lines = text.split('\n').filter(Boolean);
    // In a longer answer, an ellipsis ends an excerpt.
    if (lines.length <= 2 && lines.some((line) => line.length < 60 && SOUNDS_BUSY.test(line))) return true;
    return shownMatches(this.#changes.trees, BUSY_MARKS).some((element) => !this.#busyBefore.has(element));
  }

  #judge(): Verdict {
    const { error, result, maxLength } = this.#options;
    const { trees } = this.#changes;
    const request = this.mainRequest();
    const changed = this.#changes.nodes();
    const hasChanged = (element: Element): boolean => changed.some((node) => node.contains(element) || element.contains(node));
    const known = new Set(this.#marksBefore.map(({ identity }) => identity));
    const marks = findErrorMarks(trees, error).filter(isOnShow);
    const isAuthors = (element: Element): boolean => Boolean(error && element.matches(error));
    const errors = marks.filter(({ element, identity }) => !known.has(identity) || (isAuthors(element) && hasChanged(element)));
    const oldErrors = marks.filter((mark) => !errors.includes(mark) && mark.field === undefined && (isAuthors(mark.element) || mark.element.closest('form')));
    const results = shownMatches(trees, result);
    const matched = readResult(results);
    const confirmed = matched.text !== '' && results.some(hasChanged);
    const shown = (confirmed && !errors.length ? matched.text : this.#changes.text()) || this.#lastText || matched.text;
    const text = [...this.#alerts, shown].filter(Boolean).join('\n\n');

    if (!this.sawTraffic && this.#declined) return { outcome: cancelled('The person declined when the page asked.'), shown: '' };
    if (!this.sawTraffic && (errors.length || (oldErrors.length && !text))) {
      const message = markMessages([...errors, ...oldErrors], '');
      return { outcome: invalid(fieldProblems(errors) ?? [{ name: 'form', message }]), shown: message };
    }
    const url = this.#leavingFor || request?.redirectedTo || (location.href === this.#urlBefore ? undefined : location.href);
    const notes = [
      request?.done && !request.status && "The page's request got no answer that could be read.",
      this.#leavingFor !== undefined && `The tab is moving to ${this.#leavingFor || 'another page'}.`,
    ];
    // The answer that the page got may hold more than it shows, so it is passed on only when nothing else tells the outcome.
    const json = text ? undefined : request?.json;
    return judge({
      text: [text || JSON.stringify(json), ...notes].filter(Boolean).join('\n\n'),
      method: request?.method,
      httpStatus: request?.status,
      url,
      redirected: Boolean(request?.redirectedTo || this.#leavingFor),
      json: request?.json,
      data: matched.data ?? json,
      errors,
      oldErrors,
      confirmed,
    }, maxLength);
  }
}

export const watchPage = (context: CallContext, options: ReadOptions): PageWatch => new PageWatch(context, options);
