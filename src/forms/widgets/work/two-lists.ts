import { selectValues } from '../../../dom/typing.js';
import type { Widget } from '../../model/widget.js';
import { all, namesOf, PRESSABLE, wordsOf } from '../looks.js';
import { PATIENCE_MS, type Hands } from './hands.js';

const TAKES_OUT = /remove|left|deselect|unselect|clear|[<←«‹]/i;
const TAKES_ALL = /all(?![a-z])|>>|<<|[»«]/i;

/** Selects the options in one list and presses the arrow that moves them, or double-clicks each. */
async function move(widget: Widget, from: HTMLSelectElement, values: string[], hands: Hands): Promise<void> {
  const [offered, chosen] = widget.parts as [HTMLElement, HTMLElement];
  const left = (): HTMLOptionElement[] => [...from.options].filter(({ value }) => values.includes(value));
  if (!left().length) return;
  await hands.enter(from);
  await hands.act(() => selectValues(from, values));
  const arrow = all(hands.scope, PRESSABLE).find((button) => {
    const words = `${namesOf(button)} ${wordsOf(button)}`;
    const isBetween =
      offered.compareDocumentPosition(button) & 4 && chosen.compareDocumentPosition(button) & 2;
    return isBetween && !TAKES_ALL.test(words) && TAKES_OUT.test(words) === (from === chosen);
  });
  if (arrow && left().length) await hands.click(arrow);
  if (await hands.waitFor(() => !left().length, PATIENCE_MS.glance)) return;
  for (const { value } of left()) {
    await hands.act(() => selectValues(from, [value]));
    await hands.act(() =>
      from.selectedOptions[0]?.dispatchEvent(new MouseEvent('dblclick', { bubbles: true })),
    );
  }
}

export async function workTwoLists(widget: Widget, values: string[], hands: Hands): Promise<void> {
  const [offered, chosen] = widget.parts as [HTMLSelectElement, HTMLSelectElement];
  const extra = (widget.read() as string[]).filter((value) => !values.includes(value));
  await move(widget, chosen, extra, hands);
  await move(widget, offered, values, hands);
}
