import { aborted, nextTask, within } from '../../dom/waiting.js';
import { causeNow, enter, enterEvent, type Cause } from './cause.js';
import type { PageRequest } from './page-requests.js';
import { subscribe } from './tap.js';

/** A framework renders a moment after its answer has arrived. */
const RENDER_MS = 30;

export interface ActivityOptions {
  /** An activity of which this one is a step, and which counts its requests and timers too. */
  partOf?: Activity;
  /** Whether a request that could not be traced is this activity's, judging by what it carries. */
  recognises?(request: PageRequest, isRoutine: boolean): boolean;
  /** Hears each request of its own as it starts. */
  onRequest?(request: PageRequest): void;
}

/** One action's share of what a page is doing: the requests that it caused, and the short timers. */
export class Activity {
  /** Its own requests, and those whose cause is unknown. Polls and other calls' requests are left out. */
  readonly requests: PageRequest[] = [];
  /** It has sent a message on a socket, or a beacon. */
  sentMessage = false;
  /** The delay of each running timer, by its id. */
  readonly #timers = new Map<unknown, number>();
  readonly #partOf?: Activity;
  readonly #stopped: Promise<void>;
  #woken = Promise.withResolvers<void>();

  constructor(signal: AbortSignal, maxTimerMs: number, options: ActivityOptions = {}) {
    this.#partOf = options.partOf;
    this.#stopped = aborted(signal);
    const hearRequest = (request: PageRequest): void => {
      if (request.cause && !this.owns(request.cause)) return;
      this.requests.push(request);
      if (request.cause) options.onRequest?.(request);
      this.wake();
      void request.finished.then(() => this.wake());
    };
    subscribe(
      {
        recognise: (request, isRoutine) =>
          options.recognises?.(request, isRoutine) ? { owner: this, timers: 1 } : undefined,
        hearRequest,
        hearMessage: (cause) => (this.sentMessage ||= this.owns(cause)),
        hearTimerSet: (id, delay, cause) =>
          this.owns(cause) && delay <= maxTimerMs && this.#timers.set(id, delay),
        hearTimerEnd: (id) => this.#timers.delete(id) && this.wake(),
      },
      signal,
    );
  }

  owns(cause: Cause | undefined): boolean {
    const owner = cause?.owner;
    return owner === this || (owner instanceof Activity && owner.#partOf === this);
  }

  /** Whether the code that is running now is known to run for another reason than this activity. */
  get isForeignCodeRunning(): boolean {
    const cause = causeNow();
    return cause !== undefined && !this.owns(cause);
  }

  get hasTimers(): boolean {
    return this.#timers.size > 0;
  }

  hasTimerUpTo(ms: number): boolean {
    return [...this.#timers.values()].some((delay) => delay <= ms);
  }

  get isBusy(): boolean {
    return this.hasTimers || this.requests.some((request) => !request.done);
  }

  /**
   * Counts what the page does in the rest of this task as this activity's.
   * For a person's action, pass its event.
   */
  noteAction(event?: Event): void {
    const cause = { owner: this, timers: 0 };
    if (event?.isTrusted) enterEvent(cause, event, nextTask());
    void enter(cause);
  }

  /** Wakes whoever waits for something to happen. */
  wake(): void {
    this.#woken.resolve();
    this.#woken = Promise.withResolvers();
  }

  /** Whether anything happened within `ms`. */
  wakesWithin(ms: number): Promise<boolean> {
    return within(ms, Promise.race([this.#woken.promise, this.#stopped]));
  }

  /** Waits for the requests and timers under way, and gives up on those that outlast `patienceMs`. */
  async finish(patienceMs: number, signal: AbortSignal): Promise<void> {
    const deadline = performance.now() + patienceMs;
    while (this.isBusy && !signal.aborted && performance.now() < deadline) {
      await this.wakesWithin(deadline - performance.now());
      if (!this.isBusy) await within(RENDER_MS, this.#stopped);
    }
    this.requests.length = 0;
    this.#timers.clear();
  }
}
