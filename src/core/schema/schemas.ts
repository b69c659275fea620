import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { mistake } from '../errors.js';
import { isObject } from '../json.js';
import { lazy } from '../lazy.js';
import type { Arguments, Checked, JsonSchema } from '../tool.js';

const loadCheck = lazy(() => import('./standard-check.js'));
const loadConverter = lazy(() => import('./zod-converter.js'));

/** A schema of Zod or another library. Zod before 3.24 has `safeParseAsync` but no `~standard`. */
export type LibrarySchema = {
  '~standard'?: Partial<StandardSchemaV1.Props & StandardJSONSchemaV1.Props>;
  safeParseAsync?: unknown;
};
export type Shape = Record<string, LibrarySchema>;
export type Direction = 'input' | 'output';

export interface ReadSchema {
  /** A stand-in if `convert` is set. */
  json: JsonSchema;
  /** The library's own check, with its defaults and refinements. Absent for JSON Schema. */
  check?: (value: unknown) => Promise<Checked<Arguments>>;
  /** Set when the schema cannot describe itself: loads Zod's converter. */
  convert?: () => Promise<JsonSchema>;
}

const isLibrarySchema = (value: unknown): value is LibrarySchema => {
  const schema = value as LibrarySchema | undefined;
  return Boolean(
    schema?.['~standard']?.validate ?? schema?.['~standard']?.jsonSchema ?? schema?.safeParseAsync,
  );
};

/** The schema's account of itself, if it can give one. */
function selfDescribed(schema: LibrarySchema, direction: Direction): JsonSchema | undefined {
  const json = schema['~standard']?.jsonSchema?.[direction]({
    target: 'draft-2020-12',
    libraryOptions: { unrepresentable: 'any' },
  });
  return json && { ...json, $schema: undefined };
}

/** Zod says whether a key may be left out. Of another library's schema, its check tells. */
function isOptional(member: LibrarySchema, direction: Direction): boolean {
  const { _zod, _def } = member as {
    _zod?: { optin?: string; optout?: string };
    _def?: { typeName?: string };
  };
  if (_zod) return Boolean(direction === 'input' ? _zod.optin : _zod.optout);
  if (_def) return /Optional|Default/.test(_def.typeName!);
  return !(member['~standard']?.validate?.(undefined) as Partial<StandardSchemaV1.FailureResult> | undefined)
    ?.issues;
}

const snapshot = (json: unknown): JsonSchema => JSON.parse(JSON.stringify(json));

/**
 * Reads JSON Schema, a Standard Schema such as a Zod object, or a shape:
 * an object whose values are such schemas.
 */
export function readSchema(given: unknown, direction: Direction): ReadSchema {
  const isWhole = isLibrarySchema(given);
  if (!isWhole && !isObject(given)) {
    throw mistake(
      'bad-schema',
      `its ${direction}Schema must be JSON Schema, a Zod shape or a Standard Schema`,
    );
  }
  const members = isWhole ? [given] : (Object.values(given) as LibrarySchema[]);
  if (![...members, ...Object.values((given as JsonSchema).properties ?? {})].some(isLibrarySchema)) {
    return { json: snapshot(given) };
  }
  if (!members.every(isLibrarySchema)) {
    throw mistake('bad-schema', `its ${direction}Schema mixes Zod with other values`);
  }

  const described = members.map((member) => selfDescribed(member, direction));
  const shape = given as Shape;
  const keys = Object.keys(shape);
  const json = isWhole
    ? snapshot(described[0] ?? {})
    : snapshot({
        type: 'object',
        properties: Object.fromEntries(keys.map((key, index) => [key, described[index] ?? {}])),
        required: keys.filter((key) => !isOptional(shape[key]!, direction)),
      });
  // A member's references point at its own root, so they break inside the object.
  const isComplete = described.every(
    (member) => member && (isWhole || !JSON.stringify(member).includes('"$ref"')),
  );
  const canCheck = members.every((member) => member['~standard']?.validate ?? member.safeParseAsync);
  const canConvert = members.every((member) => member.safeParseAsync);
  return {
    json,
    check: canCheck ? async (value) => (await loadCheck()).check(given, value) : undefined,
    convert:
      canConvert && !isComplete
        ? async () => snapshot((await loadConverter()).convert(given, direction))
        : undefined,
  };
}
