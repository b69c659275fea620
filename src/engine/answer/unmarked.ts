// What speaks against success on a page that marks no message:
// its opening words, its scripts' alerts and its address.
import { jsonVerdictOf } from './json-verdict.js';
import { soundsHarmless, soundsLikeFailure } from './sentence-words.js';
import { valueDigestOf } from './page-before.js';

/** In a longer text, a word such as "failed" may be about anything. */
const MAX_REMARK = 200;
/** A page says how it went before it says anything else. */
const OPENING_LINES = 4;
/** A list item or a table row is a record, which may be about anything too. */
const RECORD = /^\s*(\||- |\d+\. )/;
const LINK_OR_BUTTON = /(?<!!)\[[^\]]*\](\(\S*\))?/g;
const OBSTACLE = /\b(are (a )?human|not a robot|captcha|(for|under) maintenance)\b/i;
const FAILURE_PATH =
  /\/(errors?|fail(ed|ure)?|(access[-_]?)?denied|forbidden|unauthori[sz]ed|blocked|maintenance|captcha|fehler|erreur)(\.\w+|\/)?$/i;
const ALERT_AT_START = /^\s*(?:window\.)?alert\(\s*(["'`])(.+?)(?<!\\)\1/s;

export const SOUNDS_LIKE_FAILURE = "The page's words sound like a failure.";

export const isFailureRemark = (text: string): boolean =>
  text.length < MAX_REMARK && (soundsLikeFailure(text) || OBSTACLE.test(text));

/**
 * The line without the longest run of its words that was sent.
 * Only digests of the sent texts reach the next page.
 */
function withoutSent(line: string, sent: number[]): string {
  const words = line.split(' ');
  for (let count = words.length; count > 0; count--) {
    for (let start = 0; start + count <= words.length; start++) {
      const run = words.slice(start, start + count).join(' ');
      if (sent.includes(valueDigestOf(run))) return line.replace(run, '');
    }
  }
  return line;
}

/** Whether the first lines of this Markdown tell of a failure, in words that are the site's own. */
export function opensWithFailure(markdown: string, sent: number[]): boolean {
  for (const line of markdown.split(/\n+/, OPENING_LINES)) {
    if (RECORD.test(line) || line.length >= MAX_REMARK) continue;
    const words = line.replace(LINK_OR_BUTTON, '');
    const own = withoutSent(words, sent);
    if (isFailureRemark(own)) return true;
    // The record that was just made begins here.
    if (own !== words && !/\p{L}/u.test(own)) return false;
  }
  return false;
}

/**
 * Older sites answer with a script that only alerts. It has run before we could listen, so its text is read.
 */
export const alertsOf = (page: Document): string[] =>
  [...page.querySelectorAll('script:not([src])')].flatMap(
    ({ textContent }) => ALERT_AT_START.exec(textContent)?.[2] ?? [],
  );

export const isAlarming = (alert: string): boolean => soundsLikeFailure(alert) || !soundsHarmless(alert);

export const isSignInPath = (path: string): boolean => /log[-_]?(in|on)\b|sign[-_]?in\b/i.test(path);

/** Why an address that an action led to speaks against it, as `/error.html` and `?status=failed` do. */
export function suspicionOfAddress({ pathname, search, hash }: URL): string | undefined {
  const query = Object.fromEntries(new URLSearchParams(`${search}&${hash.slice(1)}`));
  const isTelling = FAILURE_PATH.test(pathname) || jsonVerdictOf(query, false) !== 'fine';
  return isTelling ? 'The address that the site went to names a failure.' : undefined;
}
