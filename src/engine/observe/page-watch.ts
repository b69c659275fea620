import { childController } from '../../dom/waiting.js';
import { findMarks, type Mark } from '../answer/marks.js';
import { rememberPage, type PageBefore } from '../answer/page-before.js';
import type { ReadOptions } from '../subject.js';
import { Activity } from './activity.js';
import { BusySigns } from './busy.js';
import { Changes } from './changes.js';
import {
  isRecognisable,
  isStatistic,
  likeliestRequests,
  mainRequestOf,
  mayChangeSite,
  type Expectation,
} from './main-request.js';
import { PageDialogs, type AgentAnswer } from './page-dialogs.js';
import type { PageRequest } from './page-requests.js';

/** The longest timer behind which a page may be holding back its request or its message. */
const MAX_TIMER_MS = 5000;
/** A longer timer that follows an answer only takes a message away again. */
const STEP_TIMER_MS = 1000;
/** The page has settled when it has shown its answer and nothing has happened for this long. */
const QUIET_MS = 60;
/** A page that never stops moving is read this long after its last request. */
const RESTLESS_MS = 1200;
/**
 * How long a page with nothing under way gets to show something:
 * at all, with a button disabled, or while it says that it is working.
 */
const PATIENCE_MS = { silent: 700, disabled: 3000, busy: 10_000 };
/** For requests that go on after the one that carried the action, such as a refresh. */
const FOLLOW_UP_MS = 3000;

export interface WatchOptions extends ReadOptions {
  expectation: Expectation;
  /** The person is there to answer the page's own questions. */
  isAttended: boolean;
  agent: AgentAnswer;
  onRequest?(): void;
}

/** Watches what a page's own script does about one action. Make it right before acting. */
export class PageWatch {
  expectation: Expectation;
  readonly activity: Activity;
  readonly changes: Changes;
  readonly dialogs: PageDialogs;
  readonly before: PageBefore;
  readonly urlBefore = location.href;
  actedAt = 0;
  /**
   * The last thing worth reading, and the messages that came with it, in case the page takes them away again.
   */
  lastSeen: { text: string; marks: Mark[] } = { text: '', marks: [] };
  readonly #controller: AbortController;
  readonly #busySigns: BusySigns;
  readonly #errorSelector?: string;
  #changedAt = 0;

  constructor(stop: AbortSignal, { expectation, error, isAttended, agent, onRequest }: WatchOptions) {
    this.expectation = expectation;
    this.#errorSelector = error;
    this.#controller = childController(stop);
    const { signal } = this.#controller;
    const activity = (this.activity = new Activity(signal, MAX_TIMER_MS, {
      recognises: (request, isRoutine) => isRecognisable(request, this.expectation, isRoutine),
      onRequest,
    }));
    this.changes = new Changes(signal, {
      isForeign: () => activity.isForeignCodeRunning,
      onChange: () => {
        this.#changedAt = performance.now();
        activity.wake();
      },
    });
    this.before = rememberPage(this.marks(), expectation);
    this.#busySigns = new BusySigns(this.changes.trees);
    this.dialogs = new PageDialogs(signal, isAttended, agent);
    this.noteAction();
  }

  get isStopped(): boolean {
    return this.#controller.signal.aborted;
  }

  /** Whether anything is known to have left the page because of the action. */
  get sawTraffic(): boolean {
    return (
      this.activity.sentMessage ||
      this.#ownRequests().some((request) => !isStatistic(request, this.expectation))
    );
  }

  /**
   * Whether a request that may have changed something went to the site meanwhile, also one whose cause is
   * unknown.
   */
  get mayHavePosted(): boolean {
    return this.activity.requests.some((request) => mayChangeSite(request, this.expectation));
  }

  marks(): Mark[] {
    return findMarks(this.changes.trees, this.#errorSelector);
  }

  /** Says that the agent is acting now, or the person through `event`. */
  noteAction(event?: Event): void {
    this.actedAt = performance.now();
    this.dialogs.wasDeclined = false;
    this.activity.noteAction(event);
    this.activity.wake();
  }

  stop(): void {
    this.#controller.abort();
  }

  /** The request that carried the action. */
  mainRequest(): PageRequest | undefined {
    return mainRequestOf(this.#likeliest(), this.#changedAt);
  }

  /** A request beside or after the main one that was to change something too, and that the site refused. */
  otherRefusal(): PageRequest | undefined {
    const main = this.mainRequest();
    if (!main?.answeredAt) return undefined;
    const hasReacted = this.#changedAt >= main.answeredAt;
    return this.#ownRequests().find((request) => {
      const { method, status = 0, answeredAt = 0 } = request;
      // A check comes before the action, and the page shows its answer without waiting for a log entry.
      const isAside = answeredAt <= main.startedAt || (hasReacted && answeredAt > this.#changedAt);
      return (
        request !== main && method && status >= 400 && !isAside && mayChangeSite(request, this.expectation)
      );
    });
  }

  #ownRequests(): PageRequest[] {
    return this.activity.requests.filter(({ cause }) => cause);
  }

  #likeliest(): PageRequest[] {
    return likeliestRequests(this.#ownRequests(), this.expectation);
  }

  /** Resolves when the page has shown what it is going to show, or the watch was stopped. */
  async settle(): Promise<void> {
    const { activity, dialogs } = this;
    let workedAt = 0;
    let seenAt = 0;
    while (!this.isStopped) {
      if ((dialogs.wasDeclined || dialogs.unanswered) && !this.sawTraffic) return;
      const wasWoken = await activity.wakesWithin(QUIET_MS);
      const now = performance.now();
      const main = this.mainRequest();
      const answeredAt = main?.answeredAt ?? Infinity;
      const hasReacted = this.#changedAt >= answeredAt;
      const awaitsAnswer = !hasReacted && (activity.hasTimers || this.#likeliest().some(({ done }) => !done));
      const followUpsSince = Math.min(answeredAt, this.actedAt + FOLLOW_UP_MS);
      const awaitsFollowUp = activity.requests.some(
        ({ done, startedAt }) =>
          !done && now - Math.min(startedAt, main ? answeredAt : followUpsSince) < FOLLOW_UP_MS,
      );
      const isWorking = awaitsAnswer || awaitsFollowUp;
      if (isWorking) workedAt = now;
      const idleFor = now - Math.max(workedAt, this.actedAt, main?.answeredAt ?? 0);
      if (this.isStopped || (wasWoken && idleFor < RESTLESS_MS) || (main && !main.done)) continue;

      const text = this.changes.text();
      const isBusy = this.#busySigns.areShown(text);
      if (text && !isBusy && this.#changedAt > seenAt) this.lastSeen = { text, marks: this.marks() };
      if (!isBusy) seenAt = now;
      if (!isWorking && !this.#awaitsNextStep() && idleFor >= this.#patience(isBusy, hasReacted, text)) {
        return;
      }
    }
  }

  /**
   * Words that say neither success nor failure may be a step on the way, if the page has a short timer
   * running.
   */
  #awaitsNextStep(): boolean {
    const isVerdict = ({ id, tone }: Mark): boolean => tone !== 'plain' && !this.before.marks.includes(id);
    return this.activity.hasTimerUpTo(STEP_TIMER_MS) && !this.lastSeen.marks.some(isVerdict);
  }

  #patience(isBusy: boolean, hasReacted: boolean, text: string): number {
    if (isBusy) return PATIENCE_MS.busy;
    if (hasReacted) return text ? 0 : PATIENCE_MS.silent;
    return this.#busySigns.hasDisabledButton ? PATIENCE_MS.disabled : PATIENCE_MS.silent;
  }
}
