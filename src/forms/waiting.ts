/** Taken before any call patches it, so that our own waits never count as the page's. */
const startTimer = setTimeout;

/** Unlike a timer, this is neither clamped nor slowed in a background tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Whether `promise` settled within `ms`. */
export function within(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = startTimer(resolve, ms, false);
    void promise.finally(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

export const aborted = (signal: AbortSignal): Promise<void> =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve(), { once: true })));

export interface Deferred<Value> {
  promise: Promise<Value>;
  resolve(value: Value | PromiseLike<Value>): void;
}

export const deferred = <Value>(): Deferred<Value> => Promise.withResolvers<Value>();

/** A controller that also aborts with `parent`. */
export function childController(parent: AbortSignal): AbortController {
  const controller = new AbortController();
  if (parent.aborted) controller.abort();
  parent.addEventListener('abort', () => controller.abort(), { signal: controller.signal });
  return controller;
}
