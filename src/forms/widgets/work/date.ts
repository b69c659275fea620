// A date in a text field. It is typed where the page's notation is known, and else picked in the calendar.
import { fireChange } from '../../../dom/typing.js';
import type { Widget } from '../../model/widget.js';
import { dayOf, isSameDate, timeIn } from '../dates.js';
import { textIn } from '../looks.js';
import { notationIn, orderOf, writtenAs } from '../notation.js';
import { isCalendar, pickDay, shownCalendars } from './calendar.js';
import { PATIENCE_MS, Refusal, type Hands } from './hands.js';
import { typeOver } from './masked.js';

const PROBES = { '31122030': 'DD/MM/YYYY', '12312030': 'MM/DD/YYYY', '20301231': 'YYYY/MM/DD' };

/** A mask that says nothing of its notation takes the last day of a year in one order only. */
async function notationOfMask(input: HTMLElement, hands: Hands): Promise<string | undefined> {
  const taken: string[] = [];
  for (const [digits, notation] of Object.entries(PROBES)) {
    await hands.enter(input);
    await hands.clear(input);
    await hands.type(input, digits);
    const found = notationIn(textIn(input));
    if (textIn(input).replace(/\D/g, '') === digits && orderOf(found) === orderOf(notation)) {
      taken.push(found!);
    }
  }
  return taken.length === 1 ? taken[0] : undefined;
}

export async function workDate(
  widget: Pick<Widget, 'surface' | 'notation'>,
  text: string,
  hands: Hands,
): Promise<void> {
  const input = widget.surface as HTMLInputElement;
  const [day, time] = [dayOf(text), timeIn(text)];
  const before = new Set(shownCalendars());
  let known: HTMLElement | undefined;
  const isOwn = (each: HTMLElement): boolean =>
    !before.has(each) || (each.parentElement !== hands.scope && each.parentElement!.contains(input));
  const calendar = (): HTMLElement | undefined =>
    (known = known && isCalendar(known) ? known : shownCalendars().find(isOwn));
  const shows = (notation?: string): boolean => isSameDate(text, textIn(input), orderOf(notation));
  const type = async (notation: string): Promise<boolean> => {
    const written = writtenAs(time && !notation.includes('HH') ? `${notation} HH:MM` : notation, day!, time);
    await hands.replace(input, written);
    await hands.act(() => fireChange(input));
    // Some pickers take typed text only on Enter.
    if (calendar()) await hands.key(input, 'Enter');
    await hands.leave();
    for (const spelling of [written, written.replace(/\D/g, '')]) {
      if (!shows(notation)) await typeOver(input, spelling, hands);
    }
    return shows(notation);
  };
  try {
    if (!day) {
      if (input.readOnly && text) throw new Refusal('must be a date written as YYYY-MM-DD');
      return await typeOver(input, text, hands);
    }
    if (widget.notation && !input.readOnly && (await type(widget.notation))) return;
    await hands.click(input);
    const hasCalendar = await hands.waitFor(
      calendar,
      input.readOnly ? PATIENCE_MS.usual : PATIENCE_MS.glance,
    );
    if (hasCalendar && (await pickDay(calendar, day, time, hands))) {
      return void (await hands.waitFor(() => shows()));
    }
    if (input.readOnly) throw new Refusal('takes a date only from a calendar, which could not be worked');
    // Some masks show their notation once they have the focus.
    const shown = notationIn(`${input.placeholder} ${/\d/.test(textIn(input)) ? '' : textIn(input)}`);
    if (widget.notation || (await type(shown ?? 'YYYY-MM-DD'))) return;
    const probed = await notationOfMask(input, hands);
    if (!probed || !(await type(probed))) {
      throw new Refusal(
        'does not take YYYY-MM-DD, and the page does not say whether the day or the month comes first. Give it as the page writes dates',
      );
    }
  } finally {
    if (!hands.focus.wasTakenBack) await hands.dismiss(() => Boolean(calendar()));
  }
}
