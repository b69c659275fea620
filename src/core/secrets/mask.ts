// Masking by name, for secrets whose value is not known beforehand. `Redactor` hides known values.
import { isSecretName } from './secret-names.js';

export const MASK = '[hidden]';

const URL_PARAMETER = /([?&#;])([\w.%[\]-]{1,80})=((?:\[hidden\])|[^&#\s"<>\\]+)/g;
const URL_PASSWORD = /(\/\/[^/?#:@\s]*:)[^/?#@\s]+@/g;
const IS_URL = /^(\w+:\/)?\/\S*$/;
/** In `token: "ETH"` the token is a currency, which a person must see before approving. */
const TICKER = /^[A-Z]{2,6}$/;

/** `key=name` sorts a list, while a long random one opens a private feed. */
const RANDOM = /^[a-z\d]{32,}$/i;

const decodeAscii = (text: string): string =>
  text.replace(/%([2-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

/** Rows repeat their keys, and the test of a name is most of the time that masking them takes. */
const verdicts = new Map<string, boolean>();
const MAX_VERDICTS = 500;
const MAX_KEY_LENGTH = 80;

function isSecretKey(key: string): boolean {
  if (key.length > MAX_KEY_LENGTH) return isSecretName(key);
  if (verdicts.size > MAX_VERDICTS) verdicts.clear();
  if (!verdicts.has(key)) verdicts.set(key, isSecretName(key));
  return verdicts.get(key)!;
}

/** Whether a member of some JSON is a secret. A flag such as `show_password: true` never is. */
export const isSecretMember = (key: string, value: unknown, secretKeys: string[] = []): boolean =>
  typeof value !== 'boolean' &&
  (secretKeys.includes(key) ||
    (isSecretKey(key) && !(typeof value === 'string' && /token$/i.test(key) && TICKER.test(value))));

/**
 * Hides a URL's password, and each parameter of its query or fragment that is a secret by name or is one of
 * `secretKeys`.
 */
export function maskUrl(url: string, secretKeys: string[] = []): string {
  const isSecret = (key: string, value: string): boolean =>
    isSecretMember(decodeAscii(key), value, secretKeys) || (key === 'key' && RANDOM.test(value));
  /** As in `?next=%2Freset%3Ftoken%3D…`, or the same without encoding. */
  const holdsSecret = (value: string): boolean =>
    [...decodeAscii(value).matchAll(URL_PARAMETER)].some(([, , key, inner]) => isSecret(key!, inner!));
  return url
    .replace(URL_PASSWORD, `$1${MASK}@`)
    .replace(URL_PARAMETER, (whole, lead: string, key: string, value: string) =>
      isSecret(key, value) || holdsSecret(value) ? `${lead}${key}=${MASK}` : whole,
    );
}

/** Like `maskUrl`, for each address in running text or Markdown. */
export const maskUrlsIn = (text: string, secretKeys?: string[]): string =>
  /[=@]/.test(text) ? text.replace(/[^\s()"<>]+/g, (word) => maskUrl(word, secretKeys)) : text;

/**
 * A copy of some JSON in which each secret member, at any depth, is `MASK`.
 * `onSecret` hears what was taken out.
 */
export function maskArguments<Input>(
  input: Input,
  secretKeys: string[] = [],
  onSecret?: (key: string, value: unknown) => void,
): Input {
  const mask = (value: unknown): unknown => {
    if (typeof value === 'string') return IS_URL.test(value) ? maskUrl(value, secretKeys) : value;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(mask);
    const members = Object.entries(value).map(([key, member]) => {
      if (!isSecretMember(key, member, secretKeys)) return [key, mask(member)];
      onSecret?.(key, member);
      return [key, MASK];
    });
    return Object.fromEntries(members);
  };
  return mask(input) as Input;
}
