import { cancelled, sent, type Outcome } from '../../core/outcome.js';
import { getRegistry } from '../../core/registry/registry.js';
import type { CallRecord } from '../../core/tool.js';
import type { Departure } from '../observe/departure.js';
import { beginLeaving } from './leaving.js';

/**
 * Ends a call whose tab is leaving before the action, or for a reason other than it. Nothing is carried over.
 */
export function interrupt(
  call: CallRecord,
  { isFromPage, gestureAt, resume }: Departure,
  wasSent: boolean,
): Outcome {
  // The person has sent this form while another call was taking the tab away.
  resume?.();
  if (wasSent) return sent('The tab moved to another page before the answer came.');
  const isCausedByFilling = isFromPage && gestureAt === undefined && call.state !== 'waiting';
  if (isCausedByFilling && !getRegistry().isLeaving) beginLeaving();
  return cancelled('The tab moved to another page before the form was submitted.');
}
