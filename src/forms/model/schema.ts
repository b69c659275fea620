import type { JsonSchema } from '../../core/tool.js';
import { constraintOf, type Control } from '../../dom/controls.js';
import { awaitsOptions, choicesOf, isList, isRequired, type Choice, type Field } from './field.js';
import { groupOf, hintOf, labelOf, plainLabelOf, tidy } from '../../dom/labels.js';

/** OpenAI refuses more. Such a field still takes any option's value or label. */
const MAX_ENUM = 1000;

export const WRITTEN_AS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
};
const FORMATS: Record<string, string> = { email: 'email', url: 'uri', date: 'date' };

const firstSeen = new WeakMap<Element, string>();

/** React mirrors what is typed into the `value` attribute, which must not change the schema. */
function defaultOf(control: Control): string {
  if (!firstSeen.has(control)) {
    firstSeen.set(control, String(control.defaultValue ?? control.getAttribute('value') ?? ''));
  }
  return firstSeen.get(control)!;
}

function defaultChoices(field: Field, choices: Choice[]): Choice[] {
  const control = field.controls[0]!;
  const marked = choices.filter(
    ({ element }) => element.hasAttribute('selected') || element.hasAttribute('checked'),
  );
  const first = (control as Element as HTMLSelectElement).options?.[0];
  return marked.length || control.multiple ? marked : choices.filter(({ element }) => element === first);
}

export function numberIn(control: Control, attribute: string): number | undefined {
  const number = parseFloat(constraintOf(control, attribute) ?? '');
  return Number.isNaN(number) ? undefined : number;
}

/** The keywords of an enum, and the note that gives its labels. */
export function enumSchema(choices: Pick<Choice, 'value' | 'label'>[], notes: string[]): JsonSchema {
  const labels = new Map(choices.filter(({ value }) => value).map(({ value, label }) => [value, label]));
  if (!labels.size) notes.push('Its options depend on earlier answers; give a label');
  else if (labels.size > MAX_ENUM) notes.push(`One of ${labels.size} options; give its label`);
  else {
    const explained = [...labels].filter(
      ([value, label]) => label && label.toLowerCase() !== value.toLowerCase(),
    );
    if (explained.length) notes.push(`Options: ${explained.map((pair) => pair.join('=')).join('; ')}`);
    return { type: 'string', enum: [...labels.keys()] };
  }
  return { type: 'string' };
}

function numberSchema(control: Control, type: string, notes: string[]): JsonSchema {
  const isRange = type === 'range';
  const minimum = numberIn(control, 'min') ?? (isRange ? 0 : undefined);
  const step = /any/i.test(constraintOf(control, 'step') ?? '')
    ? undefined
    : (numberIn(control, 'step') ?? 1);
  if (step && step !== 1) notes.push(`In steps of ${step}`);
  const whole = Number.isInteger(step) && Number.isInteger(minimum ?? Number(defaultOf(control)));
  return {
    type: whole ? 'integer' : 'number',
    minimum,
    maximum: numberIn(control, 'max') ?? (isRange ? 100 : undefined),
  };
}

