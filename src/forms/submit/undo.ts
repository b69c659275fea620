import type { Filler } from '../fill/filler.js';
import { sameState, stateOf, type FieldState } from '../fill/state.js';

/** For each field that a call changed: its key, what it held before, and what the call left in it. */
export type Undo = [key: string, before: FieldState, after: FieldState][];

export function undoFor(filler: Filler): Undo {
  return filler.model.fields.flatMap((field): Undo => {
    const [before, after] = [filler.before.get(field.key), stateOf(field)];
    return before && !sameState(before, after) ? [[field.key, before, after]] : [];
  });
}

/** Those of the fields that still hold what the call left. */
export const untouched = (filler: Filler, undo: Undo): Undo =>
  undo.filter(([key, , after]) => {
    const field = filler.field(key);
    return field && sameState(stateOf(field), after);
  });

/** Takes back what a call left, except where the person has changed it since. */
export async function applyUndo(filler: Filler, undo: Undo): Promise<void> {
  const due = untouched(filler, undo);
  // Backwards first, while revealed fields can still be reached; then forwards, as earlier answers bring
  // their options back.
  for (const [key, before] of due.toReversed()) await filler.write(filler.field(key)!, before);
  if (due.length) await filler.settle();
  for (const [key, before] of due) {
    const field = filler.field(key);
    if (!field || sameState(stateOf(field), before)) continue;
    await filler.write(field, before);
    await filler.settle();
  }
}

/** What the person has added to the agent's text: the part between their common beginning and end. */
function addedTo(written: string, now: string): string {
  let [start, end] = [0, 0];
  while (start < now.length && now[start] === written[start]) start++;
  while (end < Math.min(now.length, written.length) - start && now.at(-1 - end) === written.at(-1 - end)) {
    end++;
  }
  // If they have rewritten it, all of it is theirs.
  return start + end === written.length || start + end === now.length
    ? now.slice(start, now.length - end)
    : ` ${now}`;
}

/**
 * Gives back the drafts that a call replaced and the person then typed on in, followed by what they typed.
 */
export async function restoreEditedDrafts(filler: Filler, drafts: Undo): Promise<void> {
  for (const [key, [draft], [written]] of drafts) {
    const field = filler.field(key);
    const [now, ...others] = field ? stateOf(field) : [];
    if (typeof now !== 'string' || now === written || now === draft || others.length) continue;
    await filler.write(field!, [`${draft as string}${addedTo(written as string, now)}`]);
  }
}
