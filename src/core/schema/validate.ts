import { Validator, type OutputUnit, type Schema, type SchemaDraft } from '@cfworker/json-schema';
import type { FieldProblem } from '../outcome.js';
import type { Checked, JsonSchema } from '../tool.js';
import { stepsOf } from './pointer.js';
import { REPEAT_LOCATION, withQuickUniqueness } from './unique-items.js';

const validators = new WeakMap<JsonSchema, Validator>();

function draftOf({ $schema }: JsonSchema): SchemaDraft {
  return (/draft-0([47])/.exec(String($schema))?.[1] as SchemaDraft | undefined) ?? '2020-12';
}

/** The validator writes into the schema that it is given. */
const makeValidator = (schema: JsonSchema, stopAtFirst: boolean): Validator =>
  new Validator(structuredClone(schema) as Schema, draftOf(schema), stopAtFirst);

function errorsOf(schema: JsonSchema, value: unknown): OutputUnit[] {
  if (!validators.has(schema)) validators.set(schema, makeValidator(schema, false));
  try {
    return validators.get(schema)!.validate(value).errors;
  } catch {
    // Collecting a hundred thousand errors overflows its stack. A fault of the schema itself throws again.
    return makeValidator(schema, true).validate(value).errors;
  }
}

function toProblem(
  { instanceLocation, keywordLocation, keyword, error }: OutputUnit,
  schema: JsonSchema,
): FieldProblem {
  const path = stepsOf(decodeURI(instanceLocation));
  if (keywordLocation.endsWith(REPEAT_LOCATION)) {
    return { name: path.join('.'), message: 'must not hold the same item twice' };
  }
  const missing = keyword === 'required' && /"(.*)"/.exec(error)?.[1];
  if (missing) {
    const expected = path.length ? undefined : schema.properties?.[missing];
    const accepted = expected?.enum ? `one of ${JSON.stringify(expected.enum)}` : expected?.type;
    return {
      name: [...path, missing].join('.'),
      message: accepted ? `is required (${String(accepted)})` : 'is required',
    };
  }
  const unknownKey = `is not accepted here${path.length === 1 ? `. Known keys: ${Object.keys(schema.properties ?? {}).join(', ')}` : ''}`;
  return { name: path.join('.'), message: keyword === 'false' ? unknownKey : error };
}

/** The validator looks for a key with `in`, so it would find "constructor" or "valueOf" in every object. */
function withoutPrototypes(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutPrototypes);
  const copy: Record<string, unknown> = Object.create(null);
  for (const [key, member] of Object.entries(value)) copy[key] = withoutPrototypes(member);
  return copy;
}

export function validate<Value>(schema: JsonSchema, value: Value): Checked<Value> {
  const errors = errorsOf(withQuickUniqueness(schema, value), withoutPrototypes(value));
  if (!errors.length) return { value };
  // These only say that a member failed, and the member's own error follows.
  const causes = errors.filter(
    ({ keyword }) => !/^(properties|additionalProperties|items|prefixItems|\$ref|allOf|if)$/.test(keyword),
  );
  // A known key that fails is reported as an additional one too.
  const explained = new Set(
    causes.filter(({ keyword }) => keyword !== 'false').map((unit) => unit.instanceLocation),
  );
  const distinct = causes.filter((unit) => unit.keyword !== 'false' || !explained.has(unit.instanceLocation));
  return { problems: (distinct.length ? distinct : errors).map((unit) => toProblem(unit, schema)) };
}
