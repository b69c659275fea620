import { isObject } from '../../core/json.js';

/** What a JSON answer says of its own request. `doubt` is a word that may also describe the item that was changed. */
export type JsonVerdict = 'refusal' | 'doubt' | 'fine';

const STATE_KEY = /^(status|type|result|state|outcome|code|status_?code)$/i;
const REFUSING_STATE =
  /(^|[\W_])(errors?|fail(ed|ure)?|invalid|spam|forbidden|unauthori[sz]ed|ko|nok)($|[\W_])|[a-z]Error$/i;
const DOUBTFUL_STATE = /reject|denied|declin|abort|missing|warn|expired/i;
const MAX_DEPTH = 3;

const hasContent = (value: unknown): boolean =>
  typeof value === 'object' && value
    ? Object.values(value).some(hasContent)
    : !/^(|0|false|null|undefined|none)$/i.test(String(value));

function ownVerdict(json: Record<string, unknown>): JsonVerdict {
  let verdict: JsonVerdict = 'fine';
  for (const [key, value] of Object.entries(json)) {
    if (/^(success|succeeded|ok|is_?success|status|result)$/i.test(key) && String(value) === 'false') {
      return 'refusal';
    }
    if (/^(success|ok)$/i.test(key) && value === 0) return 'refusal';
    if (
      /^((user|field|validation|has|is)_?)?errors?(_?(message|msg|code))?$/i.test(key) &&
      hasContent(value)
    ) {
      return 'refusal';
    }
    if (!STATE_KEY.test(key)) continue;
    if (typeof value === 'number' && /status/i.test(key) && value >= 400 && value < 600) return 'refusal';
    // A sentence is the site's message, which may quote anything.
    if (typeof value !== 'string' || value.length > 40) continue;
    if (REFUSING_STATE.test(value)) return 'refusal';
    if (DOUBTFUL_STATE.test(value)) verdict = 'doubt';
  }
  return verdict;
}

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
  const verdicts = deepVerdicts(json, 0);
  return (['refusal', 'doubt'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'fine';
}
