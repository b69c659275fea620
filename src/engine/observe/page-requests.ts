import { MAX_BYTES } from '../../core/limits.js';
import { patch } from '../../dom/patch.js';
import { causeAt, causeNow, causeOfEvents, enter, type Cause } from './cause.js';

/** A request that the page's own script made. */
export interface PageRequest {
  /** Absent if the request was seen only in Resource Timing. */
  method?: string;
  url: URL;
  body?: unknown;
  cause?: Cause;
  startedAt: number;
  /** When the head of its answer came, or its connection failed. */
  answeredAt?: number;
  done?: boolean;
  /** Resolves when it is `done`. */
  finished: Promise<void>;
  /** Absent if the connection failed, or the answer is opaque. */
  status?: number;
  redirectedTo?: string;
  json?: unknown;
  /** The body of an error status that is not JSON. */
  refusal?: string;
}

/** Marks a request of the library's own. */
export const OWN_REQUEST = Symbol('own request');

const BODY_READERS = ['json', 'text', 'blob', 'arrayBuffer', 'formData'] as const;

const isJson = (type: string | null): boolean => /[/+]json\b/i.test(type ?? '');

export const addressOf = (url: URL): string => url.href.split('#')[0]!;

function begin(method: string, address: unknown, body: unknown): [PageRequest, end: () => void] {
  const { promise: finished, resolve } = Promise.withResolvers<void>();
  const request: PageRequest = {
    method: method.toUpperCase(),
    url: URL.parse(String(address), document.baseURI) ?? new URL(location.href),
    body,
    cause: causeNow(),
    startedAt: performance.now(),
    finished,
  };
  const end = (): void => {
    request.done = true;
    request.answeredAt ??= performance.now();
    resolve();
  };
  return [request, end];
}

/** The page has its answer only when the body has arrived. A stream of events never ends. */
async function readAlong(response: Response, request: PageRequest): Promise<void> {
  const type = response.headers.get('content-type');
  request.status = response.status || undefined;
  request.answeredAt = performance.now();
  if (response.redirected) request.redirectedTo = response.url;
  if (type?.includes('event-stream') || Number(response.headers.get('content-length')) > MAX_BYTES) return;
  if (isJson(type)) request.json = await response.clone().json();
  else if (response.status >= 400) request.refusal = await response.clone().text();
  else await response.clone().body?.pipeTo(new WritableStream());
}

/** Listens ahead of the page, so that what the page does with the value has the same cause. */
function carryCause(promise: Promise<unknown>, cause: Cause | undefined): void {
  if (!cause) return;
  const resume = (): void => void enter(cause);
  promise.then(resume, resume);
}

function tapFetch(signal: AbortSignal, report: (request: PageRequest) => void): void {
  patch(window, 'fetch', signal, (fetch) => (input: RequestInfo | URL, init?: RequestInit) => {
    const answer = fetch(input, init);
    const given = input instanceof Request ? input : undefined;
    if (given && OWN_REQUEST in given) return answer;
    const [request, end] = begin(init?.method ?? given?.method ?? 'GET', given?.url ?? input, init?.body);
    report(request);
    carryCause(answer, request.cause);
    answer.then((response) => readAlong(response, request)).then(end, end);
    return answer;
  });
  for (const reader of BODY_READERS) {
    patch(
      Response.prototype,
      reader,
      signal,
      (read) =>
        function () {
          const body = Reflect.apply(read, this, []) as Promise<unknown>;
          carryCause(body, causeNow());
          return body;
        },
    );
  }
}

function readXhr(xhr: XMLHttpRequest, request: PageRequest): void {
  request.status = xhr.status || undefined;
  if (xhr.status && xhr.responseURL !== addressOf(request.url)) request.redirectedTo = xhr.responseURL;
  try {
    if (isJson(xhr.getResponseHeader('content-type'))) {
      request.json = xhr.responseType === 'json' ? xhr.response : JSON.parse(xhr.responseText);
    } else if (xhr.status >= 400) request.refusal = xhr.responseText;
  } catch {
    // Not JSON after all. The page shows what it made of it.
  }
}

function tapXhr(signal: AbortSignal, report: (request: PageRequest) => void): void {
  // A progress bar may have replaced the constructor with a function that has a prototype of its own.
  const prototype = Object.getPrototypeOf(new XMLHttpRequest()) as XMLHttpRequest;
  const opened = new WeakMap<XMLHttpRequest, [method: string, url: unknown]>();
  patch(
    prototype,
    'open',
    signal,
    (open) =>
      function (...args: [string, string]) {
        opened.set(this, [args[0], args[1]]);
        return Reflect.apply(open, this, args);
      },
  );
  patch(
    prototype,
    'send',
    signal,
    (send) =>
      function (body?: XMLHttpRequestBodyInit) {
        const [request, end] = begin(...(opened.get(this) ?? ['POST', '']), body);
        const listening = new AbortController();
        report(request);
        const onProgress = (): void => {
          request.answeredAt ??= performance.now();
          if (this.readyState === this.DONE) readXhr(this, request);
        };
        this.addEventListener('readystatechange', onProgress, { signal: listening.signal });
        // The page's own handlers run before `loadend`.
        this.addEventListener('loadend', () => (listening.abort(), end()), { signal: listening.signal });
        causeOfEvents(this, request.cause);
        return send.call(this, body);
      },
  );
}

/** Requests that pass our wrappers by, because the page saved `fetch` earlier, show when they have ended. */
function tapResourceTiming(signal: AbortSignal, report: (request: PageRequest) => void): void {
  const since = performance.now();
  const observer = new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as PerformanceResourceTiming[]) {
      if (entry.startTime < since || !isScripted(entry)) continue;
      report({
        url: new URL(entry.name),
        cause: causeAt(entry.startTime),
        startedAt: entry.startTime,
        answeredAt: entry.responseStart || entry.responseEnd,
        done: true,
        finished: Promise.resolve(),
        status: entry.responseStatus || undefined,
      });
    }
  });
  observer.observe({ type: 'resource' });
  signal.addEventListener('abort', () => observer.disconnect());
}

export const isScripted = ({ initiatorType }: PerformanceResourceTiming): boolean =>
  /^(fetch|xmlhttprequest)$/.test(initiatorType);

/** Until `signal` aborts, reports each request of the page once. `report` may give it a cause. */
export function tapRequests(signal: AbortSignal, report: (request: PageRequest) => void): void {
  const wrapped = new Set<string>();
  const reportWrapped = (request: PageRequest): void => {
    wrapped.add(addressOf(request.url));
    void request.finished.then(() => wrapped.add(request.redirectedTo ?? ''));
    report(request);
  };
  tapFetch(signal, reportWrapped);
  tapXhr(signal, reportWrapped);
  tapResourceTiming(signal, (request) => wrapped.has(addressOf(request.url)) || report(request));
}
