import { maskCardNumbers } from '../core/secrets/card-numbers.js';
import { lineToMarkdown, type Grid } from './grid.js';
import type { MarkdownOptions } from './place.js';
import { walk } from './walk.js';

export type TableRow = Record<string, string>;

/** Every row repeats the keys, so a header as long as a paragraph is shortened. */
const MAX_KEY_LENGTH = 100;

function keysOf({ headers, width }: Grid): string[] {
  const uses = new Map<string, number>();
  return Array.from({ length: width }, (_, x) => {
    const name =
      [...maskCardNumbers(headers[x]?.text ?? '')].slice(0, MAX_KEY_LENGTH).join('') || `column ${x + 1}`;
    let key = name;
    while (uses.has(key)) key = `${name} ${uses.set(name, uses.get(name)! + 1).get(name)}`;
    uses.set(key, 1);
    return key;
  });
}

const rowOf = (line: Grid['body'][number], keys: string[]): TableRow =>
  Object.fromEntries(line.map((cell, x) => [keys[x], maskCardNumbers(cell?.text ?? '')]));

function rowsOf(grid: Grid): TableRow[] {
  const keys = keysOf(grid);
  return grid.body.map((line) => rowOf(line, keys));
}

/**
 * The visible rows of a `<table>` or an ARIA table as plain text, keyed by column header.
 * A spanning cell fills every place it covers.
 */
export function tableRows(table: Element, options: MarkdownOptions = {}): TableRow[] {
  return walk([table], options).grids.flatMap(rowsOf);
}

/** A row of one of a reading's tables, and where its line begins in the Markdown. */
export interface PlacedRow {
  table: number;
  offset: number;
  read(): TableRow;
}

export interface TextWithRows {
  markdown: string;
  tableCount: number;
  /** In the order of their offsets. */
  rows: PlacedRow[];
}

export function readWithTables(nodes: Node[], options: MarkdownOptions): TextWithRows {
  const reading = walk(nodes, options);
  const markdown = maskCardNumbers(reading.markdown);
  let searched = 0;
  const rows = reading.grids.flatMap((grid, table) => {
    const keys = keysOf(grid);
    return grid.body.map((line): PlacedRow => {
      const offset = Math.max(markdown.indexOf(maskCardNumbers(lineToMarkdown(line)), searched), searched);
      searched = offset + 1;
      return { table, offset, read: () => rowOf(line, keys) };
    });
  });
  return { markdown, tableCount: reading.grids.length, rows };
}
