export interface Day {
  year: number;
  month: number;
  day: number;
}

/** The order of a date's parts, such as `dmy`. */
export type DateOrder = string;

export const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::\d\d)?)?$/;

export const pad = (number: number, length = 2): string => String(number).padStart(length, '0');

export const isoOf = ({ year, month, day }: Day): string => `${pad(year, 4)}-${pad(month)}-${pad(day)}`;

function exists({ year, month, day }: Day): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return year > 999 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

/** The day of an ISO date, with or without a time. */
export function dayOf(iso: string): Day | undefined {
  const [, year = 0, month = 0, day = 0] = ISO_DATE.exec(iso)?.map(Number) ?? [];
  return exists({ year, month, day }) ? { year, month, day } : undefined;
}

/** The page's language. One that is misspelt, such as `en_US`, would make `Intl` throw. */
export const pageLanguage = (): string =>
  /^[a-z]{2,3}(-[a-z]{2}\b)?/i.exec(document.documentElement.lang.replace('_', '-'))?.[0] ?? 'en';

const monthsByLanguage = new Map<string, Map<string, number>>();

/**
 * The names of the months in the page's language and in English:
 * long and short, alone and as declined in a date.
 */
function monthsByName(): Map<string, number> {
  const language = pageLanguage();
  if (!monthsByLanguage.has(language)) {
    const months = new Map<string, number>();
    for (const locale of ['en', language]) {
      for (const month of ['long', 'short'] as const) {
        for (const day of [undefined, 'numeric'] as const) {
          const format = new Intl.DateTimeFormat(locale, { month, day });
          for (let index = 0; index < 12; index++) {
            const name = format.formatToParts(new Date(2001, index)).find(({ type }) => type === 'month');
            months.set(name!.value.toLowerCase().replace('.', ''), index + 1);
          }
        }
      }
    }
    monthsByLanguage.set(language, months.set('sept', 9));
  }
  return monthsByLanguage.get(language)!;
}

/**
 * The month that `text` names in words.
 * The last one counts, since a weekday comes first and may be spelt like a month.
 */
export function monthNamedIn(text: string): number | undefined {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return words.map((word) => monthsByName().get(word)).findLast(Boolean);
}

const TIME = /(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)?\s*(?:([ap])\.?m\b)?/i;

/** The time of day in `text`, as HH:MM. */
export function timeIn(text: string): string | undefined {
  const [, hour, minute, half] = TIME.exec(text) ?? [];
  if (!hour) return undefined;
  return `${pad(half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour))}:${minute}`;
}

/** Each day that `text` can be read as. Without `order`, 03/04/2027 has two readings. */
export function readingsOf(text: string, order?: DateOrder): Day[] {
  const numbers = text.replace(TIME, ' ').match(/\d+/g) ?? [];
  const named = monthNamedIn(text);
  const orders = named
    ? ['dy', 'yd']
    : numbers[0]?.length === 4
      ? ['ymd']
      : order && !(order[0] === 'y' && numbers[2]?.length === 4)
        ? [order]
        : ['dmy', 'mdy'];
  return orders.flatMap((letters) => {
    const part = (letter: string): number => Number(numbers[letters.indexOf(letter)]);
    const short = part('y') < 100;
    const year = short ? part('y') + (part('y') < 50 ? 2000 : 1900) : part('y');
    const day = { year, month: named ?? part('m'), day: part('d') };
    return exists(day) && !(short && letters === 'yd') ? day : [];
  });
}

/** Whether `text` is the ISO date `iso` in some notation, with its time if it has one. */
export function isSameDate(iso: string, text: string, order?: DateOrder): boolean {
  const day = dayOf(iso);
  if (!day || (timeIn(iso) && timeIn(iso) !== timeIn(text))) return false;
  const hasCentury = /\d{4}/.test(text);
  const tail = (date: Day): string => isoOf(date).slice(hasCentury ? 0 : 2);
  return (
    text === isoOf(day).replaceAll('-', '') ||
    readingsOf(text, order).some((reading) => tail(reading) === tail(day))
  );
}
