import type { Control } from '../../dom/controls.js';
import { choicesOf, type Field } from '../model/fields.js';
import { labelOf } from '../../dom/labels.js';
import { sameState, stateOf, type FieldState } from '../fill/state.js';

function inWords(field: Field, state: FieldState): string {
  if (field.secret) return 'a secret';
  const isGroup = field.kind !== 'boolean' && field.type !== 'select';
  const ticked = isGroup ? choicesOf(field).filter(({ element }) => (element as Control).checked) : [];
  const values = ticked.length
    ? ticked.map(({ value }) => value)
    : state.flat().map((value) => (value instanceof File ? value.name : value));
  return JSON.stringify(values.length === 1 ? values[0] : values.filter(Boolean));
}

/** Takes the fields as the agent left them. Returns the function that says, for the agent, what the person did otherwise. */
export function editsSince(
  filled: Field[],
  chosenButton: Element | undefined,
): (fields: Field[], submitter: Element | null) => { key: string; words: string }[] {
  const before = new Map(filled.map((field) => [field.key, stateOf(field)]));
  return (fields, submitter) =>
    fields.flatMap((field) => {
      const { key } = field;
      if (field.kind === 'submitter') {
        const isOther = submitter && submitter !== chosenButton;
        return isOther ? { key, words: `pressed "${labelOf(submitter as Control)}"` } : [];
      }
      const state = stateOf(field);
      const isSame = field.omitted || sameState(state, before.get(key) ?? state);
      return isSame ? [] : { key, words: `set ${key} to ${inWords(field, state)}` };
    });
}
