// What a call leaves in a form that stays on the page, and what the next call makes of it.
import type { FieldProblem } from '../../core/outcome.js';
import { labelOf } from '../../dom/labels.js';
import type { Control } from '../../dom/controls.js';
import type { Filler } from '../fill/filler.js';
import type { Wanted } from '../fill/problems.js';
import { isEmpty, type FieldState } from '../fill/state.js';
import { isRequired, type Field, type FormModel } from '../model/fields.js';
import { applyUndo, untouched, type Undo } from './undo.js';

export interface Leftovers {
  /**
   * `unsaved`: a search, or a fill that nobody sent, which the next call takes out.
   * `unfinished`: a refusal or a preview, which the next call goes on from.
   * `saved`: the site may have stored it.
   */
  kind: 'unsaved' | 'unfinished' | 'saved';
  undo: Undo;
  /** The form came with a record's text in it. */
  isEditForm: boolean;
}

const PREVIEW =
  /preview|vorschau|aperçu|prévisual|vista previa|anteprima|voorbeeld|pré-visual|предпросмотр|プレビュー|预览/i;
const UNCLEAR =
  'still holds what the last call sent, and it is unclear whether that is to be sent again. Give its value, or an empty one to clear it';

const byForm = new Map<string, Leftovers>();

export const leftoversOf = (id: string): Leftovers | undefined => byForm.get(id);

export function keepLeftovers(id: string, leftovers: Leftovers | undefined): void {
  if (leftovers?.undo.length) byForm.set(id, leftovers);
  else byForm.delete(id);
}

export const isPreview = (button: Control | undefined): boolean =>
  button !== undefined && PREVIEW.test(`${labelOf(button)} ${button.name} ${button.value}`);

const isText = ({ kind, type, widget }: Field): boolean =>
  kind === 'value' &&
  !/number|range|slider|select|color|hidden|date|segments|time/.test(widget?.kind ?? type);

/**
 * `before` is what the fields held before any call, and `drafts` are the keys of those that the person wrote
 * in.
 */
export const isEditForm = (
  { fields }: FormModel,
  before: Map<string, FieldState>,
  drafts: Set<string>,
): boolean =>
  fields.some(
    (field) =>
      !field.omitted && isText(field) && !drafts.has(field.key) && !isEmpty(before.get(field.key) ?? []),
  );

/**
 * Saved values that this call does not mention. An edit form keeps them. A form that began blank may be a
 * message, which must not go twice, or a new record, which must not be emptied. So may a form that came with
 * the sender's name but no message.
 */
export function unclearLeftovers(
  filler: Filler,
  leftovers: Leftovers | undefined,
  wanted: Wanted,
): FieldProblem[] {
  if (leftovers?.kind !== 'saved') return [];
  return untouched(filler, leftovers.undo).flatMap(([key, before, after]) => {
    const field = filler.field(key)!;
    const isMessage =
      isEmpty(before) && (field.type === 'textarea' || field.widget?.kind === 'editor' || isRequired(field));
    const isClear =
      wanted.has(key) || field.omitted || isEmpty(after) || (leftovers.isEditForm && !isMessage);
    return isClear ? [] : { name: key, message: UNCLEAR };
  });
}

/** Takes out what is not to go with this call. Gives what stays. */
export async function clearLeftovers(filler: Filler, leftovers: Leftovers | undefined): Promise<Undo> {
  if (leftovers?.kind !== 'unsaved') return untouched(filler, leftovers?.undo ?? []);
  await applyUndo(filler, leftovers.undo);
  return [];
}

/** Two calls' changes as one, from the state before the first. */
export function joinUndos(earlier: Undo, later: Undo): Undo {
  const joined = new Map(earlier.map((entry) => [entry[0], entry]));
  for (const [key, before, after] of later) joined.set(key, [key, joined.get(key)?.[1] ?? before, after]);
  return [...joined.values()];
}
