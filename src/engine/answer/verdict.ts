import { isObject } from '../../core/json.js';
import { DEFAULT_MAX_LENGTH } from '../../core/limits.js';
import { sent, type Outcome } from '../../core/outcome.js';
import { cut } from '../../reader/cut.js';
import { fieldProblems, markMessages, type ErrorMark } from './error-marks.js';

/** What is known after something was sent, whether we sent it or the page did. */
export interface Evidence {
  /** What the site showed, as Markdown. */
  text: string;
  method?: string;
  httpStatus?: number;
  url?: string;
  redirected?: boolean;
  json?: unknown;
  data?: unknown;
  /** Errors that this submit brought about. */
  errors?: ErrorMark[];
  /** Errors on show that were there before as well. */
  oldErrors?: ErrorMark[];
  /** The author's `result` matched, or something else shows success. */
  confirmed?: boolean;
}

/** An outcome, and the site's own words without our advice to the agent. */
export interface Verdict {
  outcome: Outcome;
  shown: string;
}

/** WordPress, GraphQL and many others refuse with HTTP 200 and say so in the body. */
function jsonRefuses(json: unknown): boolean {
  if (!isObject(json) || json.success === true || json.ok === true) return false;
  const hasContent = (value: unknown): boolean =>
    Boolean(value && typeof value === 'object' ? Object.keys(value).length : value);
  return (
    json.success === false ||
    json.ok === false ||
    json.status === 'error' ||
    (!json.data && (hasContent(json.error) || hasContent(json.errors)))
  );
}

/** An expired session redirects too. So does a sign-up that worked, hence no verdict. */
const leadsToSignIn = (url = ''): boolean => {
  const isSignIn = (address: string): boolean =>
    /log[-_]?(in|on)\b|sign[-_]?in\b/i.test(URL.parse(address)?.pathname ?? '');
  return isSignIn(url) && !isSignIn(location.href);
};

function statusOf({
  method,
  httpStatus = 0,
  url,
  redirected,
  json,
  errors,
  oldErrors,
  confirmed,
}: Evidence): 'ok' | 'sent' | 'rejected' {
  const changesData = method !== 'GET';
  if (httpStatus >= 400 || errors?.length || (changesData && jsonRefuses(json))) return 'rejected';
  if (confirmed) return 'ok';
  if (
    (redirected && leadsToSignIn(url)) ||
    (changesData && oldErrors?.length) ||
    httpStatus < 200 ||
    httpStatus >= 300
  )
    {return 'sent';}
  return !changesData || redirected || json !== undefined || httpStatus === 201 || httpStatus === 204
    ? 'ok'
    : 'sent';
}

export function judge(evidence: Evidence, maxLength = DEFAULT_MAX_LENGTH): Verdict {
  const { text, httpStatus, url, errors = [], oldErrors = [] } = evidence;
  const status = statusOf(evidence);
  const marks = status === 'ok' ? [] : [...errors, ...oldErrors];
  // Errors come first, where a cut cannot reach them.
  const whole = [markMessages(marks, text.length > maxLength / 2 ? '' : text), text]
    .filter(Boolean)
    .join('\n\n');
  const shown = cut(
    whole ||
      (httpStatus ? `The site answered HTTP ${httpStatus} and showed nothing.` : 'The page shows no change.'),
    maxLength,
  );
  const details = {
    url,
    httpStatus,
    fields: status === 'rejected' ? fieldProblems(marks) : undefined,
    data: evidence.data,
  };
  return { shown, outcome: { ...(status === 'sent' ? sent(shown) : { status, text: shown }), ...details } };
}
