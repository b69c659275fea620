import { gridToMarkdown, toGrid, type Cell, type Row } from './grid.js';
import { nameIfEmpty, wholeNumber, writeLines, type Place } from './place.js';
import { attribute, parentOf, tagOf } from '../dom/tree.js';
import { Writer } from './writer.js';

/** As in the HTML standard. */
const MAX_COLSPAN = 1000;

/** Old sites and e-mails lay pages out in tables, which are read as running text. */
export function holdsData(table: Element): boolean {
  const { rows, tHead } = table as Partial<HTMLTableElement>;
  if (!rows || tHead) return true;
  const lines = [...rows].map(({ cells }) => [...cells]);
  if (lines.some((cells) => cells.some((cell) => tagOf(cell) === 'th'))) return true;
  return lines.length > 1 && lines.some((cells) => cells.length > 1) && !table.querySelector('table,h1,h2');
}

function enterTable(place: Place): void {
  const rows: Row[] = (place.rows = []);
  place.reading.onLeave(() => {
    const grid = toGrid(rows);
    place.reading.grids.push(grid);
    writeLines(gridToMarkdown(grid), place);
  });
}

function enterCell(element: Element, kind: string, row: Row, place: Place): void {
  const out = Object.assign(new Writer(), { oneLine: 1 });
  const [columns, rows] = [wholeNumber(element, 'colspan'), wholeNumber(element, 'rowspan')];
  const cell: Cell = {
    markdown: '',
    text: '',
    isHeader: kind === 'columnheader' || (kind === 'th' && !/^row/i.test(attribute(element, 'scope') ?? '')),
    isBold:
      place.rows!.length === 1 &&
      element.querySelector('b,strong')?.textContent.trim() === element.textContent.trim(),
    columns: columns > 1 ? Math.min(columns, MAX_COLSPAN) : 1,
    rows: rows === 0 ? Infinity : rows > 1 ? rows : 1,
  };
  row.cells.push(cell);
  Object.assign(place, { out, rows: undefined });
  place.reading.onLeave(() => Object.assign(cell, { markdown: out.markdown, text: out.plain }));
  nameIfEmpty(element, place);
}

/**
 * Gathers the rows and cells of an HTML or ARIA table.
 * `kind` is the element's role, else its tag. False for any other element.
 */
export function enterTablePart(element: Element, kind: string, place: Place): boolean {
  const { rows, out, reading } = place;
  if (!rows) {
    if (
      out.oneLine ||
      !/^(table|grid|treegrid)$/.test(kind) ||
      !(element === reading.root || holdsData(element))
    ) {
      return false;
    }
    enterTable(place);
  } else if (kind === 'tr' || kind === 'row') {
    const group = tagOf(element) === 'tr' ? parentOf(element) : undefined;
    rows.push({ cells: [], group, inHead: !!group && tagOf(group) === 'thead' });
  } else if (/^(t[dh]|(grid)?cell|(column|row)header)$/.test(kind) && rows.length) {
    enterCell(element, kind, rows.at(-1)!, place);
  } else return false;
  return true;
}
