import { isObject } from '../../core/json.js';
import { isSecretMember, MASK, maskUrlsIn } from '../../core/secrets/mask.js';
import type { CallRecord } from '../../core/tool.js';

/** For JSON that is cut short, or stands among other text. */
const JSON_MEMBER = /("([\w.-]{1,64})"\s*:\s*)(?:"((?:[^"\\]|\\.)*)"?|\d+)/g;

function parsedIfJson(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if the text is not JSON. Text with no secret keeps its layout. */
function maskJson(text: string): string | undefined {
  const parsed = parsedIfJson(text);
  if (parsed === undefined) return undefined;
  const masked = JSON.stringify(mask(parsed));
  return masked === JSON.stringify(parsed) ? text : masked;
}

const maskProse = (line: string): string =>
  maskUrlsIn(
    line.replace(JSON_MEMBER, (all, lead, key, value) =>
      isSecretMember(key, value) ? `${lead}"${MASK}"` : all,
    ),
  );

function maskText(text: string): string {
  // An outcome's text is a heading, then the server's JSON on a line of its own.
  return maskJson(text) ?? text.replace(/.+/g, (line) => maskJson(line) ?? maskProse(line));
}

function mask(value: unknown): unknown {
  if (typeof value === 'string') return maskText(value);
  if (Array.isArray(value)) return value.map(mask);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, member]) => [
    key,
    isSecretMember(key, member) ? MASK : mask(member),
  ]);
  return Object.fromEntries(entries);
}

const copies = new WeakMap<CallRecord, CallRecord>();

/**
 * The history hides the secrets that a caller gave. This also hides those that came back, such as a token in
 * an answer or in a URL.
 */
export function withoutSecrets<Call extends CallRecord>(call: Call): Call {
  const copy = (copies.get(call) ?? mask(call)) as Call;
  if (call.state === 'done') copies.set(call, copy);
  return copy;
}

const holdsMask = (value: unknown): boolean => typeof value === 'string' && value.includes(MASK);

/** The arguments of a logged call without the hidden ones, and whether that is all of them. */
export function replayableArguments({ arguments: logged }: CallRecord): {
  input: Record<string, unknown>;
  isComplete: boolean;
} {
  const json = JSON.stringify(logged);
  if (!isObject(logged) || /^\{"omitted":"[^"]*"\}$/.test(json)) {
    return { input: {}, isComplete: false };
  }
  return {
    input: JSON.parse(json, (_, value: unknown) => (holdsMask(value) ? undefined : value)),
    isComplete: !holdsMask(json),
  };
}
