import { DEFAULT_MAX_LENGTH } from '../core/limits.js';
import { cancelled, type Outcome } from '../core/outcome.js';
import type { Arguments } from '../core/tool.js';
import { cut, partOf } from '../reader/cut.js';
import { readWithTables } from '../reader/tables.js';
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

export function run({ findTargets, maxLength = DEFAULT_MAX_LENGTH }: Action, input: Arguments): Outcome {
  const targets = findTargets();
  if (!targets.length) return cancelled('The content is no longer on the page.');
  const offset = (input.offset as number | undefined) ?? 0;
  const { markdown, tables } = readWithTables(outermost(targets), { withValues: true });
  const text = markdown
    ? cut(markdown, maxLength, offset)
    : 'That part of the page is empty or hidden at the moment.';
  if (!tables.length) return { status: 'ok', text };

  // The rows are paged along with the text, or a long table would fill every answer.
  const { start, end } = partOf(markdown, maxLength, offset);
  const onPage = tables.map((rows) =>
    rows.filter((row) => row.offset >= start && row.offset < end).map(({ row }) => row),
  );
  return { status: 'ok', text, data: tables.length === 1 ? onPage[0] : onPage };
}