export function textSchema(control: Control, type: string, notes: string[]): JsonSchema {
  const pattern = constraintOf(control, 'pattern');
  // Providers refuse lookaround, and Unicode properties need a flag that validators do not all set.
  const portable = pattern && !/\(\?<?[=!]|\\p/i.test(pattern);
  if (pattern && !portable) notes.push(`Must match ${pattern}`);
  if (WRITTEN_AS[type]) {
    const [min, max] = ['min', 'max'].map((bound) => constraintOf(control, bound));
    notes.push(`As ${WRITTEN_AS[type]}${min ? `, from ${min}` : ''}${max ? `, up to ${max}` : ''}`);
  }
  if (control.multiple) notes.push('Several may be separated by commas');
  return {
    type: 'string',
    format: control.multiple ? undefined : FORMATS[type],
    minLength: numberIn(control, 'minlength'),
    maxLength: numberIn(control, 'maxlength'),
    pattern: portable ? `^(?:${pattern})$` : undefined,
  };
}

export function fileSchema(control: Control, notes: string[]): JsonSchema {
  if (control.accept) notes.push(`Accepts ${control.accept}`);
  const text = { type: 'string' };
  return {
    type: 'object',
    properties: { name: text, type: text, base64: text },
    required: ['name', 'base64'],
  };
}

/**
 * What an author's parameter makes of a text or number field. Its `min` and `max` bound a string's length.
 */
export function valueTypeOf({ type, param }: Field): 'string' | 'number' | 'integer' {
  if (param?.type === 'integer' || param?.type === 'number') return param.type;
  return type === 'number' || type === 'range' ? 'number' : 'string';
}

function describe(field: Field): string[] {
  const control = field.controls[0]!;
  const own = field.param?.description ?? tidy(control.getAttribute('toolparamdescription'));
  if (own) return [own];
  if (field.kind === 'submitter') return ['The button to press'];
  const [group, groupHint] = groupOf(control);
  if (field.describe) return field.widget ? [field.widget.label, field.widget.hint] : [];
  // The labels of radios and of a group of boxes name their options.
  if (field.type === 'radio' || (field.type === 'checkbox' && field.kind === 'choices')) {
    return [group || plainLabelOf(control), groupHint];
  }
  const label =
    field.controls.map(labelOf).filter(Boolean).join(', ') ||
    (/[^\0-\x7f]/.test(field.name) ? field.name : '');
  return [
    group && label && group !== label ? `${group}: ${label}` : label || group,
    hintOf(control),
    groupHint,
  ];
}

/**
 * The schema of one field.
 * `twins` are the same field in each of a listing's forms, whose options are offered together.
 */
export function fieldSchema(field: Field, twins: Field[]): { schema: JsonSchema; required: boolean } {
  const { kind, type, controls, param } = field;
  const control = controls[0]!;
  const notes = describe(field);
  let preset: string | undefined = param?.default;
  let hasDefault = false;
  let one: JsonSchema;
  if (field.describe) {
    one = field.describe(notes);
    hasDefault = field.widget?.hasDefault ?? true;
  } else if (kind === 'boolean') {
    one = { type: 'boolean' };
    if (control.hasAttribute('checked')) preset ??= 'true';
  } else if (kind === 'file') {
    one = fileSchema(control, notes);
  } else if (kind !== 'value' || type === 'select') {
    const choices = awaitsOptions(control) ? [] : twins.flatMap((twin) => choicesOf(twin));
    const defaults = defaultChoices(field, choices);
    // A placeholder is no answer, unless it undoes a default.
    const undoesDefault = defaults.some(({ element }) => element.value) && !isRequired(field);
    one = enumSchema(
      choices.filter(({ element }) => element.value || type !== 'select' || undoesDefault),
      notes,
    );
    preset ??= defaults
      .filter(({ element }) => element.value)
      .map(({ value }) => value)
      .join(', ');
  } else if (type === 'number' || type === 'range') {
    one = numberSchema(control, type, notes);
    preset ??= defaultOf(control);
  } else {
    one = textSchema(control, type, notes);
    // A prefilled text may be personal, so only its presence counts.
    hasDefault = Boolean(defaultOf(control));
  }
  if (preset && !field.secret) notes.push(`Default: ${preset}`);
  if (field.dormant) notes.push('Applies only after certain other answers');
  if (param && kind === 'value' && !field.rows) Object.assign(one, param.constraintsAs(valueTypeOf(field)));

  const several =
    kind === 'choices' || isList(field) || (kind === 'file' && (control.multiple || controls.length > 1));
  const schema =
    several && !field.describe
      ? { type: 'array', items: one, maxItems: kind === 'value' ? controls.length : undefined }
      : one;
  schema.description =
    [...new Set(notes)]
      .filter(Boolean)
      .reduce((all, note) => (all ? `${all.replace(/([^.?!])$/, '$1.')} ${note}` : note), '') || undefined;
  const needsValue = kind === 'submitter' || (twins.every(isRequired) && !field.dormant);
  return {
    schema,
    required:
      Boolean(param?.required && param.default === undefined) || (needsValue && !preset && !hasDefault),
  };
}
