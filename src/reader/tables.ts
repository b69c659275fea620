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

function rowsOf(grid: Grid): TableRow[] {
  const keys = keysOf(grid);
  return grid.body.map((line) =>
    Object.fromEntries(line.map((cell, x) => [keys[x], maskCardNumbers(cell?.text ?? '')])),
  );
}

/** The visible rows of a `<table>` or an ARIA table as plain text, keyed by column header. A spanning cell fills every place it covers. */
export function tableRows(table: Element, options: MarkdownOptions = {}): TableRow[] {
  return walk([table], options).grids.flatMap(rowsOf);
}

/** The Markdown of the nodes, and for each table in it the rows, with the offset of each one's line. */
export function readWithTables(
  nodes: Node[],
  options: MarkdownOptions,
): { markdown: string; tables: { row: TableRow; offset: number }[][] } {
  const reading = walk(nodes, options);
  const markdown = maskCardNumbers(reading.markdown);
  let searched = 0;
  const offsetOf = (line: string): number => {
    const offset = markdown.indexOf(maskCardNumbers(line), searched);
    searched = offset + 1;
    return offset;
  };
  const tables = reading.grids.map((grid) =>
    rowsOf(grid).map((row, y) => ({ row, offset: offsetOf(lineToMarkdown(grid.body[y]!)) })),
  );
  return { markdown, tables };
}
