export interface Content {
  markdown: string;
  text: string;
}

export interface Cell extends Content {
  isHeader: boolean;
  isBold: boolean;
  columns: number;
  rows: number;
}

export interface Row {
  cells: Cell[];
  /** Its `<thead>`, `<tbody>` or `<tfoot>`. No cell spans beyond it. */
  group?: Element;
  inHead: boolean;
}

type Line = (Content | undefined)[];

/** A table with its spans resolved. A cell stands in every place that it covers. */
export interface Grid {
  title?: Content;
  /** By column; several header rows are joined. Empty if the table has none. */
  headers: Content[];
  body: Line[];
  width: number;
}

/**
 * Spans may repeat this many characters, plus some for each cell.
 * A few bytes of markup could otherwise ask for gigabytes.
 */
const SPAN_ALLOWANCE = 1_000_000;
const SPAN_ALLOWANCE_PER_CELL = 500;
const COST_OF_PLACE = 20;

function resolveSpans(rows: Row[]): Line[] {
  const lines = rows.map((): Line => []);
  let allowance = SPAN_ALLOWANCE;
  let width = 0;
  rows.forEach(({ cells, group }, top) => {
    let left = 0;
    for (const cell of cells) {
      while (lines[top]![left]) left++;
      width = Math.max(width, left + 1);
      lines[top]![left] = cell;
      allowance += SPAN_ALLOWANCE_PER_CELL;
      for (
        let y = top;
        y < top + cell.rows && y < rows.length && rows[y]!.group === group && allowance > 0;
        y++
      ) {
        allowance -= COST_OF_PLACE * Math.max(left - lines[y]!.length, 0);
        for (let x = left; x < left + cell.columns && allowance > 0; x++) {
          lines[y]![x] ??= cell;
          allowance -= COST_OF_PLACE + cell.markdown.length;
        }
      }
    }
  });
  // `colspan="99"` is a common way to say "all columns".
  return lines.map((line) => Array.from(line.slice(0, width)));
}

const isOneCell = (line: Line): boolean => line.length > 1 && new Set(line).size === 1;

function countHeaderRows(rows: Row[], lines: Line[]): number {
  const hasHead = rows.some(({ inHead }) => inHead);
  const count = rows.findIndex(({ cells, inHead }, index) => {
    if (hasHead) return !inHead;
    // Below the column names, a header across the whole table names a group of rows.
    if (index && isOneCell(lines[index]!)) return true;
    return !cells.some(({ isHeader }) => isHeader) || cells.some(({ isHeader, text }) => text && !isHeader);
  });
  // Editors that know no `<th>` put the column names in the first row, in bold.
  if (!count && rows.length > 1 && rows[0]!.cells.every(({ isBold, text }) => isBold || !text)) return 1;
  return count < 0 ? rows.length : count;
}

export function toGrid(rows: Row[]): Grid {
  const lines = resolveSpans(rows);
  const count = countHeaderRows(rows, lines);
  const hasTitle = count > 1 && isOneCell(lines[0]!);
  const stacks: Set<Content>[] = [];
  for (const line of lines.slice(hasTitle ? 1 : 0, count)) {
    line.forEach((cell, x) => {
      stacks[x] ??= new Set();
      if (cell?.text) stacks[x].add(cell);
    });
  }
  const joined = (stack: Set<Content>, form: keyof Content): string =>
    [...stack].map((cell) => cell[form]).join(' / ');
  return {
    title: hasTitle ? lines[0]![0] : undefined,
    headers: stacks.map((stack) => ({ markdown: joined(stack, 'markdown'), text: joined(stack, 'text') })),
    body: lines.slice(count).filter((line) => line.some((cell) => cell?.text)),
    width: lines.reduce((widest, line) => Math.max(widest, line.length), 0),
  };
}

/** A cell that spans columns is printed in the first of them. */
export const lineToMarkdown = (line: Line): string =>
  `| ${line.map((cell, x) => (cell && cell !== line[x - 1] ? cell.markdown.replaceAll('|', '\\|') : '')).join(' | ')} |`;

export function gridToMarkdown({ title, headers, body, width }: Grid): string[] {
  if (!body.length && !headers.some(({ text }) => text)) return [];
  const head = lineToMarkdown(Array.from({ length: width }, (_, x) => headers[x]));
  return [
    ...(title?.text ? [title.markdown] : []),
    head,
    `|${' --- |'.repeat(width)}`,
    ...body.map(lineToMarkdown),
  ];
}
