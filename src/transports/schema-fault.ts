import { isObject } from '../core/json.js';
import type { JsonSchema } from '../core/tool.js';

const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

function compiles(pattern: unknown): boolean {
  try {
    return typeof pattern === 'string' && Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

function resolves(reference: unknown, root: JsonSchema): boolean {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return false;
  const steps = reference
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return steps.reduce<unknown>((node, step) => Object(node)[step], root) !== undefined;
}

/** The first slip in a schema that keeps a client from compiling it, as `"keyword": value`. */
export function schemaFault(schema: unknown, root = schema as JsonSchema): string | undefined {
  if (!isObject(schema)) return undefined;
  const rules: Record<string, (value: unknown) => boolean> = {
    type: (type) => [type].flat().every((name) => TYPES.includes(name)),
    required: Array.isArray,
    enum: (values) => Array.isArray(values) && values.length > 0,
    pattern: compiles,
    $ref: (reference) => resolves(reference, root),
  };
  const broken = Object.keys(rules).find(
    (keyword) => schema[keyword] !== undefined && !rules[keyword]!(schema[keyword]),
  );
  if (broken) return `"${broken}": ${JSON.stringify(schema[broken])}`;
  const {
    properties,
    $defs,
    definitions,
    items,
    prefixItems,
    additionalProperties,
    anyOf,
    oneOf,
    allOf,
    not,
  } = schema;
  const named = [properties, $defs, definitions].flatMap((members) => Object.values(members ?? {}));
  return [named, items, prefixItems, additionalProperties, anyOf, oneOf, allOf, not]
    .flat()
    .map((member) => schemaFault(member, root))
    .find(Boolean);
}
