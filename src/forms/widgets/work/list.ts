// Comboboxes, listboxes and tag inputs: take out what is not wanted, pick what is, and read back.
import { selectValues } from '../../../dom/typing.js';
import { loosely } from '../../model/choices.js';
import type { Widget } from '../../model/widget.js';
import { all, linesOf, namesOf, textIn } from '../looks.js';
import { REMOVE_WORDS, searchBoxOf, selectOf, shownLabels } from '../options.js';
import { PATIENCE_MS, Refusal, type Hands } from './hands.js';
import { Picker } from './picker.js';

const isSame = (a: string, b: string): boolean => loosely(a) === loosely(b);
/** A closed list may show more or less of an option than the open one did. */
const isAlike = (a: string, b: string): boolean =>
  loosely(a).includes(loosely(b)) || loosely(b).includes(loosely(a));

/** The button that removes a chip, or that clears a list of one value. */
function removerOf({ box, multiple, surface }: Widget, label: string): HTMLElement | undefined {
  const removes = (element: Element): boolean =>
    !element.contains(surface) &&
    !element.matches('[role=option],[role=option] *:not(button)') &&
    (REMOVE_WORDS.test(`${namesOf(element)} ${element.getAttribute('data-testid')}`.replace(label, '')) ||
      /^[×✕✖x]$/.test(element.textContent.trim()));
  const isChip = (element: Element): boolean => {
    if (!element.textContent.includes(label) || !element.checkVisibility()) return false;
    const lines = linesOf(element).map((line) =>
      line === label ? line : line.replace(/[×✕✖]|remove.*/gi, '').trim(),
    );
    return lines.filter(Boolean).join() === label;
  };
  return (multiple ? all(box, '*').filter(isChip) : [box]).flatMap((chip) => all(chip, '*')).find(removes);
}

/** By its own button, else by pressing its option again, else with Backspace. */
async function remove(widget: Widget, value: string, picker: Picker, hands: Hands): Promise<void> {
  const isGone = (): boolean => !picker.held.includes(value);
  const remover = isGone() ? undefined : removerOf(widget, picker.labelOf(value));
  if (remover) await hands.click(remover);
  if (isGone() || (remover && (await hands.waitFor(isGone)))) return;
  await picker.open();
  const option = widget.multiple
    ? picker.look(value)
    : picker.popup.options().find((each) => each.value === '');
  if (option) await picker.press(option);
  if (option && (await hands.waitFor(isGone))) return;
  // Backspace takes the last chip, so those after this one go too, and are picked again.
  const search = searchBoxOf(widget);
  for (let presses = picker.held.length * 2; search && presses > 0 && !isGone(); presses--) {
    await hands.enter(search);
    await (textIn(search) ? hands.replace(search, '') : hands.key(search, 'Backspace'));
    await hands.waitFor(isGone, PATIENCE_MS.glance);
  }
}

/** Leaves exactly these values chosen. */
export async function workList(widget: Widget, values: string[], hands: Hands): Promise<void> {
  // An empty list may show no sign that it takes several.
  widget.multiple ||= values.length > 1;
  const picker = new Picker(widget, hands);
  const [before, carriedBefore] = [picker.held, widget.carried().join()];
  const extra = before.filter((held) => !values.some((value) => isSame(held, value)));
  const select = selectOf(widget);
  const isInSelect =
    select && values.every((value) => [...select.options].some((option) => option.value === value));
  /** The labels of the options that were pressed. */
  const pressed: string[] = [];
  try {
    for (const value of widget.multiple || !values.length ? extra : []) {
      await remove(widget, value, picker, hands);
    }
    for (const value of values) {
      pressed.push(
        picker.held.some((held) => isSame(held, value)) ? picker.labelOf(value) : await picker.pick(value),
      );
    }
  } catch (error) {
    if (!(error instanceof Refusal) || !isInSelect) throw error;
  } finally {
    await picker.close();
  }

  const labels = values.map((value, index) => pressed[index] ?? picker.labelOf(value));
  const stale = extra.map((value) => picker.labelOf(value)).filter((label) => !labels.includes(label));
  const isHeld = (value: string, index: number): boolean =>
    picker.held.includes(value) ||
    (!widget.options?.some((option) => option.value === value) &&
      picker.held.some((held) => isAlike(picker.labelOf(held), labels[index]!)));
  // Picking a namesake of the present option, or that option itself, need not change what is sent.
  const mayBeUnchanged = !stale.length && before.length === values.length;
  const isRight = (): boolean =>
    picker.held.length === values.length &&
    values.every(isHeld) &&
    (!widget.backing.length || mayBeUnchanged || widget.carried().join() !== carriedBefore) &&
    !shownLabels(widget).some((label) => stale.includes(label));
  if (await hands.waitFor(isRight, pressed.length < values.length ? 0 : PATIENCE_MS.usual)) return;
  if (isInSelect) {
    // Many widgets also follow the select behind them.
    await hands.act(() => selectValues(select, values.length || select.multiple ? values : ['']));
    if (await hands.waitFor(isRight)) return;
  }
  const shown = JSON.stringify(shownLabels(widget).join(', '));
  throw new Refusal(
    `did not take this choice: it shows ${shown}${widget.backing.length ? ', and may send something else' : ''}`,
  );
}
