import { isObject } from '../../core/json.js';
import type { JsonSchema } from '../../core/tool.js';
import { shapeOf } from './schema-shape.js';

/** Past these, a value is typed as JSON. References can make a small schema stand for millions of fields. */
const MAX_NESTING = 4;
const MAX_FIELDS = 500;
const MAX_ITEMS = 100;

interface Common {
  id: string;
  key: string;
  schema: JsonSchema;
  required: boolean;
  nullable: boolean;
  isNull: boolean;
  /** Why what was typed cannot be read. */
  problem?: string;
}

export type TypedField = Common & { kind: 'text' | 'number' | 'json'; text: string };
export type ChoiceField = Common & { kind: 'choice'; choices: unknown[]; chosen: unknown };
export type ChoicesField = Common & { kind: 'choices'; choices: unknown[]; chosen: unknown[] };
export type ListField = Common & { kind: 'list'; members: Field[]; makeMember(): Field };
export type ObjectField = Common & { kind: 'object'; members: Field[] };

/** One control of the generated form, with what has been typed into it. */
export type Field = TypedField | ChoiceField | ChoicesField | ListField | ObjectField;

interface Place {
  root: JsonSchema;
  /** The `properties` of each object around this place, by which a recursive schema is known. */
  ancestors: unknown[];
  budget: { fields: number };
}

const topOf = (root: JsonSchema): Place => ({ root, ancestors: [], budget: { fields: MAX_FIELDS } });

const hasRoomFor = ({ properties }: JsonSchema, { ancestors, budget }: Place): boolean =>
  isObject(properties) &&
  ancestors.length <= MAX_NESTING &&
  !ancestors.includes(properties) &&
  budget.fields > 0;

let lastId = 0;

/**
 * A value that its control could not hold exactly gets a JSON field, so that none is lost between the form
 * and JSON.
 */
function makeField(given: unknown, value: unknown, place: Place, key = '', required = false): Field {
  const { root } = place;
  place.budget.fields--;
  const { schema, nullable, choices } = shapeOf(given, root);
  const common = {
    id: `field-${++lastId}`,
    key,
    schema,
    required,
    nullable,
    isNull: nullable && value === null,
  };
  const isBlank = value === undefined || common.isNull;

  if (choices) {
    const all = nullable && !choices.includes(null) ? [...choices, null] : choices;
    if (isBlank || all.includes(value)) {
      return { ...common, kind: 'choice', choices: all, chosen: value, nullable: false, isNull: false };
    }
  } else if (schema.type === 'string') {
    if (isBlank || (typeof value === 'string' && value)) {
      return { ...common, kind: 'text', text: isBlank ? '' : (value as string) };
    }
  } else if (schema.type === 'number' || schema.type === 'integer') {
    if (isBlank || typeof value === 'number') {
      return { ...common, kind: 'number', text: isBlank ? '' : String(value) };
    }
  } else if (schema.type === 'array' && isObject(schema.items) && !schema.prefixItems) {
    if (isBlank) return makeList(common, [], root);
    if (Array.isArray(value) && value.length && value.length <= MAX_ITEMS) {
      return makeList(common, value, root);
    }
  } else if (schema.type === 'object' && hasRoomFor(schema, place)) {
    if (isBlank || (isObject(value) && Object.keys(value).length)) {
      return { ...common, kind: 'object', members: makeFields(schema, isObject(value) ? value : {}, place) };
    }
  }
  return { ...common, kind: 'json', text: isBlank ? '' : JSON.stringify(value) };
}

function makeList(common: Common, values: unknown[], root: JsonSchema): Field {
  const { items } = common.schema;
  const { choices, schema } = shapeOf(items, root);
  const areDistinct = new Set(values).size === values.length;
  const areTicks =
    choices && schema.type !== 'boolean' && areDistinct && values.every((value) => choices.includes(value));
  if (areTicks) return { ...common, kind: 'choices', choices, chosen: [...values] };
  const makeMember = (value?: unknown): Field => makeField(items, value, topOf(root));
  return { ...common, kind: 'list', members: values.map((value) => makeMember(value)), makeMember };
}

/**
 * The fields of an object's schema, holding `values`. A key that the schema does not know gets a field too.
 */
export function makeFields(
  given: JsonSchema,
  values: Record<string, unknown>,
  place = topOf(given),
): Field[] {
  const { properties, required } = shapeOf(given, place.root).schema;
  const inside = { ...place, ancestors: [...place.ancestors, properties] };
  const schemas = new Map(Object.entries(properties ?? {}));
  const held = new Map(Object.entries(values));
  const requiredKeys = new Set(Array.isArray(required) ? required : []);
  return [...new Set([...schemas.keys(), ...held.keys()])].map((key) =>
    makeField(schemas.get(key), held.get(key), inside, key, requiredKeys.has(key)),
  );
}

function readTyped(field: TypedField): unknown {
  if (field.kind === 'text') return field.text || undefined;
  const text = field.text.trim();
  if (!text) return undefined;
  if (field.kind === 'number') {
    if (!Number.isFinite(Number(text))) throw new Error('Type a number, such as 12 or 0.5.');
    if (/^-?\d+$/.test(text) && String(Number(text)) !== String(BigInt(text))) {
      throw new Error('JSON cannot carry a number this long exactly.');
    }
    return Number(text);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('Type JSON, such as "text", 12, [1, 2] or {"key": true}.');
  }
}

/** Gives undefined for a field that is blank. */
function readField(field: Field, faulty: Field[]): unknown {
  field.problem = undefined;
  if (field.isNull) return null;
  if (field.kind === 'choice') return field.chosen;
  if (field.kind === 'choices') return field.chosen.length ? [...field.chosen] : undefined;
  if (field.kind === 'object') return readMembers(field.members, faulty, false);
  if (field.kind === 'list') {
    const items = field.members
      .map((member) => readField(member, faulty))
      .filter((item) => item !== undefined);
    return items.length ? items : undefined;
  }
  try {
    return readTyped(field);
  } catch (error) {
    field.problem = (error as Error).message;
    faulty.push(field);
  }
}

/** A required list or object is sent even when empty, unless what holds it is left out. */
function emptyValueOf(field: Field): unknown {
  if (!field.required) return undefined;
  if (field.kind === 'object') return readMembers(field.members, [], true);
  return field.kind === 'list' || field.kind === 'choices' ? [] : undefined;
}

function readMembers(
  fields: Field[],
  faulty: Field[],
  evenIfBlank: boolean,
): Record<string, unknown> | undefined {
  const values = fields.map((field) => readField(field, faulty));
  if (!evenIfBlank && values.every((value) => value === undefined)) return undefined;
  const entries = fields.map(
    (field, index) => [field.key, values[index] === undefined ? emptyValueOf(field) : values[index]] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * The arguments that the fields hold, without the blank ones. Each `faulty` field is left out, and has its
 * `problem` set.
 */
export function readFields(fields: Field[]): { input: Record<string, unknown>; faulty: Field[] } {
  const faulty: Field[] = [];
  return { input: readMembers(fields, faulty, true)!, faulty };
}
