// A router may take a form's navigation over through the Navigation API, after the call has been handed to
// the next page.
import type { Outcome } from '../../core/outcome.js';
import { conclude } from '../answer/conclude.js';
import { judgeInPlace } from '../answer/in-place.js';
import { PageWatch } from '../observe/page-watch.js';
import type { Carrying } from './carry-call.js';
import { pageTools } from './page-tools.js';

async function readRouted(
  { subject, wording, watch: { expectation, dialogs }, tools }: Carrying,
  transition: NavigationTransition,
  signal: AbortSignal,
): Promise<Outcome> {
  const watch = new PageWatch(signal, {
    expectation,
    error: subject.error,
    isAttended: dialogs.isAttended,
    agent: { toolName: subject.name, agrees: false },
  });
  await transition.finished.catch(() => {});
  await watch.settle();
  return conclude({ ...judgeInPlace(watch, subject), tools: await pageTools(tools) }, wording);
}

/** If a router keeps the page before `signal` aborts, reads the outcome from what it does there. */
export function awaitRouter(carrying: Carrying, signal: AbortSignal, end: (outcome: Outcome) => void): void {
  const listening = new AbortController();
  // The address changes right before the router's handler runs. A plain `pushState` has no transition.
  const onEntry = (): void => {
    const { transition } = navigation;
    if (!transition) return;
    listening.abort();
    void readRouted(carrying, transition, signal).then(end);
  };
  window.navigation?.addEventListener('currententrychange', onEntry, {
    signal: AbortSignal.any([signal, listening.signal]),
  });
}
