import { DEFAULT_MAX_LENGTH } from '../core/limits.js';
import { cancelled, type Outcome } from '../core/outcome.js';
import type { Arguments } from '../core/tool.js';
import { cutAt, partOf } from '../reader/cut.js';
import { LastReading } from '../reader/last-reading.js';
import { readWithTables, type PlacedRow, type TableRow, type TextWithRows } from '../reader/tables.js';
import { parentOf } from '../dom/tree.js';
import type { Action } from './spec.js';

export { checkArguments as check } from './check-arguments.js';

/** A match inside another match would be read twice. */
function outermost(targets: Element[]): Element[] {
  const all = new Set(targets);
  return targets.filter((target) => {
    for (let outer = parentOf(target); outer; outer = parentOf(outer)) if (all.has(outer)) return false;
    return true;
  });
}

const lastReading = new LastReading<TextWithRows>();

function firstRowFrom(rows: PlacedRow[], offset: number): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle]!.offset < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The part ends early where its rows, as JSON, would pass `maxLength`. Each row repeats the column names. */
function partWithRows(
  { markdown, rows, tableCount }: TextWithRows,
  maxLength: number,
  offset: number,
): Outcome {
  const part = partOf(markdown, maxLength, offset);
  const tables: TableRow[][] = [];
  let room = maxLength - '[]'.length;
  let note = '';
  for (let index = firstRowFrom(rows, part.start); rows[index] && rows[index]!.offset < part.end; index++) {
    const { table, offset: rowOffset, read } = rows[index]!;
    const row = read();
    // Tables before this one stand in `data` as empty lists.
    const length =
      JSON.stringify(row).length +
      1 +
      (tableCount > 1 ? Math.max(table + 1 - tables.length, 0) * '[],'.length : 0);
    if (length <= room) {
      room -= length;
      (tables[table] ??= []).push(row);
    } else if (tables.length) part.end = rowOffset;
    else note = '\n[A row that is too long for data is only in the text.]';
  }
  if (tableCount * '[],'.length <= room) tables.length = tableCount;
  const data = tableCount > 1 ? Array.from(tables, (inPart) => inPart ?? []) : (tables[0] ?? []);
  return { status: 'ok', text: cutAt(markdown, part, offset) + note, ...(tableCount && { data }) };
}

export function run({ findTargets, maxLength = DEFAULT_MAX_LENGTH }: Action, input: Arguments): Outcome {
  const targets = findTargets();
  if (!targets.length) return cancelled('The content is no longer on the page.');
  const offset = (input.offset as number | undefined) ?? 0;
  const read = (): TextWithRows => readWithTables(outermost(targets), { withValues: true });
  const reading = offset ? lastReading.continue(targets, read) : read();
  if (!offset && reading.markdown.length > maxLength) lastReading.keep(targets, reading);
  if (!reading.markdown) {
    return { status: 'ok', text: 'That part of the page is empty or hidden at the moment.' };
  }
  return partWithRows(reading, maxLength, offset);
}
