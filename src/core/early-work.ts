import { patch } from '../dom/patch.js';
import { CARRIED_CALL_KEY, withStorage } from './storage.js';

/** A longer timer is not drawing the page. */
const MAX_TIMER_MS = 1000;

export interface EarlyWork {
  /** The requests and timers that the page's scripts have started so far. */
  work: Promise<unknown>[];
  stopNotingWork(): void;
}

/**
 * Gives nothing unless a call has taken the tab to this page. The page's scripts run before the engine and
 * its tap have arrived, and may be fetching what the page is to show.
 */
export function noteEarlyWork(): EarlyWork | undefined {
  if (!withStorage((storage) => storage[CARRIED_CALL_KEY])) return undefined;
  const work: Promise<unknown>[] = [];
  const noting = new AbortController();
  const { signal } = noting;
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
  return { work, stopNotingWork: () => noting.abort() };
}
