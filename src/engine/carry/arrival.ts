// The first script's part in carrying a call over: it notices the record, and notes what the page does until the engine has arrived.
import { messageOf } from '../../core/errors.js';
import type { Registry } from '../../core/registry/registry.js';
import { CARRIED_CALL_KEY, withStorage } from '../../core/storage.js';
import { patch } from '../../dom/patch.js';
import type { CarriedCall } from './carried-call.js';
import type { takeOver } from './take-over.js';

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

/** If a call has taken the tab to this page, has the engine read its outcome here. Listings wait for the engine. */
export function awaitArrivals(
  registry: Registry,
  loadEngine: () => Promise<{ takeOver: typeof takeOver }>,
  stop: AbortSignal,
): void {
  function check(restoredAt?: number): void {
    if (!withStorage((storage) => storage[CARRIED_CALL_KEY])) return;
    const noting = new AbortController();
    const noticed = { isRestored: !!restoredAt, work: [], stopNotingWork: () => noting.abort() };
    noteWork(noticed.work, noting.signal);
    let taking: Promise<void> | undefined;
    const refresh = (): Promise<void> =>
      (taking ??= loadEngine().then(
        (engine) => engine.takeOver(noticed, restoredAt),
        (error: unknown) => {
          // The next listing tries again.
          taking = undefined;
          noting.abort();
          registry.diagnostics.report('load-failed', messageOf(error));
        },
      ));
    registry.join({ refresh }, stop);
    void refresh();
  }
  check();
  addEventListener('pageshow', ({ persisted }) => persisted && check(Date.now()), { signal: stop });
}
