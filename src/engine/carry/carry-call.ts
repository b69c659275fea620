import { digestOf } from '../../core/digest.js';
import { DO_NOT_REPEAT } from '../../core/outcome.js';
import type { CallRecord } from '../../core/tool.js';
import type { Wording } from '../answer/conclude.js';
import { evidenceInPlace, readRequest } from '../answer/in-place.js';
import { knownLines } from '../answer/page-text.js';
import type { Evidence, Verdict } from '../answer/verdict.js';
import type { Departure } from '../observe/departure.js';
import type { PageWatch } from '../observe/page-watch.js';
import type { Subject } from '../subject.js';
import type { CarriedCall } from './carried-call.js';
import { beginLeaving, ON_ITS_WAY } from './leaving.js';
import type { ToolDigests } from './page-tools.js';
import { awaitRouter } from './routed.js';

/** What the page showed before it moved on is kept up to this length. */
const MAX_PARTING_WORDS = 500;

export interface Carrying {
  call: CallRecord;
  subject: Subject;
  wording: Wording;
  watch: PageWatch;
  tools: ToolDigests;
  altered: Evidence['altered'];
  departure: Departure;
}

/** What the page shows against success as it moves on is not there to be seen on the next. */
function objectionIn(watch: PageWatch, subject: Subject): string | undefined {
  const { signs, doubt, suspicion } = evidenceInPlace(watch, subject);
  const objects =
    doubt || (suspicion && !signs?.successes.length) || signs?.errors.length || signs?.warnings.length;
  return objects ? 'The page showed an error or a warning before it moved on.' : undefined;
}

/** A click or Enter that came after the action is the person going their own way. */
const isCausedBy = ({ actedAt }: PageWatch, { gestureAt, isFromPage }: Departure): boolean =>
  gestureAt === undefined ? isFromPage : gestureAt <= actedAt;

/**
 * Hands a call to the page that the tab is going to.
 * Gives the answer for now, and a signal that aborts if the tab stays.
 */
export function carryCall(carrying: Carrying): { verdict: Verdict; stayed: AbortSignal } {
  const { call, subject, wording, watch } = carrying;
  const departure = { url: watch.expectation.url, ...carrying.departure };
  const { redactor } = wording;
  const found = watch.mainRequest();
  // A GET before a navigation only prepares it, unless it is the action.
  const request = found && (found.method !== 'GET' || subject.consequential) ? found : undefined;
  const destination = URL.parse(departure.url ?? '');
  const { values, method: formMethod } = watch.expectation;
  // A script may put a POST form's values in an address.
  // Otherwise it has sent them in some way that we did not see.
  const isInAddress = [...(destination?.searchParams.values() ?? [])].some(
    (value) => value && [...values.values()].includes(value),
  );
  const isGet = departure.method !== 'POST' && (formMethod !== 'POST' || isInAddress);
  const isLookup = !request && isGet && !watch.mayHavePosted && !subject.consequential;
  // A script often says how it went, and then moves on.
  const parting = [...watch.dialogs.alerts, request?.status ? watch.changes.text() : ''].join('\n').trim();
  const preface = redactor
    .redact([...wording.preface, parting].filter(Boolean))
    .map((words) => words.slice(0, MAX_PARTING_WORDS));
  const objection = request?.status && objectionIn(watch, subject);
  const requestNow = (): CarriedCall['request'] =>
    request && {
      ...readRequest(request, subject),
      ...(objection && { doubt: objection }),
      altered: redactor.redact(carrying.altered),
    };
  const carried: CarriedCall = {
    call: { toolName: call.toolName, caller: call.caller, timestamp: call.timestamp },
    leftAt: Date.now(),
    isAstray: !isCausedBy(watch, departure),
    read: { result: subject.result, error: subject.error, isVisit: subject.isVisit },
    wording: { ...wording, preface, redactor: redactor.toJSON() },
    before: watch.before,
    lines: isLookup ? undefined : knownLines(),
    tools: carrying.tools,
    sentTo: destination ? digestOf(destination.pathname) : undefined,
    isLookup,
    request: requestNow(),
  };
  const { signal, update, end } = beginLeaving(carried, call, departure.resume);
  awaitRouter(carrying, signal, end);
  void request?.finished.then(() => {
    carried.request = requestNow();
    update();
  });

  const isAbroad = destination !== null && destination.origin !== location.origin;
  const abroad = `It went out once, and the tab is going to another site, where the outcome cannot be read. ${DO_NOT_REPEAT}`;
  const answer = isAbroad ? { status: 'sent' as const, text: abroad } : ON_ITS_WAY;
  return {
    verdict: { ...answer, text: [parting, answer.text].filter(Boolean).join('\n\n'), url: departure.url },
    stayed: signal,
  };
}
