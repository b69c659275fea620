// Reads a carried call's outcome from the page that the tab has landed on.
import { answerFromOutcome } from '../../core/call/answer.js';
import { announce } from '../../core/call/history.js';
import { digestOf } from '../../core/digest.js';
import type { Outcome } from '../../core/outcome.js';
import { getRegistry } from '../../core/registry/registry.js';
import { Redactor } from '../../core/secrets/redactor.js';
import { redactorOf } from '../../core/secrets/secret-fields.js';
import { openTrees } from '../../dom/tree.js';
import { conclude } from '../answer/conclude.js';
import { findMarks, withVanished, type Mark } from '../answer/marks.js';
import { readMain } from '../answer/page-text.js';
import { judge, type Evidence, type Verdict } from '../answer/verdict.js';
import { readWholePage } from '../answer/whole-page.js';
import { soundsBusy } from '../observe/busy.js';
import { watchDepartures, type Departure } from '../observe/departure.js';
import { lockPage } from '../turns.js';
import type { Arrival } from './arrival.js';
import { navigationStart, type CarriedCall } from './carried-call.js';
import { beginLeaving, diesWithPage, ON_ITS_WAY } from './leaving.js';
import { pageTools } from './page-tools.js';
import { settleLanding } from './settle-landing.js';

/** A navigation that began this much later than the call's is another one. */
const START_SLACK_MS = 1500;
const ASTRAY = 'The tab did not come straight here from the call, so this page may not be its answer.';
const ERROR_PAGE = /^\W*((http|error)\W+)?[45]\d\d\b|\b(not found|forbidden|server error|bad request)\b/i;

/**
 * A page without the library may lie between, unless it sent the tab on by itself, which replaces its history
 * entry.
 */
function isAstray({ carried, isRestored }: Arrival): boolean {
  const isLate = navigationStart() > carried.leftAt + START_SLACK_MS;
  return (
    carried.isAstray || isRestored || (isLate && window.navigation?.activation?.navigationType !== 'replace')
  );
}

function evidenceOf(
  { before, lines, read, request, sentTo, isLookup }: CarriedCall,
  seenEarlier: Mark[],
): Evidence {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const pageStatus = timing?.responseStatus || undefined;
  const hasMoved =
    Boolean(timing?.redirectCount) || (sentTo !== undefined && sentTo !== digestOf(location.pathname));
  const roots = openTrees();
  const marks = withVanished(findMarks(roots, read.error), seenEarlier);
  const redirected = hasMoved || Boolean(request?.wasAnswered);
  const shown = readWholePage(
    { page: document, roots, url: location.href, marks, before, lines, isLookup, redirected },
    read,
  );
  // Safari does not tell a page its status.
  const heading = [document.title, document.querySelector('h1')?.textContent ?? ''];
  const mayBeError = !pageStatus && heading.some((words) => ERROR_PAGE.test(words));
  const isUnfinished = soundsBusy(shown.text);
  return {
    ...request,
    ...shown,
    httpStatus: (request?.httpStatus ?? 0) >= 400 ? request!.httpStatus : pageStatus,
    wasAnswered: request?.wasAnswered ?? true,
    doubt:
      request?.doubt ??
      (mayBeError
        ? 'The page looks like an error page.'
        : isUnfinished
          ? 'The page still seems to be working.'
          : undefined),
  };
}

function verdictOn(arrival: Arrival, seenEarlier: Mark[]): Verdict {
  if (!isAstray(arrival)) return judge(evidenceOf(arrival.carried, seenEarlier));
  return judge({ text: readMain(document), url: location.href, doubt: ASTRAY });
}

/**
 * A page that moves on before it has settled hands the call on.
 * What speaks against success there goes with it.
 */
function handOn(
  arrival: Arrival,
  { isFromPage, isUnloading, gestureAt, resume }: Departure,
  redactor: Redactor,
): void {
  const { carried } = arrival;
  const { status, isDoubted, text } = verdictOn(arrival, []);
  const objects = !isAstray(arrival) && (status === 'rejected' || isDoubted) && !soundsBusy(text);
  const doubt = objects
    ? `A page on the way said: ${redactor.redact(text).slice(0, 500)}`
    : carried.request?.doubt;
  const next = {
    ...carried,
    leftAt: Date.now(),
    // A navigation that is first seen at its end began while the page was loading, so the page began it.
    isAstray: isAstray(arrival) || !(isFromPage || isUnloading) || gestureAt !== undefined,
    request: { wasAnswered: true, ...carried.request, doubt },
  };
  beginLeaving(next, undefined, resume);
}

/** So that the inspector's log can complete the entry of the call. */
function record({ call }: CarriedCall, outcome: Outcome): void {
  const registry = getRegistry();
  const { result } = answerFromOutcome(outcome);
  const entry = {
    ...call,
    id: 0,
    arguments: {},
    state: 'done' as const,
    continues: true,
    result,
    status: outcome.status,
  };
  registry.history.unshift(entry);
  announce(registry, entry);
}

export async function land(arrival: Arrival): Promise<Outcome> {
  const { carried } = arrival;
  const redactor = Redactor.fromJSON(carried.wording.redactor);
  const landing = new AbortController();
  const stop = (): void => {
    landing.abort();
    arrival.stopNotingWork();
  };
  const onDeparture = (departure: Departure): void => {
    stop();
    handOn(arrival, departure, redactor);
  };
  watchDepartures(landing.signal, onDeparture, () => diesWithPage(carried.call.caller));
  try {
    await lockPage(landing.signal);
    const seenEarlier = await settleLanding(arrival.work, carried.read, landing.signal);
    if (landing.signal.aborted) return ON_ITS_WAY;
    // `<webmcp-site>` says how to read the page, and may still be loading.
    await getRegistry().refresh();
    const verdict = verdictOn(arrival, seenEarlier);
    const wording = { ...carried.wording, redactor: redactor.merge(redactorOf(document.body)) };
    const outcome = conclude({ ...verdict, tools: await pageTools(carried.tools) }, wording);
    record(carried, outcome);
    return outcome;
  } finally {
    stop();
  }
}
