import { patch } from '../../dom/patch.js';
import { watchRequests, type PageRequest } from './traffic.js';
import { aborted, nextTask, within } from '../../dom/waiting.js';

/** A timer that sets a timer that sets a timer is a clock, not an answer on its way. */
const MAX_TIMER_CHAIN = 3;
/** A framework renders a moment after its answer has arrived. */
const RENDER_MS = 30;

/** What a page is doing because of us: the requests that it makes, and the short timers that our events make it set. */
export class Activity {
  readonly requests: PageRequest[] = [];
  readonly #timers = new Set<unknown>();
  /** How many timers lie between our event and the code that is running, if it runs because of us. */
  #depth?: number;
  #answeredAt = -Infinity;
  #woken = Promise.withResolvers<void>();
  readonly #stopped: Promise<void>;

  constructor(signal: AbortSignal, maxTimerMs: number) {
    this.#stopped = aborted(signal);
    watchRequests(signal, (request) => {
      if (request.done) this.#answeredAt = performance.now();
      else this.requests.push(request);
      this.wake();
    });
    patch(
      window,
      'setTimeout',
      signal,
      (start) =>
        (handler: TimerHandler, delay?: number, ...args: unknown[]) => {
          // What the page does with an answer is a step on its way too.
          const isReaction =
            performance.now() - this.#answeredAt < RENDER_MS ||
            this.requests.some(({ answeredAt, done }) => answeredAt && !done);
          const depth = this.#depth ?? (isReaction ? 1 : undefined);
          if (
            depth === undefined ||
            depth >= MAX_TIMER_CHAIN ||
            typeof handler !== 'function' ||
            Number(delay) > maxTimerMs
          ) {
            return start(handler, delay, ...args);
          }
          const timer = start(() => {
            this.#timers.delete(timer);
            this.noteAction(depth + 1);
            this.wake();
            handler.apply(window, args);
          }, delay);
          this.#timers.add(timer);
          return timer;
        },
    );
    patch(window, 'clearTimeout', signal, (clear) => (timer: number) => {
      if (this.#timers.delete(timer)) this.wake();
      clear(timer);
    });
  }

  /** Adds a request that was seen only when it had ended, unless it is one of those followed. */
  addFinished(request: PageRequest): void {
    const addressOf = ({ url }: PageRequest): string => url.href.split('#')[0]!;
    if (
      this.requests.some(
        (known) => addressOf(known) === addressOf(request) || known.redirectedTo === request.url.href,
      )
    )
      {return;}
    this.requests.push(request);
    this.wake();
  }

  get hasTimers(): boolean {
    return this.#timers.size > 0;
  }

  get isBusy(): boolean {
    return this.hasTimers || this.requests.some((request) => !request.done);
  }

  /** Counts the timers that are set in the rest of this task as ours to wait for. */
  noteAction(depth = 0): void {
    if (this.#depth === undefined) void nextTask().then(() => (this.#depth = undefined));
    this.#depth = depth;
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
