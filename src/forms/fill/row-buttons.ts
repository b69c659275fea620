// Adds and removes rows by the form's own buttons.
import type { FieldProblem } from '../../core/outcome.js';
import { parentElementOf } from '../../dom/tree.js';
import type { Field, Rows } from '../model/field.js';
import { all, namesOf, PRESSABLE, wordsOf } from '../widgets/looks.js';
import { entriesFor, type Wanted } from './rows.js';
import type { FieldState } from './state.js';
import type { FormHandle } from './steps.js';

interface RowsHandle extends FormHandle {
  field(key: string): Field | undefined;
  write(field: Field, state: FieldState): Promise<unknown>;
}

const rowsOf = (handle: RowsHandle, key: string): Rows | undefined => handle.field(key)?.rows;

/**
 * Presses each list's button until it has a row for every entry.
 * A page may hide the button at its limit, and the list with it.
 */
export async function addRows(handle: RowsHandle, wanted: Wanted): Promise<FieldProblem[]> {
  const problems: FieldProblem[] = [];
  for (const field of handle.model.fields.filter(({ rows, omitted }) => rows && !omitted)) {
    const needed = (entriesFor(field, wanted).at(-1)?.row ?? -1) + 1;
    const count = (): number => rowsOf(handle, field.key)?.members.length ?? 0;
    for (let had = count(); had < needed; had = count()) {
      const { addButton } = rowsOf(handle, field.key)!;
      if (addButton.checkVisibility()) await handle.press(addButton);
      if (await handle.until(() => count() > had)) continue;
      problems.push({
        name: field.key,
        message: `takes at most ${had} rows: "${wordsOf(addButton)}" added no more`,
      });
      break;
    }
  }
  return problems;
}

function removeButtonOf({ members, addButton }: Rows): HTMLElement | undefined {
  const [last, other] = [members.at(-1)![0]!.controls[0]!, members.at(-2)?.[0]!.controls[0] ?? addButton];
  let row: Element = last;
  while (!parentElementOf(row)!.contains(other)) row = parentElementOf(row)!;
  return all(row, PRESSABLE).findLast(
    (button) =>
      /remove|delete|^[×✕x−-]$/i.test(wordsOf(button) || namesOf(button)) &&
      !button.matches('a[href]:not([href^="#"],[href^=javascript])') &&
      (button as HTMLButtonElement).type !== 'submit',
  );
}

/**
 * Puts an earlier state back. A row that was added since is removed, or emptied if it has no button for that.
 */
export async function restoreRows(handle: RowsHandle, key: string, state: FieldState): Promise<void> {
  for (let rows = rowsOf(handle, key); rows && rows.members.length > state.length;) {
    const [button, had] = [removeButtonOf(rows), rows.members.length];
    if (!button) break;
    await handle.press(button);
    rows = rowsOf(handle, key);
    if (rows?.members.length === had) break;
  }
  for (const [index, row] of rowsOf(handle, key)?.members.entries() ?? []) {
    const states: FieldState[] | undefined = JSON.parse((state[index] as string) || 'null');
    for (const [place, member] of row.entries()) {
      const blank = member.kind === 'boolean' ? false : member.kind === 'value' ? '' : [''];
      const earlier = states?.[place] ?? (member.kind === 'file' || member.type === 'radio' ? [] : [blank]);
      if (earlier.length) await handle.write(member, earlier);
    }
  }
}
