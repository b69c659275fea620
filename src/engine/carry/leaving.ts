// The time between the start of a navigation and the end of the page.
import { LAST_OUTCOME, oweOutcome } from '../../core/call/last-outcome.js';
import { DO_NOT_REPEAT, type Outcome } from '../../core/outcome.js';
import { getRegistry } from '../../core/registry/registry.js';
import type { CallContext, Caller, CallRecord } from '../../core/tool.js';
import { aborted, nextTask, within } from '../../dom/waiting.js';
import { watchDepartures } from '../observe/departure.js';
import { storeCall, takeCall, type CarriedCall } from './carried-call.js';

/** A download or a 204 leaves the page where it is, and no event tells that from a slow server. */
const STAY_MS = 5000;
/** A navigation that is replaced by another is aborted first. */
const REPLACEMENT_MS = 50;

/** Long enough for an answer to cross to another process. A near server replaces the page sooner. */
const HEAD_START_MS = 40;

const NO_PAGE = `The site's answer was a download or had no content (HTTP 204), or it is slow to come.`;

export const ON_ITS_WAY: Outcome = {
  status: 'sent',
  text: `The tab is loading the site's answer. Do not repeat the call. Call ${LAST_OUTCOME} for its outcome.`,
  next: LAST_OUTCOME,
};
const STILL_LOADING: Outcome = {
  ...ON_ITS_WAY,
  text: `No new page has come yet. ${NO_PAGE} Call ${LAST_OUTCOME} again.`,
};
const STAYED: Outcome = {
  status: 'sent',
  text: `It went out once, and the tab has stayed on this page. ${NO_PAGE} ${DO_NOT_REPEAT}`,
  stayed: true,
};
const CAME_BACK: Outcome = {
  status: 'sent',
  text: `It went out once. The tab went to the site's answer, and has come back here. ${DO_NOT_REPEAT}`,
};
const UNREAD = `It went out once, and its outcome can be read only if the tab comes to a page of this site with the library. ${DO_NOT_REPEAT}`;

/** The answer to such a caller is lost unless it leaves before the page does. */
export const diesWithPage = (caller: Caller): boolean => caller !== 'relay' && caller !== 'inspector';

let latest: AbortController | undefined;

export interface Leaving {
  /** Aborts when the tab has stayed after all, or has come back. */
  signal: AbortSignal;
  /** Stores the record again, after it has been added to. */
  update(): void;
  /** The tab has stayed, and this is the outcome. */
  end(outcome: Outcome): void;
}

/** Keeps the record in storage for as long as the navigation may be the call's own. */
function keepStored(carried: CarriedCall, leaving: AbortSignal, superseded: AbortSignal): () => void {
  let hasGone = false;
  const update = (): void => void (hasGone || leaving.aborted || storeCall(carried));
  const lateLanding = new AbortController();
  const signal = AbortSignal.any([superseded, lateLanding.signal]);
  watchDepartures(signal, ({ isFromPage, gestureAt, isUnloading }) => {
    if (isUnloading) return;
    if (leaving.aborted) return lateLanding.abort();
    carried.isAstray ||= !isFromPage || gestureAt !== undefined;
    carried.leftAt = Date.now();
    update();
  });
  leaving.addEventListener('abort', () => hasGone || superseded.aborted || takeCall(Date.now()));
  const onHide = (): void => {
    // The server was slow after all. Otherwise the next page may have taken the record already.
    if (leaving.aborted) storeCall(carried);
    hasGone = true;
    lateLanding.abort();
  };
  addEventListener('pagehide', onHide, { signal });
  update();
  return update;
}

/** Has `last_outcome` answer for the call while this page lasts. */
function answerMeanwhile(call: CallRecord | undefined, ended: Promise<Outcome>, signal: AbortSignal): void {
  const waiting = new Set<CallContext>();
  let final: Outcome | undefined;
  void ended.then((outcome) => (final = outcome));
  // The browser withholds the destination when it is on another origin, or the way there crosses one.
  const onSwap = ({ activation }: PageSwapEvent): void => {
    const text = `${activation ? 'The tab has gone to another page.' : 'The tab has gone to another site.'} ${UNREAD}`;
    for (const context of waiting) context.cutShort = { ...ON_ITS_WAY, text };
  };
  addEventListener('pageswap', onSwap, { signal });
  oweOutcome(getRegistry(), call, (context) => {
    // Only the relay's socket still carries an answer that is given as the page goes.
    if (final || diesWithPage(context.record.caller)) return final ?? STILL_LOADING;
    waiting.add(context);
    context.cutShort = { ...ON_ITS_WAY, text: `The tab has left the page. ${UNREAD}` };
    return ended;
  });
}

async function startAfterAnswer(resume: (() => void) | undefined): Promise<void> {
  if (!resume) return;
  // A busy page may reach the timer before the tasks that carry the answer.
  await nextTask();
  await within(HEAD_START_MS, new Promise(() => {}));
  await nextTask();
  resume();
}

/** Until `signal` aborts, reports how a navigation has ended if this page is on show after it. */
function watchForStay(signal: AbortSignal, end: (outcome: Outcome) => void): void {
  let hasGone = false;
  let departures = 0;
  const endIfStill = async (ms: number): Promise<void> => {
    const seen = departures;
    if (!(await within(ms, aborted(signal))) && !hasGone && seen === departures) end(STAYED);
  };
  const notePolicy = ({
    effectiveDirective,
    disposition,
    blockedURI,
  }: SecurityPolicyViolationEvent): void => {
    if (effectiveDirective !== 'form-action' || disposition !== 'enforce') return;
    // The policy holds for a redirect too, and then the form has gone out.
    end({
      ...STAYED,
      text: `The site's Content-Security-Policy stopped the form on its way to ${blockedURI}. ${DO_NOT_REPEAT}`,
    });
  };
  addEventListener('beforeunload', () => (departures++, endIfStill(STAY_MS)), { signal });
  window.navigation?.addEventListener('navigateerror', () => endIfStill(REPLACEMENT_MS), { signal });
  addEventListener('securitypolicyviolation', notePolicy, { signal });
  addEventListener('pagehide', () => (hasGone = true), { signal });
  addEventListener('pageshow', ({ persisted }) => persisted && end(CAME_BACK), { signal });
  void endIfStill(STAY_MS);
}

/**
 * From now until the page has gone or stayed, it takes no calls.
 * With `carried`, the next page reads that call's outcome. `resume` starts a navigation that was held back.
 */
export function beginLeaving(carried?: CarriedCall, call?: CallRecord, resume?: () => void): Leaving {
  const registry = getRegistry();
  latest?.abort();
  const superseded = (latest = new AbortController()).signal;
  const leaving = new AbortController();
  const { signal } = leaving;
  const ended = Promise.withResolvers<Outcome>();
  const end = (outcome: Outcome): void => {
    if (!superseded.aborted) registry.isLeaving = false;
    ended.resolve(outcome);
    leaving.abort();
  };
  registry.isLeaving = true;
  // A call that is open when the page goes gets no answer from the browser's own host.
  for (const [record, cancel] of registry.running) {
    if (record.state === 'waiting' && record !== call) cancel('The tab is moving to another page.');
  }

  void startAfterAnswer(resume).then(() => watchForStay(signal, end));

  if (!carried) return { signal, end, update() {} };
  answerMeanwhile(call, ended.promise, signal);
  return { signal, end, update: keepStored(carried, signal, superseded) };
}
