import { Validator, type OutputUnit, type Schema, type SchemaDraft } from '@cfworker/json-schema';
import { isObject } from './json.js';
import type { FieldProblem } from './outcome.js';
import type { Checked, JsonSchema } from './tool.js';

const MAX_PROBLEMS = 20;
const validators = new WeakMap<JsonSchema, Validator>();

function draftOf({ $schema }: JsonSchema): SchemaDraft {
  return (/draft-0([47])/.exec(String($schema))?.[1] as SchemaDraft | undefined) ?? '2020-12';
}

function validatorFor(schema: JsonSchema): Validator {
  let validator = validators.get(schema);
  // The validator writes into the schema that it is given.
  if (!validator) validators.set(schema, (validator = new Validator(structuredClone(schema) as Schema, draftOf(schema), false)));
  return validator;
}

function toProblem({ instanceLocation, keyword, error }: OutputUnit, schema: JsonSchema): FieldProblem {
  const path = decodeURI(instanceLocation).split('/').slice(1);
  const missing = keyword === 'required' && /"(.*)"/.exec(error)?.[1];
  if (missing) {
    const expected = path.length ? undefined : schema.properties?.[missing];
    const accepted = expected?.enum ? `one of ${JSON.stringify(expected.enum)}` : expected?.type;
    return { name: [...path, missing].join('.'), message: accepted ? `is required (${String(accepted)})` : 'is required' };
  }
  const unknownKey = `is not accepted here${path.length === 1 ? `. Known keys: ${Object.keys(schema.properties ?? {}).join(', ')}` : ''}`;
  return { name: path.join('.') || 'arguments', message: keyword === 'false' ? unknownKey : error };
}

/** Some providers send null for an optional argument that they mean to leave out. */
function withoutUnacceptedNulls(value: unknown, errors: OutputUnit[]): unknown {
  if (!isObject(value)) return value;
  const refused = new Set(errors.map((unit) => decodeURI(unit.instanceLocation)));
  return Object.fromEntries(Object.entries(value).filter(([key, member]) => member !== null || !refused.has(`#/${key}`)));
}

export function validate<Value>(schema: JsonSchema, given: Value): Checked<Value> {
  const validator = validatorFor(schema);
  const first = validator.validate(given);
  if (first.valid) return { value: given };
  const value = withoutUnacceptedNulls(given, first.errors) as Value;
  const { valid, errors } = validator.validate(value);
  if (valid) return { value };
  // These only say that a member failed, and the member's own error follows.
  const causes = errors.filter(({ keyword }) => !/^(properties|additionalProperties|items|prefixItems|\$ref|allOf)$/.test(keyword));
  // A known key that fails is reported as an additional one too.
  const explained = new Set(causes.filter(({ keyword }) => keyword !== 'false').map((unit) => unit.instanceLocation));
  const distinct = causes.filter((unit) => unit.keyword !== 'false' || !explained.has(unit.instanceLocation));
  return { problems: (distinct.length ? distinct : errors).slice(0, MAX_PROBLEMS).map((unit) => toProblem(unit, schema)) };
}
