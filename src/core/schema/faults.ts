// Schemas for which an MCP client or a model's provider refuses every tool in the list, and not just the one.
import { isObject } from '../json.js';
import type { JsonSchema } from '../tool.js';
import { resolveReference } from './pointer.js';

const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
/** Anthropic refuses the first three at the top of an input schema, and OpenAI all five. */
export const REFUSED_AT_TOP = ['anyOf', 'oneOf', 'allOf', 'enum', 'not'];
/** The names of properties that Anthropic accepts. */
export const ACCEPTED_KEY = /^[\w.-]{1,64}$/;

export function isPattern(source: unknown): boolean {
  try {
    return typeof source === 'string' && Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

/** A schema and every schema inside it. */
function schemasIn(schema: unknown, found: JsonSchema[] = []): JsonSchema[] {
  if (!isObject(schema)) return found;
  found.push(schema);
  const named = [schema.properties, schema.$defs, schema.definitions].flatMap((members) =>
    Object.values(members ?? {}),
  );
  const { items, prefixItems, additionalProperties, anyOf, oneOf, allOf, not } = schema;
  for (const member of [named, items, prefixItems, additionalProperties, anyOf, oneOf, allOf, not].flat()) {
    schemasIn(member, found);
  }
  return found;
}

/** The first slip that keeps a client from compiling a schema, as `"keyword": value`. */
export function schemaFault(root: unknown): string | undefined {
  const rules = Object.entries<(value: unknown) => boolean>({
    type: (type) => [type].flat().every((name) => TYPES.includes(name)),
    required: Array.isArray,
    enum: (values) => Array.isArray(values) && values.length > 0,
    pattern: isPattern,
    $ref: (reference) => resolveReference(reference, root) !== undefined,
  });
  for (const schema of schemasIn(root)) {
    const [broken] = rules.find(([keyword, holds]) => keyword in schema && !holds(schema[keyword])) ?? [];
    if (broken) return `"${broken}": ${JSON.stringify(schema[broken])}`;
  }
  return undefined;
}

/** What a provider would refuse in a tool's input schema, such as `a top-level anyOf`. */
export function providerFault(root: JsonSchema): string | undefined {
  const keyword = REFUSED_AT_TOP.find((name) => name in root);
  if (keyword) return `a top-level ${keyword}`;
  const key = schemasIn(root)
    .flatMap(({ properties }) => Object.keys(properties ?? {}))
    .find((name) => !ACCEPTED_KEY.test(name));
  return key === undefined ? schemaFault(root) : `the key ${JSON.stringify(key)}`;
}
