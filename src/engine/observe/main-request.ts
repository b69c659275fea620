import type { PageRequest } from './page-requests.js';

/** What tells the request that an action made from the checks and statistics around it. */
export interface Expectation {
  /** The form, or the container of fields, that is being sent. Absent for a plain press. */
  form?: HTMLElement;
  /** Where a link that is pressed leads. */
  url?: string;
  /** The path of the form's action. */
  action?: string;
  /** Absent if the markup does not say, as on many a script's form. */
  method?: string;
  /** What the form's text fields hold, by name. */
  values: Map<string, string>;
}

const STATISTICS = /analytics|\/(collect|beacon|track|telemetry|metrics|ping|heartbeat)\b/i;

function carriesValues({ url, body }: PageRequest, { values }: Expectation): boolean {
  const isList = body instanceof FormData || body instanceof URLSearchParams;
  const parts = isList ? [...body.values()] : [typeof body === 'string' ? body : ''];
  const payload = [...url.searchParams.values(), ...parts].join(' ');
  return [...values.values()].some((value) => value.length > 2 && payload.includes(value));
}

const goesToAction = ({ url }: PageRequest, { action }: Expectation): boolean =>
  url.origin === location.origin && url.pathname === action;

/** Whether a request whose cause is unknown must be the form's. A poll may repeat the words of a search, but posts none. */
export function isRecognisable(request: PageRequest, expectation: Expectation, isRoutine: boolean): boolean {
  const posts = request.method !== undefined && request.method !== 'GET';
  if (carriesValues(request, expectation)) return posts || !isRoutine;
  return !isRoutine && goesToAction(request, expectation) && request.method !== 'GET';
}

function rankOf(request: PageRequest, expectation: Expectation): number {
  const { url, method } = request;
  const hasValues = carriesValues(request, expectation);
  const isAction = goesToAction(request, expectation);
  // Such as the token or the captcha that a POST form fetches first.
  const isPreliminary = expectation.method === 'POST' && method === 'GET' && !hasValues;
  if (isPreliminary || (STATISTICS.test(url.host + url.pathname) && !isAction && !hasValues)) return 0;
  const isSameOrigin = url.origin === location.origin;
  return 1 + (isAction ? 4 : 0) + (hasValues ? 4 : 0) + (isSameOrigin ? 2 : 0) + (method === 'GET' ? 0 : 1);
}

/** Of an action's requests, those that are most likely to have carried it. */
export function likeliestRequests(requests: PageRequest[], expectation: Expectation): PageRequest[] {
  const ranks = requests.map((request) => rankOf(request, expectation));
  const best = ranks.reduce((highest, rank) => Math.max(highest, rank), 1);
  return requests.filter((_, index) => ranks[index] === best);
}

/** Of equally likely requests, the one that the page last reacted to: a check or a retry comes before it, a log entry after. */
export function mainRequestOf(likeliest: PageRequest[], changedAt: number): PageRequest | undefined {
  return likeliest.findLast(({ answeredAt = Infinity }) => answeredAt <= changedAt) ?? likeliest.at(-1);
}
