import { MAX_BYTES } from '../../core/limits.js';
import { patch } from '../../dom/patch.js';

/** A request that the page's own script made. */
export interface PageRequest {
  method: string;
  url: URL;
  /** Its address and body as text, to recognise the form's values in. */
  payload: string;
  startedAt: number;
  /** When the head of its answer came, or its connection failed. */
  answeredAt?: number;
  done?: boolean;
  /** Absent if the connection failed, or the answer is opaque. */
  status?: number;
  redirectedTo?: string;
  json?: unknown;
  /** The body of an error status that is not JSON. */
  refusal?: string;
}

/** Marks a request of our own. It is global because each lazy chunk has its own copy of this module. */
export const OWN_REQUEST = Symbol.for('webmcp-elements.own-request');

const isJson = (type: string | null): boolean => /[/+]json\b/i.test(type ?? '');

function bodyText(body: unknown): string {
  if (body instanceof FormData || body instanceof URLSearchParams) return [...body.values()].join(' ');
  return typeof body === 'string' ? body : '';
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

/** Until `signal` aborts, reports each request of the page when it starts and when it ends. */
export function watchRequests(signal: AbortSignal, report: (request: PageRequest) => void): void {
  const begin = (method: string, address: unknown, body: unknown): [PageRequest, end: () => void] => {
    const url = URL.parse(String(address), document.baseURI) ?? new URL(location.href);
    const payload = `${[...url.searchParams.values()].join(' ')} ${bodyText(body)}`;
    const request: PageRequest = { method: method.toUpperCase(), url, payload, startedAt: performance.now() };
    report(request);
    return [
      request,
      () =>
        report(Object.assign(request, { done: true, answeredAt: request.answeredAt ?? performance.now() })),
    ];
  };

  patch(window, 'fetch', signal, (fetch) => (input: RequestInfo | URL, init?: RequestInit) => {
    const answer = fetch(input, init);
    const given = input instanceof Request ? input : undefined;
    if (given && OWN_REQUEST in given) return answer;
    const [request, end] = begin(init?.method ?? given?.method ?? 'GET', given?.url ?? input, init?.body);
    answer.then((response) => readAlong(response, request)).then(end, end);
    return answer;
  });

  const opened = new WeakMap<XMLHttpRequest, [method: string, url: unknown]>();
  patch(
    XMLHttpRequest.prototype,
    'open',
    signal,
    (open) =>
      function (...args: [string, string]) {
        opened.set(this, [args[0], args[1]]);
        return Reflect.apply(open, this, args);
      },
  );
  patch(
    XMLHttpRequest.prototype,
    'send',
    signal,
    (send) =>
      function (body?: XMLHttpRequestBodyInit) {
        const [request, end] = begin(...(opened.get(this) ?? ['POST', '']), body);
        // The page's own handlers run before `loadend`.
        this.addEventListener('readystatechange', () => (request.answeredAt ??= performance.now()), {
          once: true,
        });
        this.addEventListener(
          'loadend',
          () => {
            request.status = this.status || undefined;
            if (this.status && this.responseURL !== request.url.href.split('#')[0])
              {request.redirectedTo = this.responseURL;}
            try {
              if (isJson(this.getResponseHeader('content-type'))) {
                request.json = this.responseType === 'json' ? this.response : JSON.parse(this.responseText);
              } else if (this.status >= 400) request.refusal = this.responseText;
            } catch {
              // Not JSON after all. The page shows what it made of it.
            }
            end();
          },
          { once: true },
        );
        return send.call(this, body);
      },
  );
}

/** Until `signal` aborts, reports traffic that cannot be followed (sockets, beacons), and each finished request, even of a `fetch` that the page saved earlier. */
export function watchOtherTraffic(
  signal: AbortSignal,
  report: () => void,
  reportFinished: (request: Omit<PageRequest, 'method'>) => void,
): void {
  const reporting = <Method extends (...args: never[]) => unknown>(original: Method) =>
    function (this: unknown, ...args: never[]): unknown {
      report();
      return Reflect.apply(original, this, args);
    };
  patch(WebSocket.prototype, 'send', signal, reporting);
  patch(Navigator.prototype, 'sendBeacon', signal, reporting);
  const since = performance.now();
  const observer = new PerformanceObserver((list) => {
    for (const {
      initiatorType,
      name,
      startTime,
      responseStart,
      responseEnd,
      responseStatus,
    } of list.getEntries() as PerformanceResourceTiming[]) {
      if (startTime < since || !/^(fetch|xmlhttprequest)$/.test(initiatorType)) continue;
      reportFinished({
        url: new URL(name),
        payload: name,
        startedAt: startTime,
        answeredAt: responseStart || responseEnd,
        done: true,
        status: responseStatus || undefined,
      });
    }
  });
  observer.observe({ type: 'resource' });
  signal.addEventListener('abort', () => observer.disconnect());
}
