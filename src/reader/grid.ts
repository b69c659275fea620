export interface Cell {
  text: string;
  isHeader: boolean;
  columns: number;
  rows: number;
}

export interface Row {
  cells: Cell[];
  /** Its `<thead>`, `<tbody>` or `<tfoot>`. No cell spans beyond it. */
  group?: Element;
  inHead: boolean;
}

/** A table with its spans resolved. A cell stands in every place that it covers. */
export interface Grid {
  title?: string;
  /** By column; several header rows are joined. Empty if the table has none. */
  headers: string[];
  body: (Cell | undefined)[][];
}

/** Spans may repeat this many characters, plus as many for each cell. A few bytes of markup could otherwise ask for gigabytes. */
const SPAN_ALLOWANCE = 100_000;
const SPAN_ALLOWANCE_PER_CELL = 500;
const COST_OF_PLACE = 20;

function place(rows: Row[]): (Cell | undefined)[][] {
  const lines = rows.map((): (Cell | undefined)[] => []);
  let allowance = SPAN_ALLOWANCE;
  let width = 0;
  rows.forEach(({ cells, group }, top) => {
    let left = 0;
    for (const cell of cells) {
      while (lines[top]![left]) left++;
      width = Math.max(width, left + 1);
      lines[top]![left] = cell;
      allowance += SPAN_ALLOWANCE_PER_CELL;
      for (let y = top; y < top + cell.rows && y < rows.length && rows[y]!.group === group && allowance > 0; y++) {
        allowance -= left - Math.min(left, lines[y]!.length);
        for (let x = left; x < left + cell.columns && allowance > 0; x++) {
          lines[y]![x] ??= cell;
          allowance -= COST_OF_PLACE + cell.text.length;
        }
      }
    }
  });
  // `colspan="99"` is a common way to say "all columns".
  return lines.map((line) => Array.from(line.slice(0, width)));
}

export function toGrid(rows: Row[]): Grid {
  const lines = place(rows);
  const hasHead = rows.some(({ inHead }) => inHead);
  const isHeaderRow = ({ cells, inHead }: Row): boolean =>
    hasHead ? inHead : cells.some(({ isHeader }) => isHeader) && cells.every(({ isHeader, text }) => isHeader || !text);
  let count = 0;
  // Below the column names, a header across the whole table names a group of rows.
  const namesGroup = (index: number): boolean => !hasHead && index > 0 && lines[index]!.length > 1 && new Set(lines[index]).size === 1;
  while (count < rows.length && isHeaderRow(rows[count]!) && !namesGroup(count)) count++;

  // Above them, it is the table's title.
  const hasTitle = count > 1 && new Set(lines[0]).size === 1;
  const names: Set<string>[] = [];
  for (const line of lines.slice(hasTitle ? 1 : 0, count)) line.forEach((cell, x) => (names[x] ??= new Set()).add(cell?.text ?? ''));
  return {
    title: hasTitle ? lines[0]![0]?.text : undefined,
    headers: names.map((parts) => [...parts].filter(Boolean).join(' / ')),
    body: lines.slice(count).filter((line) => line.some((cell) => cell?.text)),
  };
}

export function gridToMarkdown({ title, headers, body }: Grid): string[] {
  const print = (texts: string[]): string => `| ${texts.map((text) => text.replaceAll('|', '\\|')).join(' | ')} |`;
  const lines = body.map((line) => print(line.map((cell, x) => (cell && cell !== line[x - 1] ? cell.text : ''))));
  const width = body.reduce((widest, line) => Math.max(widest, line.length), headers.length);
  if (!lines.length && !headers.some(Boolean)) return [];
  const names = Array.from({ length: width }, (_, x) => headers[x] ?? '');
  return [...(title ? [title] : []), print(names), `|${' --- |'.repeat(width)}`, ...lines];
}
