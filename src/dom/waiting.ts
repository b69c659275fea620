import { inLaterTask } from './later-task.js';

/** Taken before any call patches it, so that our own waits never count as the page's. */
const startTimer = setTimeout;

export const nextTask = (): Promise<void> => new Promise(inLaterTask);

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
  new Promise((resolve) =>
    signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve(), { once: true }),
  );

/** A controller that also aborts with `parent`. */
export function childController(parent: AbortSignal): AbortController {
  const controller = new AbortController();
  if (parent.aborted) controller.abort();
  parent.addEventListener('abort', () => controller.abort(), { signal: controller.signal });
  return controller;
}

/** React, Vue and Lit render in microtasks, which run between a person's events and not between ours. */
export async function rendering(): Promise<void> {
  for (let turn = 0; turn < 4; turn++) await Promise.resolve();
}
