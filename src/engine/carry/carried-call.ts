// The record by which a call outlives its page. It belongs to one tab and origin, and holds no secret.
import type { StoredRedactor } from '../../core/secrets/redactor.js';
import { CARRIED_CALL_KEY, withStorage } from '../../core/storage.js';
import type { CallRecord } from '../../core/tool.js';
import type { Wording } from '../answer/conclude.js';
import type { PageBefore } from '../answer/page-before.js';
import type { Evidence } from '../answer/verdict.js';
import type { ReadOptions } from '../subject.js';

export interface CarriedCall {
  call: Pick<CallRecord, 'toolName' | 'caller' | 'timestamp'>;
  /** When the navigation began, in milliseconds since 1970. */
  leftAt: number;
  /** The navigation is not the call's own, so the next page is no answer to it. */
  isAstray: boolean;
  read: ReadOptions;
  wording: Omit<Wording, 'redactor'> & { redactor: StoredRedactor };
  before: PageBefore;
  lines?: number[];
  /** A digest of each tool's descriptor, by name. */
  tools: Record<string, number>;
  /** A digest of the path that the navigation asked for. */
  sentTo?: number;
  /** The navigation is all that was sent, and it is a GET that is not known to change anything. */
  isLookup: boolean;
  /** What is known of a request that the page's script made before it moved on. */
  request?: Omit<Evidence, 'text'>;
}

const FORMAT = 1;
/** A page whose navigation began later than this is no answer to the call. */
const LIFETIME_MS = 60_000;

/** The frames of one origin share the tab's storage, so each record says whose it is. */
function frameOf(view: Window): string {
  return view === view.top
    ? ''
    : `${frameOf(view.parent)}/${Array.from({ length: view.parent.length }, (_, index) => view.parent[index]).indexOf(view)}`;
}

export const navigationStart = (): number => Date.now() - performance.now();

export function storeCall(carried: CarriedCall): void {
  withStorage((storage) =>
    storage.setItem(CARRIED_CALL_KEY, JSON.stringify({ ...carried, format: FORMAT, frame: frameOf(window) })),
  );
}

/**
 * Takes the record out of storage, so that it is used once. `startedAt` is when the way to this page began.
 */
export function takeCall(startedAt = navigationStart()): CarriedCall | undefined {
  return withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(CARRIED_CALL_KEY) ?? 'null');
    const isFresh = startedAt - stored?.leftAt < LIFETIME_MS;
    if (!stored || (isFresh && stored.frame !== frameOf(window))) return undefined;
    storage.removeItem(CARRIED_CALL_KEY);
    return isFresh && stored.format === FORMAT ? (stored as CarriedCall) : undefined;
  });
}
