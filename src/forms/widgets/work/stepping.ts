// Sliders and spin buttons, which the arrow keys or two buttons move.
import { nextTask } from '../../../dom/waiting.js';
import type { Widget } from '../../model/widget.js';
import { dayOf, pad, timeIn } from '../dates.js';
import { isAfternoon, numberOf, segmentsByUnit, type Unit } from '../segments.js';
import { PATIENCE_MS, Refusal, type Hands } from './hands.js';

const MAX_PRESSES = 5000;

/** A key by its name, or a button. */
type Step = string | HTMLElement;
type StepPair = [up: Step, down: Step];

/**
 * Takes the large steps first, until `read` gives `target`. It refuses a target that lies between two steps.
 */
async function stepTo(
  element: HTMLElement,
  target: number,
  read: () => number,
  keys: StepPair[],
  hands: Hands,
): Promise<void> {
  let presses = 0;
  let last = read();
  for (let [up, down] of keys) {
    const isFinest = up === keys.at(-1)![0];
    for (let size = 0; read() !== target && presses++ < MAX_PRESSES;) {
      const from = read();
      const hasMoved = (): boolean => !Object.is(read(), from);
      if (!isFinest && Math.abs(target - from) < size) break;
      const step = from > target ? down : up;
      await (typeof step === 'string' ? hands.key(element, step) : hands.click(step));
      if (!hasMoved() && !(await hands.waitFor(hasMoved, PATIENCE_MS.glance))) break;
      if (presses % 50 === 0) await nextTask();
      // In a right-to-left slider the keys go the other way.
      if (!size && (read() - from) * (target - from) < 0) [up, down] = [down, up];
      [size, last] = [Math.abs(read() - from), from];
      if ((from - target) * (read() - target) < 0) break;
    }
  }
  if (read() === target) return;
  const nearest = [...new Set([last, read()])].sort((a, b) => a - b);
  throw new Refusal(`cannot be set to ${target}. The nearest that it takes: ${nearest.join(' and ')}`);
}

export async function workSlider(widget: Widget, text: string, hands: Hands): Promise<void> {
  const { surface, parts } = widget;
  const isVertical = surface.ariaOrientation === 'vertical' || surface.role === 'spinbutton';
  const arrows: StepPair = isVertical ? ['ArrowUp', 'ArrowDown'] : ['ArrowRight', 'ArrowLeft'];
  const read = (): number => Number(parseFloat(widget.read() as string).toPrecision(12));
  if (parts.length) return stepTo(surface, Number(text), read, [parts as StepPair], hands);
  await hands.enter(surface);
  await stepTo(surface, Number(text), read, [['PageUp', 'PageDown'], arrows], hands);
  await hands.leave();
}

/** Types each segment, and corrects with the arrows what typing did not reach. */
export async function workSegments({ parts }: Widget, text: string, hands: Hands): Promise<void> {
  const units = segmentsByUnit(parts);
  const [hour = 0, minute = 0] = timeIn(text)?.split(':').map(Number) ?? [];
  const half = units.get('half');
  // The year and the month come first, since they decide which days there are.
  const targets: Partial<Record<Unit, number>> = {
    ...dayOf(text.length === 7 ? `${text}-01` : text),
    hour: half ? hour % 12 || 12 : hour,
    minute,
    second: 0,
  };
  for (const [unit, target] of Object.entries(text ? targets : Object.fromEntries(units)) as [
    Unit,
    number,
  ][]) {
    const segment = units.get(unit);
    if (!segment || numberOf(segment) === target) continue;
    await hands.enter(segment);
    await nextTask();
    if (!text) {
      for (let digits = 4; digits > 0 && /\d/.test(segment.textContent); digits--) await hands.clear(segment);
      continue;
    }
    for (const digit of pad(target, unit === 'year' ? 4 : 2)) {
      await hands.selectAll(segment);
      await hands.type(segment, digit);
    }
    if (numberOf(segment) === target) continue;
    await hands.enter(segment);
    await stepTo(segment, target, () => numberOf(segment), [['ArrowUp', 'ArrowDown']], hands);
  }
  const isRightHalf = (): boolean =>
    !half || !text || (/m/i.test(half.textContent) && isAfternoon(half) === hour >= 12);
  for (let presses = 0; presses < 2 && !isRightHalf(); presses++) {
    await hands.enter(half!);
    await hands.key(half!, 'ArrowUp');
    await nextTask();
  }
  await hands.leave();
}
