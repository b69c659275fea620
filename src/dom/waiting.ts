import { inLaterTask } from './later-task.js';

/** Marks a timer's handler as the library's own, so that the tap on the page's timers passes it by. */
export const OWN_TIMER = Symbol.for('webmcp-elements.own-timer');
/**
 * A hidden tab runs timers once a second at best.
 * A wait up to this long counts tasks there, which it does not hold back.
 */
const MAX_UNTHROTTLED_MS = 300;

export const nextTask = (): Promise<void> => new Promise(inLaterTask);

/** Whether `promise` settled within `ms`. */
export function within(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const deadline = performance.now() + ms;
    let isOver = false;
    const end = (inTime: boolean): void => {
      isOver = true;
      clearTimeout(timer);
      resolve(inTime);
    };
    const timer = setTimeout(
      Object.assign(() => end(false), { [OWN_TIMER]: true }),
      ms,
    );
    const poll = (): void => {
      if (performance.now() >= deadline) end(false);
      else if (!isOver) inLaterTask(poll);
    };
    if (document.hidden && ms <= MAX_UNTHROTTLED_MS) inLaterTask(poll);
    promise.then(
      () => end(true),
      () => end(true),
    );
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
