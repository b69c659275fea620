import { isObject } from '../../core/json.js';
import { resolveReference } from '../../core/schema/pointer.js';
import type { JsonSchema } from '../../core/tool.js';

const MAX_HOPS = 16;

/** A schema node in its plainest form. */
export interface Shape {
  schema: JsonSchema;
  nullable: boolean;
  /** Every accepted value, if they can be listed. */
  choices?: unknown[];
}

/** Sees through `$ref`, a lone `allOf`, and the several ways to say "or null" and "one of these values". */
export function shapeOf(given: unknown, root: JsonSchema, hops = 0): Shape {
  if (!isObject(given) || hops > MAX_HOPS) return { schema: {}, nullable: false };
  const { $ref, allOf, anyOf, oneOf, ...own } = given as JsonSchema;
  const standingFor = (inner: unknown, nullable = false): Shape => {
    const shape = shapeOf(inner, root, hops + 1);
    return { ...shape, schema: { ...shape.schema, ...own }, nullable: nullable || shape.nullable };
  };

  if (typeof $ref === 'string') return standingFor(resolveReference($ref, root));
  if (Array.isArray(allOf) && allOf.length === 1 && !own.properties) return standingFor(allOf[0]);

  const alternatives = anyOf ?? oneOf;
  if (Array.isArray(alternatives) && !own.properties) {
    const others = alternatives.filter(isObject).filter((other) => other.type !== 'null');
    const nullable = others.length < alternatives.length;
    if (others.length === 1) return standingFor(others[0], nullable);
    const lists = others.map((other) => ('const' in other ? [other.const] : other.enum));
    return { schema: own, nullable, choices: lists.every(Array.isArray) ? lists.flat() : undefined };
  }

  const types = [own.type].flat();
  const [type, ...more] = types.filter((name) => name !== 'null');
  const schema = { ...own, type: more.length ? undefined : (type ?? (own.properties && 'object')) };
  const choices =
    'const' in own
      ? [own.const]
      : Array.isArray(own.enum)
        ? own.enum
        : schema.type === 'boolean'
          ? [true, false]
          : undefined;
  return { schema, nullable: types.includes('null') || own.nullable === true, choices };
}
