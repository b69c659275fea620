// The one tap on the page's requests and timers. It is on while it has subscribers.
import { patch } from '../../dom/patch.js';
import { OWN_TIMER } from '../../dom/waiting.js';
import { causeNow, enter, forgetCauses, ROUTINE, type Cause } from './cause.js';
import { isStatisticsUrl } from './main-request.js';
import { isScripted, tapRequests, type PageRequest } from './page-requests.js';

export interface Subscriber {
  /** The cause of a request that the tap could not trace, if the subscriber recognises it as its own. */
  recognise(request: PageRequest, isRoutine: boolean): Cause | undefined;
  hearRequest(request: PageRequest): void;
  /** Traffic whose answer cannot be followed: a message on a socket, or a beacon. */
  hearMessage(cause: Cause): void;
  hearTimerSet(id: unknown, delay: number, cause: Cause): void;
  hearTimerEnd(id: unknown): void;
}

/** A longer chain of timers is a clock, not an answer on its way. */
const MAX_TIMER_CHAIN = 4;

const subscribers = new Set<Subscriber>();
/**
 * Paths that a call has made the page request. Their place in the page's history does not make them a poll.
 */
const causedPaths = new Set<string>();
let running: AbortController | undefined;

const pathOf = ({ origin, pathname }: URL): string => origin + pathname;

function tapTraffic(signal: AbortSignal): void {
  const history = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const earlierPaths = new Set(history.filter(isScripted).map(({ name }) => pathOf(new URL(name))));
  tapRequests(signal, (request) => {
    const path = pathOf(request.url);
    const isRoutine = earlierPaths.has(path) && !causedPaths.has(path);
    for (const subscriber of subscribers) request.cause ??= subscriber.recognise(request, isRoutine);
    if (!request.cause && isRoutine) request.cause = ROUTINE;
    if (request.cause && request.cause !== ROUTINE) causedPaths.add(path);
    earlierPaths.add(path);
    for (const subscriber of subscribers) subscriber.hearRequest(request);
  });

  const reporting = <Method extends (...args: never[]) => unknown>(original: Method) =>
    function (this: unknown, ...args: never[]): unknown {
      const cause = causeNow();
      if (cause) for (const subscriber of subscribers) subscriber.hearMessage(cause);
      return Reflect.apply(original, this, args);
    };
  patch(WebSocket.prototype, 'send', signal, reporting);
  patch(
    Navigator.prototype,
    'sendBeacon',
    signal,
    (send) =>
      function (url: string | URL, data?: BodyInit) {
        const address = URL.parse(url, document.baseURI);
        return Reflect.apply(address && isStatisticsUrl(address) ? send : reporting(send), this, [url, data]);
      },
  );
}

const afterTimer = (cause: Cause): Cause =>
  cause === ROUTINE ? cause : { ...cause, timers: cause.timers + 1 };

function tapTimers(signal: AbortSignal): void {
  const hearEnd = (id: unknown): void => subscribers.forEach((subscriber) => subscriber.hearTimerEnd(id));
  patch(window, 'setTimeout', signal, (start) => (handler: TimerHandler, delay?: number, ...args: []) => {
    const cause = causeNow();
    if (!cause || cause.timers >= MAX_TIMER_CHAIN || typeof handler !== 'function' || OWN_TIMER in handler) {
      return start(handler, delay, ...args);
    }
    const id = start(() => {
      hearEnd(id);
      void enter(afterTimer(cause));
      handler.apply(window, args);
    }, delay);
    for (const subscriber of subscribers) subscriber.hearTimerSet(id, Number(delay ?? 0), cause);
    return id;
  });
  patch(window, 'clearTimeout', signal, (clear) => (id: number) => {
    hearEnd(id);
    clear(id);
  });
  patch(window, 'requestAnimationFrame', signal, (request) => (callback: FrameRequestCallback) => {
    const cause = causeNow();
    if (!cause || cause.timers >= MAX_TIMER_CHAIN) return request(callback);
    return request((time) => {
      void enter(afterTimer(cause));
      callback(time);
    });
  });
}

/** Reports the page's traffic and timers until `signal` aborts. The last to leave puts the globals back. */
export function subscribe(subscriber: Subscriber, signal: AbortSignal): void {
  if (signal.aborted) return;
  if (!running) {
    running = new AbortController();
    tapTraffic(running.signal);
    tapTimers(running.signal);
  }
  subscribers.add(subscriber);
  signal.addEventListener('abort', () => {
    subscribers.delete(subscriber);
    if (subscribers.size) return;
    running?.abort();
    running = undefined;
    forgetCauses();
  });
}
