import { isObject } from '../../core/json.js';
import { soundsLikeFailure } from './markup-words.js';

/** What a JSON answer says of its own request. `doubt` is a word that may also describe the item that was changed. */
export type JsonVerdict = 'refusal' | 'doubt' | 'fine';

const SUCCESS_KEY = /^(success|succeeded|ok|is_?success)$/i;
const ERROR_KEY = /^((user|field|validation|has|is)_?)?err(ors?)?(_?(message|msg|code|no))?$/i;
const DONE_KEY = /^(is_?)?(valid|saved|stored|sent|accepted|done)$/i;
const STATE_KEY = /^(status|type|result|state|outcome|code|status_?code)$/i;
const REFUSING_STATE =
  /(^|[\W_])(errors?|fail(ed|ure)?|invalid|spam|forbidden|unauthori[sz]ed|ko|nok)($|[\W_])|[a-z]Error$/i;
const DOUBTFUL_STATE = /reject|denied|declin|abort|missing|warn|expired/i;
const MAX_DEPTH = 3;

const hasContent = (value: unknown): boolean =>
  typeof value === 'object' && value
    ? Object.values(value).some(hasContent)
    : !/^(|0|false|null|undefined|none|ok|success)$/i.test(String(value));

/** `{code, msg}` is an envelope whose code is 0, 1 or as in HTTP for a success. A record's own `code` means nothing. */
function verdictOfCode(json: Record<string, unknown>): JsonVerdict {
  const { code } = json;
  if (typeof code !== 'number' || !('msg' in json || 'message' in json) || 'id' in json) return 'fine';
  if (code >= 400 && code < 600) return 'refusal';
  return /^([01]|20\d+)$/.test(String(code)) ? 'fine' : 'doubt';
}

function verdictOfMember(key: string, value: unknown, isRecord: boolean): JsonVerdict {
  const isFalse = String(value) === 'false';
  if (SUCCESS_KEY.test(key) && (isFalse || String(value) === '0')) return 'refusal';
  if (ERROR_KEY.test(key)) return hasContent(value) ? 'refusal' : 'fine';
  if (isFalse && DONE_KEY.test(key) && !isRecord) return 'doubt';
  if (!STATE_KEY.test(key)) return 'fine';
  if (isFalse && /^(status|result)$/i.test(key)) return 'refusal';
  if (typeof value === 'number' && /status/i.test(key) && value >= 400 && value < 600) return 'refusal';
  // A sentence is the site's message, which may quote anything.
  if (typeof value !== 'string' || value.length > 40) return 'fine';
  return REFUSING_STATE.test(value) ? 'refusal' : DOUBTFUL_STATE.test(value) ? 'doubt' : 'fine';
}

/** An answer that is only a message says in its words how it went. */
function verdictOfMessage(json: Record<string, unknown>): JsonVerdict {
  const entries = Object.entries(json);
  const isOnlyWords = entries.length === 1 && /^(message|msg|detail|reason)$/i.test(entries[0]![0]);
  return isOnlyWords && soundsLikeFailure(String(entries[0]![1])) ? 'doubt' : 'fine';
}

const worstOf = (verdicts: JsonVerdict[]): JsonVerdict =>
  (['refusal', 'doubt'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'fine';

const ownVerdict = (json: Record<string, unknown>): JsonVerdict =>
  worstOf([
    verdictOfCode(json),
    verdictOfMessage(json),
    ...Object.entries(json).map(([key, value]) => verdictOfMember(key, value, 'id' in json)),
  ]);

function deepVerdicts(json: unknown, depth: number): JsonVerdict[] {
  // A batch answers with a list. Further down, a list holds records, whose states are their own.
  if (Array.isArray(json) && !depth) return json.slice(0, 100).flatMap((member) => deepVerdicts(member, 1));
  if (!isObject(json) || depth > MAX_DEPTH) return [];
  return [ownVerdict(json), ...Object.values(json).flatMap((member) => deepVerdicts(member, depth + 1))];
}

/** WordPress, GraphQL and many others refuse with HTTP 200, and say so in the body. */
export function jsonVerdictOf(json: unknown, isLookup: boolean): JsonVerdict {
  if (isLookup) {
    // What is looked up may be a failed job or a declined order, so only the envelope counts.
    const { success, ok, error, errors, status } = isObject(json) ? json : ({} as Record<string, unknown>);
    const isEnvelope = isObject(json) && !('id' in json);
    return isEnvelope
      ? ownVerdict({ success, ok, error, errors, status: status === 'error' ? status : '' })
      : 'fine';
  }
  return worstOf(deepVerdicts(json, 0));
}
