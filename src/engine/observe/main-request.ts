import { elementsOf, nameOf } from '../../dom/controls.js';
import { destinationOf, type Submitter } from '../../forms/submit/request.js';
import type { PageRequest } from './traffic.js';

/** What tells the request that a submit made from the checks, statistics and polls around it. */
export interface Expectation {
  /** The path of the form's action. */
  action?: string;
  method?: string;
  /** What the form's fields hold, by name. */
  values: Map<string, string>;
}

export function expectationFor(form: HTMLFormElement, submitter: Submitter | null): Expectation {
  const { action, method } = destinationOf(form, submitter);
  const typed = 'textarea,input:not([type=submit],[type=checkbox],[type=radio])';
  const fields = elementsOf(form).filter((control) => control.matches(typed));
  return {
    action: URL.parse(action)?.pathname,
    // A script's form often names no method, and then says nothing about its request.
    method: form.hasAttribute('method') ? method.toUpperCase() : undefined,
    values: new Map(fields.map((control) => [nameOf(control) || control.id, control.value])),
  };
}

const STATISTICS = /analytics|\/(collect|beacon|track|telemetry|metrics|ping|heartbeat)\b/i;

function rankOf(
  { url, method, payload }: PageRequest,
  { action, method: formMethod, values }: Expectation,
): number {
  const isOwn = url.origin === location.origin;
  const carriesValues = [...values.values()].some((value) => value.length > 2 && payload.includes(value));
  const isAction = isOwn && url.pathname === action;
  // Such as the token or the captcha that a POST form fetches first.
  const isPreliminary = formMethod === 'POST' && method === 'GET' && !carriesValues;
  if (isPreliminary || (STATISTICS.test(url.host + url.pathname) && !isAction && !carriesValues)) return 0;
  return 1 + (isAction ? 4 : 0) + (carriesValues ? 4 : 0) + (isOwn ? 2 : 0) + (method === 'GET' ? 0 : 1);
}

/** The requests that are most likely to have carried the submit. */
export function likeliestRequests(requests: PageRequest[], expectation: Expectation): PageRequest[] {
  const ranks = requests.map((request) => rankOf(request, expectation));
  const best = ranks.reduce((highest, rank) => Math.max(highest, rank), 1);
  return requests.filter((_, index) => ranks[index] === best);
}

/** Of equally likely requests, the one that the page last reacted to: a check or a retry comes before it, a log entry after. */
export function mainRequestOf(likeliest: PageRequest[], changedAt: number): PageRequest | undefined {
  return likeliest.findLast(({ answeredAt = Infinity }) => answeredAt <= changedAt) ?? likeliest.at(-1);
}
