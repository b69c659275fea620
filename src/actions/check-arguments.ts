import { checkAgainst } from '../core/call/checks.js';
import type { Arguments, Checked, JsonSchema } from '../core/tool.js';
import type { Action } from './spec.js';

/** Whether the author's schema has its own say about keys that it does not list. */
const leavesKeysOpen = (schema: JsonSchema): boolean =>
  [
    'additionalProperties',
    'patternProperties',
    'unevaluatedProperties',
    'allOf',
    'anyOf',
    'oneOf',
    'if',
    '$ref',
  ].some((keyword) => keyword in schema);

/**
 * Takes a parameter by its name as well as by its key, a number for an id, and null for "not given".
 * Then adds the defaults.
 */
function normalise({ inputSchema, names, params, libraryCheck }: Action, given: Arguments): Arguments {
  const keys = new Map([...names].map(([key, name]) => [name, key]));
  const properties = new Map(Object.entries(inputSchema.properties!));
  const input = new Map(Object.entries(given).map(([name, value]) => [keys.get(name) ?? name, value]));
  const typed = new Set(params.filter(({ type }) => type).map(({ name }) => name));
  for (const [key, { type, default: fallback }] of properties) {
    const value = input.get(key);
    const isDeclared = names.has(key);
    if (value === null && isDeclared) input.delete(key);
    if (
      type === 'string' &&
      isDeclared &&
      !typed.has(names.get(key)!) &&
      typeof value === 'number' &&
      Math.abs(value) <= Number.MAX_SAFE_INTEGER
    ) {
      input.set(key, String(value));
    }
    if (!input.has(key) && fallback !== undefined && (isDeclared || !libraryCheck)) {
      input.set(key, structuredClone(fallback));
    }
  }
  return Object.fromEntries(input);
}

/**
 * Checks arguments against the tool's schema.
 * What reaches a server must be something that the author declared.
 */
export async function checkArguments(action: Action, given: Arguments): Promise<Checked<Arguments>> {
  const { inputSchema, libraryCheck, endpoint, names } = action;
  const input = normalise(action, given);
  const isClosed = endpoint && !libraryCheck && !leavesKeysOpen(inputSchema);
  const fromLibrary = await libraryCheck?.(input);
  if (fromLibrary && 'problems' in fromLibrary) return fromLibrary;
  // The library knows nothing of placeholders and `<webmcp-param>`.
  const schema = fromLibrary
    ? declaredPart(action)
    : isClosed
      ? { ...inputSchema, additionalProperties: false }
      : inputSchema;
  const isTrivial =
    !Object.keys(input).length &&
    !schema.required?.length &&
    !leavesKeysOpen(schema) &&
    !schema.minProperties;
  const checked =
    isTrivial || (fromLibrary && !names.size) ? { value: input } : await checkAgainst(schema, input);
  if (!fromLibrary || 'problems' in checked) return checked;
  return {
    value: {
      ...Object.fromEntries(Object.entries(checked.value).filter(([key]) => names.has(key))),
      ...fromLibrary.value,
    },
  };
}

function declaredPart({ inputSchema: { properties, required }, names }: Action): JsonSchema {
  return {
    properties: Object.fromEntries([...names.keys()].map((key) => [key, properties![key]!])),
    required: required?.filter((key) => names.has(key)) ?? [],
  };
}
