import { maskCardNumbers } from './card-numbers.js';
import { finderOf, isDistinctive, type Secret, type Span } from './find-secrets.js';
import {
  fingerprintOf,
  kindsOf,
  LETTERS,
  MAX_BITS,
  newSalt,
  safeBits,
  withSpaces,
  type Fingerprint,
} from './fingerprints.js';
import { MASK, maskUrlsIn } from './mask.js';

/** A redactor as plain JSON that holds no secret. */
export interface StoredRedactor {
  names: string[];
  fingerprints: Fingerprint[];
}

/** Each box of a code that is typed digit by digit would match any digit. */
const MIN_LENGTH = 3;
/** Members that the library writes and an agent must get as they are, as paths without array indexes. */
const OUR_OWN =
  /^\.(status|next|httpStatus|(fields|tools)\.name|content\.type|tools\.inputSchema\..*(?<!\.description|\.default))$/;

let salt: number | undefined;

/**
 * A value as typed, and as a page would print it: with its white space collapsed, or its digits ungrouped.
 */
const formsOf = (value: string): string[] =>
  [value, value.replace(/\s+/g, ' '), /^[\d -]+$/.test(value) ? value.replace(/\D/g, '') : value]
    .map((form) => withSpaces(form.toWellFormed()).trim())
    .filter(({ length }) => length >= MIN_LENGTH);

function withMasks(text: string, spans: Span[]): string {
  let [result, done] = ['', 0];
  for (const [start, end] of spans) {
    if (start >= done) result += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Keeps known secrets out of an answer. It never changes, and `new Redactor()` knows none. */
export class Redactor {
  readonly #secrets: Secret[];
  /** Of the fields or arguments that held the secrets. */
  readonly #names: string[];

  constructor(secrets: Secret[] = [], names: string[] = []) {
    this.#secrets = secrets;
    this.#names = [...new Set(names)].filter(Boolean);
  }

  static of(secrets: [name: string, value: string][]): Redactor {
    const values = new Set(secrets.flatMap(([, value]) => formsOf(value)));
    return new Redactor(
      [...values].map((value) => ({ ...fingerprintOf(value, (salt ??= newSalt()), MAX_BITS), value })),
      secrets.map(([name]) => name),
    );
  }

  /** Rebuilds, on the next page, what `toJSON` gave. */
  static fromJSON({ fingerprints, names }: StoredRedactor): Redactor {
    return new Redactor(fingerprints, names);
  }

  merge(other: Redactor): Redactor {
    return new Redactor([...this.#secrets, ...other.#secrets], [...this.#names, ...other.#names]);
  }

  toJSON(): StoredRedactor {
    const fingerprints = this.#secrets.map(({ value, ...stored }) =>
      value ? fingerprintOf(value, stored.salt, safeBits(value.length, kindsOf(value))) : stored,
    );
    return { names: this.#names, fingerprints };
  }

  /**
   * A copy of an outcome, a string or any other JSON without the secrets, and without secret parameters in
   * its URLs.
   */
  redact<Value>(outcome: Value): Value {
    const find = finderOf(this.#secrets, this.#names);
    // A key such as "password" must survive a password that is the same word.
    const findInKey = finderOf(this.#secrets.filter(isDistinctive), []);
    const cleanText = (text: string, key: string): string =>
      maskUrlsIn(this.#secrets.length ? withMasks(text, find(text, key)) : text, this.#names);
    const hasNumber = this.#secrets.some(({ length, kinds }) => length >= 13 && !(kinds & LETTERS));

    const clean = (value: unknown, key: string, path: string): unknown => {
      if (typeof value === 'string' || typeof value === 'number') {
        if (OUR_OWN.test(path)) return value;
        const text = cleanText(String(value), key);
        // A page may group a card's digits in its own way.
        const cleaned = hasNumber ? maskCardNumbers(text) : text;
        return cleaned === String(value) ? value : cleaned;
      }
      if (typeof value !== 'object' || value === null || isImage(value)) return value;
      if (Array.isArray(value)) return value.map((item) => clean(item, key, path));
      return Object.fromEntries(
        Object.entries(value).map(([name, member]) => [
          withMasks(name, findInKey(name, '')),
          clean(member, name, `${path}.${name}`),
        ]),
      );
    };
    return clean(outcome, '', '') as Value;
  }
}

const isImage = (value: { type?: unknown; mimeType?: unknown; data?: unknown }): boolean =>
  value.type === 'image' && !!value.mimeType && typeof value.data === 'string';
