import type { Control } from '../../dom/controls.js';
import { labelOf } from '../../dom/labels.js';
import { sameState, stateOf, type FieldState } from '../fill/state.js';
import { valueOf } from '../fill/values.js';
import type { Field } from '../model/field.js';

function inWords(field: Field, state: FieldState): string {
  if (field.secret) return 'a secret';
  const names = state.flat().map((file) => (file as File).name);
  return JSON.stringify(
    field.kind === 'file' ? (names.length === 1 ? names[0] : names) : (valueOf(field) ?? ''),
  );
}

/**
 * Takes the fields as the agent left them.
 * Returns the function that says, for the agent, what the person did otherwise.
 */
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
