// An argument for a list of rows stands for one argument for each field of each row.
import { isObject } from '../../core/json.js';
import type { Field, FormModel } from '../model/field.js';

/** More rows than this would keep the page busy for minutes. */
const MAX_ROWS = 200;

/** The arguments to fill in, by field key. */
export type Wanted = Map<string, unknown>;

interface RowEntry {
  key: string;
  row: number;
  column: Field;
  given: unknown;
}

export function rowEntries(
  { key, rows }: Field,
  given: unknown,
): { entries: RowEntry[] } | { message: string } {
  const { columns } = rows!;
  const names = columns.map(({ column }) => column);
  const list: unknown[] = [given].flat();
  if (list.length > MAX_ROWS) return { message: `takes at most ${MAX_ROWS} rows` };
  const entries: RowEntry[] = [];
  for (const [row, entry] of list.entries()) {
    if (entry === null) continue;
    const cells =
      names[0] === ''
        ? { '': entry }
        : isObject(entry)
          ? entry
          : names.length === 1
            ? { [names[0]!]: entry }
            : undefined;
    if (!cells || Object.keys(cells).some((name) => !names.includes(name))) {
      return { message: `must be a list of objects whose keys are among: ${names.join(', ')}` };
    }
    for (const [name, value] of Object.entries(cells)) {
      if (value !== null) {
        entries.push({
          key: `${key}[${row}]${name && `.${name}`}`,
          row,
          column: columns[names.indexOf(name)]!,
          given: value,
        });
      }
    }
  }
  return { entries };
}

export function entriesFor(field: Field, wanted: Wanted): RowEntry[] {
  const found = field.rows && wanted.has(field.key) ? rowEntries(field, wanted.get(field.key)) : undefined;
  return found && 'entries' in found ? found.entries : [];
}

/** `wanted` with the arguments of the fields of its rows in place of each list. */
export function byMember({ fields }: FormModel, wanted: Wanted): Wanted {
  const flat = new Map(wanted);
  for (const field of fields.filter(({ rows }) => rows)) {
    for (const { key, given } of entriesFor(field, wanted)) flat.set(key, given);
    flat.delete(field.key);
  }
  return flat;
}
