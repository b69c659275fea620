import { DO_NOT_REPEAT, type FieldProblem, type Outcome } from '../../core/outcome.js';
import { fieldProblems } from './field-errors.js';
import type { JsonVerdict } from './json-verdict.js';
import { soundsDone } from './sentence-words.js';
import type { Mark } from './marks.js';
import { noteAnswer } from './page-before.js';
import { newMarksOf, noSigns, type Signs } from './signs.js';

/** What is known after an action, whoever sent the request and wherever the answer is shown. */
export interface Evidence {
  /** What the site showed, as Markdown. */
  text: string;
  url?: string;
  httpStatus?: number;
  data?: unknown;
  /** The address of the next page of results. */
  nextPage?: string;
  /** A request of this action got a 2xx, or a page where the browser does not tell the status. */
  wasAnswered?: boolean;
  /** That request was a GET that is not known to change anything. */
  isLookup?: boolean;
  /** It was answered with a redirect, or the page's script moved on after it. */
  redirected?: boolean;
  json?: JsonVerdict;
  signs?: Signs;
  /** A sign-in form has come up. A sign-up that worked leads to one too, so this is no refusal. */
  asksToSignIn?: boolean;
  /**
   * Set if the form that was sent is on show again: whether the page shows that it has kept what was sent.
   */
  returned?: { showsSaved: boolean };
  /** Whether the author's `result` matches. Absent if there is none. */
  result?: boolean;
  /** Something else proves success, such as a download. */
  confirmed?: boolean;
  /** Values that the page's script changed before it sent them. */
  altered?: FieldProblem[];
  /** Why there can be no verdict. */
  doubt?: string;
  /** A weaker reason for that, which a message of success outweighs. */
  suspicion?: string;
  /** No request of this action was seen. */
  nothingLeft?: boolean;
}

/** An outcome whose `text` is still the site's own words, uncut and with any secrets. */
export interface Verdict extends Outcome {
  /** For the agent alone. It follows the text. */
  advice?: string;
  /** Something speaks against success. */
  isDoubted?: boolean;
  /** The page does not show this answer, so the person is told in a notice. */
  isUnshown?: boolean;
  /** The tool has held it to `max-length` itself. */
  isPaged?: boolean;
  nextPage?: string;
  /** For the notice. */
  link?: string;
  download?: File;
}

const SIGN_IN = 'The site asks to sign in, so the session may have ended.';
const ALTERED = 'The page changed these values before it sent them:';

function isRefused({ httpStatus = 0, json }: Evidence, { errors }: Signs): boolean {
  return httpStatus >= 400 || errors.length > 0 || json === 'refusal';
}

function speaksAgainst(evidence: Evidence, { warnings, alarms, successes, standing }: Signs): boolean {
  const { asksToSignIn, json, altered, doubt, suspicion, result } = evidence;
  if (warnings.length || asksToSignIn || json === 'doubt' || altered?.length || doubt) return true;
  // The author's `result` and a new message of success outweigh the weaker signs.
  return !result && !successes.length && (alarms.length > 0 || standing.length > 0 || !!suspicion);
}

function speaksFor(evidence: Evidence, { successes, notes }: Signs): boolean {
  const { result, confirmed, wasAnswered, isLookup, returned, json, httpStatus, redirected } = evidence;
  if (result !== undefined) return result;
  if (confirmed || successes.length) return true;
  if (!wasAnswered) return false;
  if (isLookup) return true;
  if (notes.length && notes.every(({ message }) => soundsDone(message))) return true;
  if (returned && notes.length) return false;
  if (json || httpStatus === 201 || httpStatus === 204) return true;
  return Boolean(redirected) && (!returned || returned.showsSaved);
}

const lettersOf = (text: string): string => text.replace(/\]\(\S*\)/g, '').replace(/[^\p{L}\p{N}]/gu, '');

/** The marks' messages, each once, without those that `alreadySaid` holds. */
export function messagesOf(marks: Mark[], alreadySaid = ''): string {
  let said = lettersOf(alreadySaid);
  const lines: string[] = [];
  for (const { message } of marks) {
    if (said.includes(lettersOf(message))) continue;
    said += lettersOf(message);
    lines.push(message);
  }
  return lines.join('\n');
}

/** Text this far into an answer is within reach of a cut. */
const OPENING_LENGTH = 600;

function adviceFor({ nothingLeft, asksToSignIn, altered = [], doubt, suspicion, result }: Evidence): string {
  return [
    doubt ?? suspicion,
    asksToSignIn && SIGN_IN,
    altered.length && [ALTERED, ...altered.map(({ name, message }) => `- ${name} ${message}`)].join('\n'),
    result === false && 'What marks success on this site is not there.',
    nothingLeft
      ? 'No request was seen to leave the page.'
      : `It went out once, and the site gave no clear verdict. ${DO_NOT_REPEAT}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** `ok` needs evidence that belongs to the action, and no sign against it. In doubt the status is `sent`. */
export function judge(evidence: Evidence): Verdict {
  const { text, httpStatus, url, data, altered, signs = noSigns() } = evidence;
  const isDoubted = speaksAgainst(evidence, signs);
  const status = isRefused(evidence, signs)
    ? 'rejected'
    : !isDoubted && speaksFor(evidence, signs)
      ? 'ok'
      : 'sent';
  const news = newMarksOf(signs);
  noteAnswer(news);
  const leading =
    status !== 'ok'
      ? [...signs.errors, ...signs.warnings, ...signs.alarms, ...signs.standing, ...signs.successes]
      : evidence.result
        ? []
        : signs.successes;
  const whole = [messagesOf(leading, text.slice(0, OPENING_LENGTH)), text].filter(Boolean).join('\n\n');
  const fields = status === 'rejected' ? fieldProblems(signs.errors) : altered;
  return {
    status,
    text:
      whole ||
      (httpStatus ? `The site answered HTTP ${httpStatus} and showed nothing.` : 'The page shows no change.'),
    url,
    httpStatus,
    fields: fields?.length ? fields : undefined,
    data,
    nextPage: evidence.nextPage,
    advice: status === 'sent' ? adviceFor(evidence) : undefined,
    isDoubted,
  };
}
