// Whether what a page made of a value is still that value, in another notation.
import { parseHtml } from '../../dom/parse-html.js';
import { ISO_DATE, isSameDate, timeIn, type DateOrder } from '../widgets/dates.js';
import { looksLikeHtml } from '../widgets/html.js';

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
/** What masks put between the parts of a phone number, an IBAN or a slug. */
const SEPARATORS = /[\s\p{Cf}\-‐-―./()_,:]/gu;

const canonical = (whole: string, fraction = ''): string =>
  `${whole.replace(/\D/g, '').replace(/^0+/, '')}.${fraction.replace(/0+$/, '')}`;

/** What an amount such as "1.234,50 €" can mean. Nothing if `text` is no amount. */
function amountsIn(text: string): string[] {
  const [, before, digits] = /^([^\d]{0,5}?)([.,]?\d[\d.,'’\s]*)[^\d]{0,8}$/.exec(text) ?? [];
  if (!digits) return [];
  const sign = /[-−]/.test(before!) ? '-' : '';
  return [
    /^(\d*|\d{1,3}(?:[,'’\s]\d{2,3})*[,'’\s]\d{3})(?:\.(\d*))?$/,
    /^(\d*|\d{1,3}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/,
  ]
    .map((notation) => notation.exec(digits.trim()))
    .flatMap((match) => (match ? sign + canonical(match[1]!, match[2]) : []));
}

function isSameNumber(wanted: string, text: string): boolean | undefined {
  const amounts = amountsIn(text);
  // Leading zeros belong to a code, such as a postcode.
  if (/^0\d/.test(wanted)) return undefined;
  if (amounts.includes(amountsIn(wanted)[0]!)) return true;
  return amounts.length || /\D/.test(wanted) ? false : undefined;
}

/** Whether the text of a one-line field still says `wanted`. */
export function isSameText(wanted: string, text: string, order?: DateOrder): boolean {
  const [given, got] = [wanted, text].map((each) =>
    each.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase(),
  ) as [string, string];
  if (given === got) return true;
  if (ISO_DATE.test(wanted)) return isSameDate(wanted, text.trim(), order);
  if (/^\d\d?:\d\d$/.test(given) && timeIn(got)) return timeIn(given) === timeIn(got);
  const asNumber = PLAIN_NUMBER.test(given) ? isSameNumber(given, got) : undefined;
  if (asNumber !== undefined) return asNumber;
  // Every character of an address counts. A page may only complete it.
  if (/@|:\/\//.test(given + got)) {
    return got.replace(/^https?:\/\/|\/$/g, '') === given.replace(/^https?:\/\/|\/$/g, '');
  }
  const [bare, bareGot] = [given.replace(SEPARATORS, ''), got.replace(SEPARATORS, '')];
  if (bare === bareGot) return true;
  // A phone field adds the country's code, or shows it apart.
  const [short, long] = bare.startsWith('+') ? [bareGot, bare] : [bare, bareGot];
  return /^\d{6,}$/.test(short) && new RegExp(`^\\+\\d{1,3}${short.replace(/^0/, '0?')}$`).test(long);
}

/** Every text, number and truth value inside parsed JSON, each with the keys that lead to it. */
export function leavesOf(value: unknown, path: string[] = []): [path: string[], value: unknown][] {
  return value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]))
    : [[path, value]];
}

export function parsedJson(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

const lettersOf = (text: string): string => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');
const withoutTags = (text: string): string => parseHtml(text).body.textContent;

/**
 * Whether a rich editor's output, which may be HTML, Markdown or JSON, has the words of `wanted` and no
 * others.
 */
export function hasSameWords(wanted: string, output: string): boolean {
  const letters = lettersOf(looksLikeHtml(wanted) ? withoutTags(wanted) : wanted);
  const inJson = leavesOf(parsedJson(output)).flatMap(([path, value]) =>
    /^(text|insert)$/.test(path.at(-1) ?? '') ? String(value) : [],
  );
  return (
    lettersOf(wanted) === lettersOf(output) ||
    [
      output,
      withoutTags(output),
      ...(inJson.length ? [inJson.join(''), withoutTags(inJson.join(''))] : []),
    ].some((text) => lettersOf(text) === letters)
  );
}

const MAX_QUOTED = 80;

/** What a field holds or sends instead, for a message. */
export function quoted({ secret }: { secret: boolean }, values: unknown[]): string {
  const text = values.filter((value) => value !== '').join(', ');
  if (!text) return 'nothing';
  if (secret) return 'another value';
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED).toWellFormed()}…` : text);
}
