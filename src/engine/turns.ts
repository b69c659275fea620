import { aborted, within } from '../dom/waiting.js';

/**
 * A call that waits this long for its server no longer holds up the next. The tap keeps their traffic apart.
 */
const MAX_LOCK_MS = 10_000;

const queues = new WeakMap<object, Promise<unknown>>();

/** Waits for the earlier holders of `resource`. Returns the function that lets the next one in. */
export async function takeTurn(resource: object, signal: AbortSignal): Promise<() => void> {
  const earlier = queues.get(resource);
  const mine = Promise.withResolvers<void>();
  queues.set(
    resource,
    Promise.all([earlier, mine.promise]).then(() => {}),
  );
  await Promise.race([earlier, aborted(signal)]);
  if (signal.aborted) mine.resolve();
  signal.throwIfAborted();
  return mine.resolve;
}

/**
 * The page's lock: two calls that act on the page at once would see each other's changes.
 * It ends with `signal` too.
 */
export async function lockPage(signal: AbortSignal): Promise<() => void> {
  const release = await takeTurn(document, signal);
  void within(MAX_LOCK_MS, aborted(signal)).then(release);
  return release;
}
