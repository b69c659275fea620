import { aborted, deferred, within } from './waiting.js';

const queues = new WeakMap<object, Promise<unknown>>();

/** Waits for the earlier holders of `resource`, at most `patienceMs` if given. Returns the function that lets the next one in. */
export async function takeTurn(resource: object, signal: AbortSignal, patienceMs?: number): Promise<() => void> {
  const earlier = queues.get(resource);
  const mine = deferred<void>();
  queues.set(resource, patienceMs ? mine.promise : Promise.all([earlier, mine.promise]).then(() => {}));
  const turn = Promise.race([earlier, aborted(signal)]);
  await (patienceMs ? within(patienceMs, turn) : turn);
  if (signal.aborted) mine.resolve();
  signal.throwIfAborted();
  return mine.resolve;
}
