import { constraintOf, type Control } from '../../dom/controls.js';
import type { Field } from '../model/fields.js';
import { numberIn, valueTypeOf, WRITTEN_AS } from '../model/schema.js';

const NOUNS: Record<string, string> = {
  email: 'an email address',
  url: 'a full URL',
  number: 'a number',
  range: 'a number',
};

/** A parameter can make a text field take numbers only. */
const inputTypeOf = (field: Field): string =>
  valueTypeOf(field) === 'string' || field.type === 'range' ? field.type : 'number';

function boundOf(field: Field, control: Control, name: 'min' | 'max' | 'step' | 'pattern'): string | null {
  const { param } = field;
  if (name === 'step') {
    return (
      constraintOf(control, name) ?? (param?.type === 'number' && field.type !== 'number' ? 'any' : null)
    );
  }
  const override = name === 'pattern' || valueTypeOf(field) !== 'string' ? param?.[name] : undefined;
  return override === undefined ? constraintOf(control, name) : String(override);
}

function lengthBoundOf(field: Field, control: Control, name: 'min' | 'max'): number | undefined {
  if (field.type === 'number') return undefined;
  return (
    (valueTypeOf(field) === 'string' ? field.param?.[name] : undefined) ?? numberIn(control, `${name}length`)
  );
}

/** What a text, number or date control takes, in words. */
export function describeText(field: Field, control = field.controls[0]!): string {
  const type = inputTypeOf(field);
  const phrase = (words: string, value: unknown): string =>
    value === null || value === undefined ? '' : `, ${words.replace('#', String(value))}`;
  const pattern = boundOf(field, control, 'pattern');
  const step = boundOf(field, control, 'step') ?? (type === 'number' ? 1 : null);
  return [
    NOUNS[type] ?? (WRITTEN_AS[type] ? `a ${type} written as ${WRITTEN_AS[type]}` : 'text'),
    phrase('at least #', boundOf(field, control, 'min')),
    phrase('at most #', boundOf(field, control, 'max')),
    phrase('in steps of #', step === 'any' ? null : step),
    phrase('at least # characters', lengthBoundOf(field, control, 'min')),
    phrase('at most # characters', lengthBoundOf(field, control, 'max')),
    pattern ? `, matching ${pattern}${control.title ? ` (${control.title})` : ''}` : '',
  ].join('');
}

/** A spare input lets the browser judge a value before the page sees it. */
function browserAccepts(field: Field, control: Control, text: string): boolean {
  const probe = document.createElement('input');
  probe.type = inputTypeOf(field).replace(/hidden|textarea/, 'text');
  probe.multiple = Boolean(control.multiple);
  probe.defaultValue = control.getAttribute('value') ?? '';
  for (const name of ['min', 'max', 'step', 'pattern'] as const) {
    const bound = boundOf(field, control, name);
    if (bound !== null) probe.setAttribute(name, bound);
  }
  probe.value = text;
  // These two replace a bad value instead of refusing it.
  if (field.type === 'range') return Number(probe.value) === Number(text);
  if (field.type === 'color') return probe.value === text.toLowerCase();
  return probe.validity.valid && (probe.value !== '' || text.trim() === '');
}

const decimal = (number: number): string =>
  /e/.test(String(number))
    ? number.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 })
    : String(number);

/** The text to type for `given`, or a message. */
export function textFor(
  field: Field,
  control: Control,
  given: unknown,
): { text: string } | { message: string } {
  const refusal = { message: `must be ${describeText(field, control)}` };
  if (typeof given === 'number' && Math.abs(given) > Number.MAX_SAFE_INTEGER) {
    return { message: 'has too many digits for a JSON number. Give it as a string' };
  }
  if (typeof given !== 'string' && typeof given !== 'number') return refusal;
  const isMultiline = field.type === 'textarea' || field.type === 'hidden';
  let text = typeof given === 'number' ? decimal(given) : given.replace(/\r\n?/g, '\n');
  if (field.type in NOUNS || field.type in WRITTEN_AS) text = text.trim();
  if (!isMultiline && text.includes('\n')) return { message: 'must be a single line' };

  const options = field.param?.options;
  if (options && !options.includes(text)) {
    return { message: `must be one of ${options.map((option) => JSON.stringify(option)).join(', ')}` };
  }
  // Browsers hold only a person's own typing to the length limits.
  if (
    text.length > (lengthBoundOf(field, control, 'max') ?? Infinity) ||
    (text && text.length < (lengthBoundOf(field, control, 'min') ?? 0))
  ) {
    return refusal;
  }
  return browserAccepts(field, control, text) ? { text } : refusal;
}
