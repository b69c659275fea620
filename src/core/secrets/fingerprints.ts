// A rolling hash, so that one pass over a text tries every position for all secrets of one length.
// It need not be cryptographic: what protects a stored secret is that most of its bits are thrown away.

/** Enough to find a secret by, and too little to learn it from. Plain JSON. */
export interface Fingerprint {
  salt: number;
  length: number;
  /** Which kinds of character it has: see `kindsOf`. */
  kinds: number;
  /** How many bits of the hash `print` keeps. */
  bits: number;
  print: number;
}

export const MAX_BITS = 30;
export const DIGITS = 1;
export const LETTERS = 2;
const OTHERS = 4;

export const kindsOf = (text: string): number =>
  (/\d/.test(text) ? DIGITS : 0) |
  (/\p{L}/u.test(text) ? LETTERS : 0) |
  (/[^\p{L}\d]/u.test(text) ? OTHERS : 0);

/** Odd, since it is the hash's multiplier. */
export const newSalt = (): number => crypto.getRandomValues(new Int32Array(1))[0]! | 1;

/** A form sends a space as `+`, so the two count as one character. */
export const withSpaces = (text: string): string => text.replaceAll('+', ' ');

/**
 * How many bits may be stored. Anyone can try all values against a fingerprint, so very many must fit it: at
 * least a thousand of a number's (a three-digit code gets no bits at all), and other text gives away under
 * two bits for each character.
 */
export const safeBits = (length: number, kinds: number): number =>
  Math.max(
    0,
    kinds & LETTERS ? Math.min(2 * length - 4, MAX_BITS) : Math.min(Math.floor(length * 3.32) - 10, 8),
  );

/** The top bits of a hash, after mixing the low ones into them. */
function truncated(hash: number, bits: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return bits && Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> (32 - bits);
}

/** Calls `visit` with the print of every stretch of `length` characters. */
export function eachPrint(
  text: string,
  { salt, length, bits }: Pick<Fingerprint, 'salt' | 'length' | 'bits'>,
  visit: (print: number, start: number) => void,
): void {
  if (text.length < length) return;
  let [hash, power] = [0, 1];
  for (let end = 0; end < text.length; end++) {
    hash = (Math.imul(hash, salt) + text.charCodeAt(end)) | 0;
    if (end < length) power = Math.imul(power, salt);
    else hash = (hash - Math.imul(text.charCodeAt(end - length), power)) | 0;
    if (end >= length - 1) visit(truncated(hash, bits), end - length + 1);
  }
}

export function fingerprintOf(value: string, salt: number, bits: number): Fingerprint {
  const fingerprint = { salt, length: value.length, kinds: kindsOf(value), bits, print: 0 };
  eachPrint(value, fingerprint, (print) => (fingerprint.print = print));
  return fingerprint;
}
