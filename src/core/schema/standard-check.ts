import type { StandardSchemaV1 } from '@standard-schema/spec';
import { isObject } from '../json.js';
import type { FieldProblem } from '../outcome.js';
import type { LibrarySchema, Shape } from './schemas.js';
import type { Arguments, Checked } from '../tool.js';

type Result = StandardSchemaV1.Result<unknown>;
type OldZod = {
  safeParseAsync(value: unknown): Promise<{ data?: unknown; error?: StandardSchemaV1.FailureResult }>;
};

async function validate(schema: LibrarySchema, value: unknown): Promise<Result> {
  // Preferred where both exist: Zod's `~standard` runs an asynchronous refinement twice.
  if (!schema.safeParseAsync) return schema['~standard']!.validate!(value);
  const { data, error } = await (schema as OldZod).safeParseAsync(value);
  return error ?? { value: data };
}

/** As a Zod object does, leaves out the keys that the shape does not name. */
async function validateShape(shape: Shape, given: unknown): Promise<Result> {
  if (!isObject(given)) return { issues: [{ message: 'must be an object' }] };
  const entries: [string, unknown][] = [];
  const issues: StandardSchemaV1.Issue[] = [];
  for (const [key, member] of Object.entries(shape)) {
    const result = await validate(member, Object.hasOwn(given, key) ? given[key] : undefined);
    if (result.issues) {
      for (const { message, path = [] } of result.issues) issues.push({ message, path: [key, ...path] });
    } else if (result.value !== undefined) entries.push([key, result.value]);
  }
  return issues.length ? { issues } : { value: Object.fromEntries(entries) };
}

const toProblem = ({ message, path = [] }: StandardSchemaV1.Issue): FieldProblem => ({
  name: path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.'),
  message,
});

/** Checks a value with the author's own library, so that its defaults, transforms and refinements apply. */
export async function check(schema: LibrarySchema | Shape, value: unknown): Promise<Checked<Arguments>> {
  const isWhole = '~standard' in schema || typeof schema.safeParseAsync === 'function';
  const result = await (isWhole ? validate(schema, value) : validateShape(schema as Shape, value));
  return result.issues ? { problems: result.issues.map(toProblem) } : { value: result.value as Arguments };
}
