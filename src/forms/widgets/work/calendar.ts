// A calendar that has opened for a date field: turn to the month, and press the day.
import { parentElementOf } from '../../../dom/tree.js';
import { announce, selectValues, setNatively } from '../../../dom/typing.js';
import { monthNamedIn, type Day } from '../dates.js';
import { all, isOff, isShown, linesOf, namesOf, outermost } from '../looks.js';
import { PATIENCE_MS, Refusal, type Hands } from './hands.js';

const CALENDAR = '[role=grid],[role=dialog],[class*=calendar i],[class*=picker i],[class*=pika]';
/** Eighty years, a month at a time. */
const MAX_TURNS = 1000;

const numberedCells = (calendar: Element): HTMLElement[] =>
  all(calendar, ':not(:has(*),option,[class*=week i]:not([class*=day i]))').filter(
    (cell) => /^\s*\d\d?\s*$/.test(cell.textContent) && isShown(cell),
  );

export const isCalendar = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) &&
  !element.querySelector('form') &&
  numberedCells(element).length >= 28;

export function shownCalendars(): HTMLElement[] {
  const found: HTMLElement[] = [];
  for (const element of all(document, CALENDAR)) {
    if (!found.at(-1)?.contains(element) && isCalendar(element)) found.push(element);
  }
  return found;
}

/**
 * The days of the first month on show, from its 1st.
 * Those of the months around it may stand in the same grid.
 */
function daysOf(calendar: Element): HTMLElement[] {
  const days: HTMLElement[] = [];
  for (const cell of numberedCells(calendar)) {
    if (Number(cell.textContent) === days.length + 1) days.push(cell);
    else if (days.length >= 28 && Number(cell.textContent) === 1) break;
  }
  return days;
}

/** The month on show, counted from the year 0. Its heading may be text, selects or inputs. */
function monthOnShow(calendar: Element): number | undefined {
  const controls = all<HTMLSelectElement>(calendar, 'select,input')
    .filter(isShown)
    .map((control) => control.selectedOptions?.[0]?.text ?? control.value);
  const texts = [
    ...controls,
    ...linesOf(
      calendar,
      (element) =>
        getComputedStyle(element).display === 'none' ||
        element.matches(
          'thead tr:has(th+th+th+th+th+th),[role=columnheader],[class*=weekday i],[class*=day-name i]',
        ),
    ),
  ];
  const year = /\b\d{4}(?!\d)/.exec(texts.join(' '))?.[0];
  const month = texts
    .map((text) => monthNamedIn(text) ?? Number(/(\d\d?)\s*[月월]/.exec(text)?.[1]))
    .find(Boolean);
  return year && month ? Number(year) * 12 + month - 1 : undefined;
}

function turnButton(calendar: Element, forwards: boolean, byYear: boolean): HTMLElement | undefined {
  const says = forwards ? /next|right|forward/i : /prev|left|backward/i;
  const buttons = all(calendar, '*').filter(
    (element) =>
      says.test(namesOf(element)) &&
      !element.querySelector('button,a') &&
      !/^\s*\d+\s*$/.test(element.textContent) &&
      element.textContent.length < 30 &&
      isShown(element),
  );
  return outermost(buttons).find((button) => /year|super|double|d-arrow/i.test(namesOf(button)) === byYear);
}

async function setYear(calendar: Element, year: number, hands: Hands): Promise<void> {
  const control = all<HTMLInputElement>(calendar, 'select,input').find(({ value }) => /^\d{4}$/.test(value));
  if (!control || Number(control.value) === year) return;
  if (control instanceof HTMLSelectElement) {
    if (control.querySelector(`[value="${year}"]`)) {
      await hands.act(() => selectValues(control, [String(year)]));
    }
  } else {
    await hands.replace(control, String(year));
    await hands.act(() => announce(control));
  }
}

async function setTime(calendar: Element, time: string, hands: Hands): Promise<void> {
  const [hour, minute] = time.split(':') as [string, string];
  const half = all(calendar, ':not(:has(*))').find(
    (element) => /^[ap]m$/i.test(element.textContent) && isShown(element),
  );
  for (const [unit, value] of Object.entries({
    hour: half ? String(Number(hour) % 12 || 12) : hour,
    minute,
  })) {
    const input = all(calendar, 'input').find((each) => namesOf(each).toLowerCase().includes(unit));
    if (!input) continue;
    await hands.enter(input);
    await hands.act(() => {
      setNatively(input, 'value', value);
      announce(input);
    });
    await hands.leave();
  }
  if (half && /p/i.test(half.textContent) !== Number(hour) >= 12) await hands.click(half);
}

/**
 * `current` finds the calendar anew, since a page may draw another for each month.
 * Says whether the day was pressed.
 */
export async function pickDay(
  current: () => HTMLElement | undefined,
  { year, month, day }: Day,
  time: string | undefined,
  hands: Hands,
): Promise<boolean> {
  const onShow = (): number | undefined => {
    const calendar = current();
    return calendar && monthOnShow(calendar);
  };
  const target = year * 12 + month - 1;
  await setYear(current()!, year, hands);
  for (let turns = 0, shown = onShow(); shown !== target; turns++, shown = onShow()) {
    if (shown === undefined || turns > MAX_TURNS) return false;
    const forwards = target > shown;
    const button =
      (Math.abs(target - shown) > 6 && turnButton(current()!, forwards, true)) ||
      turnButton(current()!, forwards, false);
    if (!button) return false;
    await hands.click(button);
    if (!(await hands.waitFor(() => (onShow() ?? shown) !== shown, PATIENCE_MS.usual))) {
      throw new Refusal('is outside the dates that its calendar offers');
    }
  }
  const cell = daysOf(current()!)[day - 1];
  if (!cell) return false;
  if (
    [cell, parentElementOf(cell)!].some((element) => isOff(element) || /unselectable/.test(element.className))
  ) {
    throw new Refusal('is a day that its calendar does not offer');
  }
  await hands.click(cell);
  if (time && current()) await setTime(current()!, time, hands);
  return true;
}
