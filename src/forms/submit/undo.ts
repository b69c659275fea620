import { withStorage } from '../../core/storage.js';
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

/** Takes back what a call left, except where the person has changed it since. */
export async function applyUndo(filler: Filler, undo: Undo): Promise<void> {
  const untouched = undo.filter(([key, , after]) => {
    const field = filler.field(key);
    return field && sameState(stateOf(field), after);
  });
  // Backwards first, while revealed fields can still be reached; then forwards, as earlier answers bring their options back.
  for (const [key, before] of untouched.toReversed()) await filler.write(filler.field(key)!, before);
  if (untouched.length) await filler.settle();
  for (const [key, before] of untouched) {
    const field = filler.field(key);
    if (!field || sameState(stateOf(field), before)) continue;
    await filler.write(field, before);
    await filler.settle();
  }
}

const leftovers = new Map<string, Undo>();
const storageKey = (id: string): string => `webmcp-elements:filled:${id}`;

/** Keeps an undo for the next call. `acrossPages` is for a search, whose result page repeats the values that are in its address. */
export function keepLeftovers(id: string, undo: Undo, acrossPages: boolean): void {
  leftovers.set(id, undo);
  if (acrossPages) withStorage((storage) => storage.setItem(storageKey(id), JSON.stringify(undo)));
}

export function takeLeftovers(id: string): Undo {
  const stored = withStorage((storage): Undo | null => {
    const json = storage.getItem(storageKey(id));
    storage.removeItem(storageKey(id));
    return JSON.parse(json ?? 'null');
  });
  const undo = leftovers.get(id) ?? stored ?? [];
  leftovers.delete(id);
  return undo;
}
