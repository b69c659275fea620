import { choicesOf, isList, type Field } from '../model/field.js';
import { valueTypeOf } from '../model/schema.js';
import { stateOf } from './state.js';

function chosenValues(field: Field): string[] {
  const state = stateOf(field);
  if (field.type !== 'select') {
    const ticked = new Set<Element>(field.controls.filter((_, index) => state[index]));
    return choicesOf(field).flatMap(({ element, value }) => (ticked.has(element) ? value : []));
  }
  const selected = new Set(state.flat());
  return choicesOf(field).flatMap(({ element, value }) =>
    element.value && selected.has(String(element.value)) ? value : [],
  );
}

/** A number that JSON would round stays text. */
function asArgument(field: Field, text: string): string | number {
  const isExact = text !== '' && text.replace(/\D/g, '').length <= 15 && Number.isFinite(Number(text));
  return valueTypeOf(field) !== 'string' && isExact ? Number(text) : text;
}

const rowValue = (row: Field[]): unknown =>
  row[0]!.column
    ? Object.fromEntries(row.map((member) => [member.column, valueOf(member)]))
    : valueOf(row[0]!);

/**
 * A field's current value as an agent would pass it.
 * Secrets, files, buttons and a choice not yet made have none.
 */
export function valueOf(field: Field): unknown {
  const { kind } = field;
  if (field.secret || kind === 'file' || kind === 'submitter') return undefined;
  if (field.rows) return field.rows.members.map(rowValue);
  if (field.widget) {
    const held = field.widget.read();
    return kind === 'choice' ? (held as string[])[0] : field.widget.kind === 'slider' ? Number(held) : held;
  }
  if (kind === 'boolean') return stateOf(field)[0];
  if (kind === 'choices') return chosenValues(field);
  if (kind === 'choice') return chosenValues(field)[0];
  const values = stateOf(field).map((state) => asArgument(field, String(state)));
  return isList(field) ? values : values[0];
}
