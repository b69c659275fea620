// The first script's part in carrying a call over: it notices the record, and lists `last_outcome` at once.
import { oweOutcome } from '../../core/call/last-outcome.js';
import { messageOf } from '../../core/errors.js';
import { sent, type Outcome } from '../../core/outcome.js';
import type { Registry } from '../../core/registry/registry.js';
import { patch } from '../../dom/patch.js';
import { storeCall, takeCall, type CarriedCall } from './carried-call.js';

/** A longer timer is not drawing the page. */
const MAX_TIMER_MS = 1000;

export interface Arrival {
  carried: CarriedCall;
  /** The page came out of the back/forward cache. */
  isRestored: boolean;
  /** The requests and timers that the page's scripts have started so far. */
  work: Promise<unknown>[];
  stopNotingWork(): void;
}

/** The page's scripts run before the engine and its tap have arrived, and may be fetching what the page is to show. */
function noteWork(work: Promise<unknown>[], signal: AbortSignal): void {
  patch(window, 'fetch', signal, (fetch) => (...args: Parameters<typeof fetch>) => {
    const answer = fetch(...args);
    work.push(answer);
    return answer;
  });
  patch(
    XMLHttpRequest.prototype,
    'send',
    signal,
    (send) =>
      function (body?: XMLHttpRequestBodyInit) {
        work.push(new Promise((resolve) => this.addEventListener('loadend', resolve)));
        send.call(this, body);
      },
  );
  patch(window, 'setTimeout', signal, (start) => (handler: TimerHandler, delay = 0, ...args: []) => {
    if (delay <= MAX_TIMER_MS) work.push(new Promise((resolve) => start(resolve, delay)));
    return start(handler, delay, ...args);
  });
}

/** If a call has taken the tab to this page, has `land` read its outcome here. */
export function awaitArrivals(
  registry: Registry,
  land: (arrival: Arrival) => Promise<Outcome>,
  stop: AbortSignal,
): void {
  function check(isRestored: boolean): void {
    const carried = takeCall(isRestored ? Date.now() : undefined);
    if (!carried) return;
    const noting = new AbortController();
    const work: Promise<unknown>[] = [];
    noteWork(work, noting.signal);
    // A page that sends the tab on at once is gone before the engine has arrived.
    addEventListener('pagehide', () => storeCall(carried), { signal: noting.signal });
    const outcome = land({ carried, isRestored, work, stopNotingWork: () => noting.abort() }).catch(
      (error: unknown) => {
        noting.abort();
        return sent(`The page that the tab landed on could not be read: ${messageOf(error)}`);
      },
    );
    oweOutcome(registry, undefined, () => outcome);
  }
  check(false);
  addEventListener('pageshow', ({ persisted }) => persisted && check(true), { signal: stop });
}
