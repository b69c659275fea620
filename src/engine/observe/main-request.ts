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

const STATISTICS =
  /analytics|\/(collect|beacon|track(ing)?|telemetry|metrics|ping|heartbeat|event|logs?|stats?|rum|envelope|matomo\.php)\/?($|\/(events?|v\d))/i;

export const isStatisticsUrl = ({ host, pathname }: URL): boolean => STATISTICS.test(host + pathname);

/**
 * The first word of each text that is long enough to be known again, whatever the encoding does to the rest.
 */
const tellingWords = ({ values }: Expectation): string[] =>
  [...values.values()].flatMap((value) => /[\p{L}\p{N}]{3,}/u.exec(value.toLowerCase())?.[0] ?? []);

function carriesValues({ url, body }: PageRequest, expectation: Expectation): boolean {
  const isList = body instanceof FormData || body instanceof URLSearchParams;
  const text = typeof body === 'string' ? body : '';
  const decoded = [...new URLSearchParams(`${url.pathname}&${text}`)].flat();
  const payload = [...url.searchParams.values(), ...decoded, ...(isList ? body.values() : [])]
    .join(' ')
    .toLowerCase();
  return tellingWords(expectation).some((word) => payload.includes(word));
}

const goesToAction = ({ url }: PageRequest, { action }: Expectation): boolean =>
  url.origin === location.origin && url.pathname === action;

/**
 * Whether a request whose cause is unknown must be the form's.
 * A poll may repeat the words of a search, but posts none.
 */
export function isRecognisable(request: PageRequest, expectation: Expectation, isRoutine: boolean): boolean {
  const posts = request.method !== undefined && request.method !== 'GET';
  if (carriesValues(request, expectation)) return posts || !isRoutine;
  return !isRoutine && goesToAction(request, expectation) && request.method !== 'GET';
}

/** Whether a request only reports that something was pressed. */
export const isStatistic = (request: PageRequest, expectation: Expectation): boolean =>
  isStatisticsUrl(request.url) &&
  !goesToAction(request, expectation) &&
  !(request.url.origin === location.origin && carriesValues(request, expectation));

export const mayChangeSite = (
  request: PageRequest,
  expectation: Expectation = { values: new Map() },
): boolean =>
  request.method !== 'GET' && request.url.origin === location.origin && !isStatistic(request, expectation);

/** Such as the token or the captcha that a form fetches first: it takes none of the form's text with it. */
function isPreliminary(request: PageRequest, expectation: Expectation): boolean {
  if (carriesValues(request, expectation)) return false;
  const hasText = tellingWords(expectation).length > 0;
  if (request.method === 'GET') return expectation.method === 'POST' || hasText;
  return hasText && typeof request.body === 'string' && request.url.origin !== location.origin;
}

function rankOf(request: PageRequest, expectation: Expectation): number {
  if (isStatistic(request, expectation) || isPreliminary(request, expectation)) return 0;
  const { url, method } = request;
  const hasValues = carriesValues(request, expectation);
  const isAction = goesToAction(request, expectation);
  const isSameOrigin = url.origin === location.origin;
  return 1 + (isAction ? 4 : 0) + (hasValues ? 4 : 0) + (isSameOrigin ? 2 : 0) + (method === 'GET' ? 0 : 1);
}

/** Of an action's requests, those that are most likely to have carried it. */
export function likeliestRequests(requests: PageRequest[], expectation: Expectation): PageRequest[] {
  const ranks = requests.map((request) => rankOf(request, expectation));
  const best = ranks.reduce((highest, rank) => Math.max(highest, rank), 1);
  return requests.filter((_, index) => ranks[index] === best);
}

/**
 * Of equally likely requests, the one that the page last reacted to:
 * a check or a retry comes before it, a log entry after.
 */
export function mainRequestOf(likeliest: PageRequest[], changedAt: number): PageRequest | undefined {
  return likeliest.findLast(({ answeredAt = Infinity }) => answeredAt <= changedAt) ?? likeliest.at(-1);
}
