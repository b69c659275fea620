import { patch } from '../../dom/patch.js';
import { holdBack, noteScriptedSubmits } from './hold-back.js';

/** The tab has begun to load another page. */
export interface Departure {
  /** Known only in browsers with the Navigation API, or from the form or link. */
  url?: string;
  method?: string;
  /** The page's own script or markup began it, and not the browser's address bar or buttons. */
  isFromPage: boolean;
  /** When the person last clicked or pressed Enter, if that was a moment ago. */
  gestureAt?: number;
  /** It is known only from `pagehide`, as in Safari on iOS. */
  isUnloading?: boolean;
  /** Set if it is being held back, so that an answer can leave first. Lets it go ahead. */
  resume?(): void;
}

/** A navigation this soon after a click or Enter is its result. */
const GESTURE_MS = 1000;

/**
 * Until `signal` aborts, reports each navigation that would replace the page, before its request is answered.
 * While `holds` says so, it holds back those that it can.
 */
export function watchDepartures(
  signal: AbortSignal,
  report: (departure: Departure) => void,
  holds = (): boolean => false,
): void {
  let announced: Pick<Departure, 'url' | 'method'> | undefined;
  let gestureAt = -Infinity;
  let hasReported = false;
  const depart = (details?: Partial<Departure>): void => {
    const departure = {
      ...announced,
      ...details,
      isFromPage: announced !== undefined || !window.navigation,
      gestureAt: performance.now() - gestureAt < GESTURE_MS ? gestureAt : undefined,
    };
    announced = undefined;
    // A link to a mail or phone program fires `beforeunload` too.
    if (!/^(http|file|$)/.test(departure.url ?? '')) return;
    hasReported = true;
    report(departure);
  };
  const noteGesture = (event: Event): void => {
    if (event.isTrusted && ((event as KeyboardEvent).key ?? 'Enter') === 'Enter') gestureAt = event.timeStamp;
  };
  for (const type of ['click', 'keydown']) addEventListener(type, noteGesture, { capture: true, signal });
  addEventListener('beforeunload', () => depart(), { signal });
  addEventListener('pagehide', () => hasReported || depart({ isUnloading: true }), { signal });
  if (!window.navigation) return;

  // A router that intercepts a navigation keeps the page, and the event does not say that it has.
  let intercepted: Event | undefined;
  patch(
    NavigateEvent.prototype,
    'intercept',
    signal,
    (intercept) =>
      function (options?: NavigationInterceptOptions) {
        intercept.call(this, options);
        [intercepted] = [this];
      },
  );
  const onNavigate = (event: NavigateEvent): void => {
    const { destination, formData, downloadRequest, defaultPrevented } = event;
    const stays =
      destination.sameDocument ||
      typeof downloadRequest === 'string' ||
      defaultPrevented ||
      intercepted === event;
    announced = stays ? undefined : { url: destination.url, method: formData ? 'POST' : 'GET' };
    const resume = announced && destination.url.startsWith('http') && holds() ? holdBack(event) : undefined;
    if (resume) depart({ resume });
  };
  navigation.addEventListener('navigate', onNavigate, { signal });
  noteScriptedSubmits(signal);
}
