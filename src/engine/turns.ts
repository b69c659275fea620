import { aborted, within } from '../dom/waiting.js';

/** Two calls that act on the page at once would see each other's requests and changes, but a slow one must not hold up the rest. */
const PAGE_PATIENCE_MS = 2000;

const queues = new WeakMap<object, Promise<unknown>>();

/** Waits for the earlier holders of `resource`, at most `patienceMs` if given. Returns the function that lets the next one in. */
export async function takeTurn(
  resource: object,
  signal: AbortSignal,
  patienceMs?: number,
): Promise<() => void> {
  const earlier = queues.get(resource);
  const mine = Promise.withResolvers<void>();
  queues.set(resource, patienceMs ? mine.promise : Promise.all([earlier, mine.promise]).then(() => {}));
  const turn = Promise.race([earlier, aborted(signal)]);
  await (patienceMs ? within(patienceMs, turn) : turn);
  if (signal.aborted) mine.resolve();
  signal.throwIfAborted();
  return mine.resolve;
}

export const takePageTurn = (signal: AbortSignal): Promise<() => void> =>
  takeTurn(document, signal, PAGE_PATIENCE_MS);
