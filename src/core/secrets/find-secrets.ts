import {
  DIGITS,
  eachPrint,
  kindsOf,
  LETTERS,
  MAX_BITS,
  withSpaces,
  type Fingerprint,
} from './fingerprints.js';
import { isSecretName } from './secret-names.js';
import { readingsOf } from './spellings.js';

/** A secret to look for. One that came from the page before has no `value`. */
export interface Secret extends Fingerprint {
  value?: string;
}

export type Span = [start: number, end: number];

/** A neighbour that makes a match part of a longer word, number, address or path. */
const JOINED_BEFORE = /([\p{sc=Latin}\d][.,@_-]?|\/)$/u;
const JOINED_AFTER = /^([.,@_-]?[\p{sc=Latin}\d]|\/)/u;
/** What stands between a name and its value, as in `PIN: 1234`, `"pin": "1234"` and `your PIN is 1234`. */
const AFTER_NAME = /(\s(is|was))?[\s"'“:=|*\\]+$/;

/** Whether it would turn up in unrelated text only by rare chance, even inside a word. */
export const isDistinctive = ({ length, kinds, bits }: Secret): boolean =>
  bits >= 20 && (length >= 12 || (length >= 6 && kinds !== LETTERS && kinds !== DIGITS));

/** Whether whole words of unrelated text would often match it. */
const isFaint = ({ length, kinds, bits }: Secret): boolean =>
  length < 4 || bits < (kinds === LETTERS ? 12 : 6);

/**
 * Makes the function that finds where `secrets` stand in a text, in any spelling.
 * `key` is the name of the member that holds the text.
 */
export function finderOf(secrets: Secret[], names: string[]): (text: string, key: string) => Span[] {
  const groups = new Map<string, { sample: Secret; byPrint: Map<number, Secret[]> }>();
  for (const secret of secrets) {
    const id = `${secret.salt} ${secret.length} ${secret.bits}`;
    if (!groups.has(id)) groups.set(id, { sample: secret, byPrint: new Map() });
    const { byPrint } = groups.get(id)!;
    if (!byPrint.get(secret.print)?.push(secret)) byPrint.set(secret.print, [secret]);
  }

  function isNamedBy(before: string): boolean {
    const name = before.replace(AFTER_NAME, '');
    return isSecretName(name) || names.includes(/[\w[\].-]*$/.exec(name)![0]);
  }

  function standsAt(secret: Secret, text: string, start: number, key: string): boolean {
    const end = start + secret.length;
    if (!isDistinctive(secret)) {
      if (JOINED_BEFORE.test(text.slice(Math.max(start - 2, 0), start))) return false;
      if (JOINED_AFTER.test(text.slice(end, end + 2))) return false;
    }
    const found = text.slice(start, end);
    if (secret.value ? found !== secret.value : kindsOf(found) !== secret.kinds || found !== found.trim()) {
      return false;
    }
    return !isFaint(secret) || isNamedBy(start ? text.slice(Math.max(start - 60, 0), start) : key);
  }

  return (original, key) => {
    const spans: Span[] = [];
    for (const reading of readingsOf(original)) {
      const text = withSpaces(reading.text);
      for (const { sample, byPrint } of groups.values()) {
        let lastEnd = 0;
        eachPrint(text, sample, (print, start) => {
          if (start < lastEnd) return;
          const found = byPrint.get(print)?.find((secret) => standsAt(secret, text, start, key));
          if (!found) return;
          const end = start + sample.length;
          spans.push([reading.origin(start), reading.origin(end)]);
          // A short fingerprint can fit other text, which may overlap the real secret.
          // So only a sure match skips ahead.
          if (found.value || found.bits === MAX_BITS) lastEnd = end;
        });
      }
    }
    return spans.sort(([a], [b]) => a - b);
  };
}
