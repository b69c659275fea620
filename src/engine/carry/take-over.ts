import { oweOutcome } from '../../core/call/last-outcome.js';
import { messageOf } from '../../core/errors.js';
import { sent } from '../../core/outcome.js';
import { getRegistry } from '../../core/registry/registry.js';
import type { Arrival } from './arrival.js';
import { takeCall } from './carried-call.js';
import { land } from './landing.js';

/**
 * Takes the record of the call that led here, and lists `last_outcome` for it.
 * Until now a page that moved on left it for the next.
 */
export function takeOver(noticed: Omit<Arrival, 'carried'>, restoredAt?: number): void {
  const carried = takeCall(restoredAt);
  if (!carried) return noticed.stopNotingWork();
  const outcome = land({ ...noticed, carried }).catch((error: unknown) =>
    sent(`The page that the tab landed on could not be read: ${messageOf(error)}`),
  );
  oweOutcome(getRegistry(), undefined, () => outcome);
}
