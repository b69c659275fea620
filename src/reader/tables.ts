import { maskCardNumbers } from './card-numbers.js';
import type { Grid } from './grid.js';
import { Reading, type MarkdownOptions } from './reading.js';

export { isTable } from './reading.js';

export type TableRow = Record<string, string>;

/** Every row repeats the keys, so a header as long as a paragraph is shortened. */
const MAX_KEY_LENGTH = 100;

function keysOf({ headers, body }: Grid): string[] {
  const width = body.reduce((widest, line) => Math.max(widest, line.length), 0);
  const uses = new Map<string, number>();
  return Array.from({ length: width }, (_, x) => {
    const name = [...maskCardNumbers(headers[x] ?? '')].slice(0, MAX_KEY_LENGTH).join('') || `column ${x + 1}`;
    let key = name;
    while (uses.has(key)) key = `${name} ${uses.set(name, uses.get(name)! + 1).get(name)}`;
    uses.set(key, 1);
    return key;
  });
}

export function rowsOf(grid: Grid): TableRow[] {
  const keys = keysOf(grid);
  return grid.body.map((line) => Object.fromEntries(line.map((cell, x) => [keys[x], maskCardNumbers(cell?.text ?? '')])));
}

/** The visible rows of a `<table>` or an ARIA table as plain text, keyed by column header. A spanning cell fills every place it covers. */
export function tableRows(table: Element, options: MarkdownOptions = {}): TableRow[] {
  const [grid] = new Reading([table], { ...options, plain: true }).grids;
  return grid ? rowsOf(grid) : [];
}
