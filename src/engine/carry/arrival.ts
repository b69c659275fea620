// The first script's part in carrying a call over:
// it notices the record, and notes what the page does until the engine has arrived.
import { noteEarlyWork, type EarlyWork } from '../../core/early-work.js';
import { messageOf } from '../../core/errors.js';
import { loaderLink } from '../../core/loader-link.js';
import { loadCall, type Registry } from '../../core/registry/registry.js';
import type { CarriedCall } from './carried-call.js';
import type { takeOver } from './take-over.js';

export interface Arrival extends EarlyWork {
  carried: CarriedCall;
  /** The page came out of the back/forward cache. */
  isRestored: boolean;
}

/**
 * If a call has taken the tab to this page, has the engine read its outcome here.
 * Listings wait for the engine.
 */
export function awaitArrivals(
  registry: Registry,
  loadEngine: () => Promise<{ takeOver: typeof takeOver }>,
  stop: AbortSignal,
): void {
  function check(early: EarlyWork | undefined, restoredAt?: number): void {
    if (!early) return;
    let taking: Promise<void> | undefined;
    // Without the code that runs calls, `last_outcome` would answer that nothing was sent.
    const refresh = (): Promise<void> =>
      (taking ??= Promise.all([loadEngine(), loadCall()]).then(
        ([engine]) => engine.takeOver({ ...early, isRestored: !!restoredAt }, restoredAt),
        (error: unknown) => {
          // The next listing tries again.
          taking = undefined;
          early.stopNotingWork();
          registry.diagnostics.report('load-failed', messageOf(error));
        },
      ));
    registry.join({ refresh }, stop);
    void refresh();
  }
  check(loaderLink()?.earlyWork ?? noteEarlyWork());
  addEventListener('pageshow', ({ persisted }) => persisted && check(noteEarlyWork(), Date.now()), {
    signal: stop,
  });
}
