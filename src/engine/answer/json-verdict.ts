import { isObject } from '../../core/json.js';
import { soundsDone, soundsLikeFailure } from './sentence-words.js';

/**
 * What a JSON answer says of its own request.
 * `doubt` is a word that may also describe the item that was changed.
 */
export type JsonVerdict = 'refusal' | 'doubt' | 'fine';

const SUCCESS_KEY = /^(success|succeeded|ok|is_?success)$/i;
const ERROR_KEY =
  /^((user|field|validation|has|is)_?)?err(ors?)?(_?(message|msg|code|no))?$|^(fault|exception|violations)$/i;
const DONE_KEY = /^(is_?)?(valid|saved|stored|sent|accepted|done)$/i;
const STATE_KEY = /^(status|type|result|state|outcome|code|status_?code)$/i;
const REFUSING_STATE =
  /(^|[\W_])(errors?|fail(ed|ure)?|invalid|spam|forbidden|unauthori[sz]ed|ko|nok)($|[\W_])|[a-z]Error$/i;
const DOUBTFUL_STATE = /reject|denied|declin|abort|missing|warn|expired/i;
/** A whole answer of one value. WordPress's AJAX refuses with 0 or -1. */
const BARE_NO = /^(false|0|-\d+|error|fail(ed)?)$/i;
const MAX_DEPTH = 3;

const hasContent = (value: unknown): boolean =>
  typeof value === 'object' && value
    ? Object.values(value).some(hasContent)
    : !/^(|0|false|null|undefined|none|ok|success)$/i.test(String(value));

/** An envelope such as `{code, msg}`. Sites disagree on whether 1, and a `status` of 0, mean success. */
function verdictOfEnvelope(json: Record<string, unknown>): JsonVerdict {
  const words = json.msg ?? json.message ?? json.info ?? json.detail ?? json.reason;
  if (typeof words !== 'string' || 'id' in json) return 'fine';
  const { code, status, result } = json;
  if (typeof code === 'number' && code >= 400 && code < 600) return 'refusal';
  const isUnclear =
    status === 0 || result === 0 || (typeof code === 'number' && !/^(0|20\d+)$/.test(`${code}`));
  if (isUnclear) return /^ok$|\bsuccess|(?<![不未])成功/i.test(words) || soundsDone(words) ? 'fine' : 'doubt';
  return Object.keys(json).length === 1 && soundsLikeFailure(words) ? 'doubt' : 'fine';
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
  if (REFUSING_STATE.test(value)) return isRecord ? 'doubt' : 'refusal';
  return DOUBTFUL_STATE.test(value) ? 'doubt' : 'fine';
}

const worstOf = (verdicts: JsonVerdict[]): JsonVerdict =>
  (['refusal', 'doubt'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'fine';

const ownVerdict = (json: Record<string, unknown>): JsonVerdict =>
  worstOf([
    verdictOfEnvelope(json),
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
  if (typeof json !== 'object') return BARE_NO.test(String(json)) ? 'doubt' : 'fine';
  return worstOf(deepVerdicts(json, 0));
}
