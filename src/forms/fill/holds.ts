// Whether a field holds what was planned for it, in whatever notation the page has chosen.
import type { Field } from '../model/field.js';
import type { Widget } from '../model/widget.js';
import { loosely } from '../model/choices.js';
import { textIn } from '../widgets/looks.js';
import { orderOf } from '../widgets/notation.js';
import { hasSameWords, isSameText } from './same-value.js';
import { sameState, stateOf, type ControlState, type FieldState } from './state.js';

/**
 * What a list came to show and to carry for a choice.
 * Neither need be the words of the option that was pressed.
 */
interface Pick {
  planned: ControlState;
  shown: ControlState;
  carried: string[];
}

const picks = new WeakMap<Element, Pick>();

export function notePick(widget: Widget, planned: ControlState): void {
  picks.set(widget.surface, { planned, shown: widget.read(), carried: widget.carried() });
}

export function pickOf({ surface }: Widget, planned: ControlState): Pick | undefined {
  const pick = picks.get(surface);
  return pick && sameState(pick.planned, planned) ? pick : undefined;
}

const asSet = (values: ControlState): string[] => (values as string[]).map(loosely).sort();

function widgetHolds(widget: Widget, planned: ControlState): boolean {
  const [held, pick] = [widget.read(), pickOf(widget, planned)];
  if (pick && sameState(pick.shown, held)) return true;
  if (widget.kind === 'drop') return !(planned as File[]).length;
  if (Array.isArray(held)) return sameState(asSet(held), asSet(planned));
  if (held === planned || typeof held !== 'string' || widget.kind === 'code') return held === planned;
  const text = planned as string;
  if (widget.kind === 'editor') return hasSameWords(text, held);
  if (widget.kind === 'segments') return held === text.slice(0, 16);
  return (
    isSameText(text, held) ||
    (widget.kind === 'date' && isSameText(text, textIn(widget.surface), orderOf(widget.notation)))
  );
}

export function holds(field: Field, planned: FieldState): boolean {
  if (field.widget) return widgetHolds(field.widget, planned[0]!);
  // An uploader takes the file and empties its input.
  if (field.kind === 'submitter' || field.kind === 'file') return true;
  return stateOf(field).every((held, index) => {
    const wanted = planned[index];
    return typeof wanted === 'string' && typeof held === 'string'
      ? isSameText(wanted, held)
      : sameState(held, wanted);
  });
}
