// How a page writes a date in a text field, as a pattern such as DD/MM/YYYY.
import { pad, type DateOrder, type Day } from './dates.js';

/**
 * The letters for a year and a day differ by language:
 * JJJJ and TT in German, AAAA and JJ in French, GG in Italian.
 */
const PART = 'y{4}|j{4}|a{4}|å{4}|r{4}|г{4}|yy|aa|dd|tt|jj|gg|дд|mm|мм|[dmy]';
const PATTERN = new RegExp(`(?<!\\p{L})(${PART})( ?[-./] ?| )(${PART})\\2(${PART})(?!\\p{L})`, 'iu');
const EXAMPLE = /(?<!\d)(\d{4}|\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d?)(?!\d)/;

function partOf(letters: string): string {
  if (letters.length === 4 || letters === 'Y') return 'YYYY';
  return /^[ya]/i.test(letters) ? 'YY' : /^[mм]/i.test(letters) ? 'MM' : 'DD';
}

/** The notation that `text` spells out, or shows by an example whose day cannot be a month. */
export function notationIn(text: string): string | undefined {
  const time = /h:mm|\d:\d\d/i.test(text) ? ' HH:MM' : '';
  const [, first, separator, second, third] = PATTERN.exec(text) ?? [];
  const parts = first ? [first, second!, third!].map(partOf) : [];
  if (new Set(parts.map((part) => part[0])).size === 3) return parts.join(separator) + time;
  const [, a = '', between, b, c = ''] = EXAMPLE.exec(text) ?? [];
  if (a.length === 4) return ['YYYY', 'MM', 'DD'].join(between) + time;
  if (c.length !== 4 || Math.max(Number(a), Number(b)) <= 12) return undefined;
  return (Number(a) > 12 ? ['DD', 'MM', 'YYYY'] : ['MM', 'DD', 'YYYY']).join(between) + time;
}

export const orderOf = (notation: string | undefined): DateOrder | undefined =>
  notation
    ?.match(/Y+|M+|D+/g)
    ?.slice(0, 3)
    .map((part) => part[0]!.toLowerCase())
    .join('');

export const writtenAs = (notation: string, { year, month, day }: Day, time = '00:00'): string =>
  notation
    .replace('HH:MM', time)
    .replace('YYYY', pad(year, 4))
    .replace('YY', pad(year % 100))
    .replace('MM', pad(month))
    .replace('DD', pad(day));
