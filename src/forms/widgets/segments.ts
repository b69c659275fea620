// A date or a time whose parts are spin buttons.
import { pad } from './dates.js';

export type Unit = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'half';

export const ariaNumber = (element: Element, name: 'now' | 'min' | 'max'): number =>
  parseFloat(element.getAttribute(`aria-value${name}`) ?? '');

/** A segment's label is in the page's language, so its range says what it is. */
export function segmentsByUnit(segments: HTMLElement[]): Map<Unit, HTMLElement> {
  const units = new Map<Unit, HTMLElement>();
  const hasDay = segments.some((segment) => ariaNumber(segment, 'max') > 100);
  for (const segment of segments) {
    const max = ariaNumber(segment, 'max');
    const isHalf = /^\W*([ap]\.?\s?m\.?|aa)\W*$/i.test(segment.textContent);
    const fitting: Unit[] = isHalf
      ? ['half']
      : max > 100
        ? ['year']
        : max === 59
          ? ['minute', 'second']
          : max >= 28
            ? ['day']
            : max === 12 && hasDay
              ? ['month', 'hour']
              : ['hour'];
    const unit = fitting.find((each) => !units.has(each));
    if (unit) units.set(unit, segment);
  }
  return units;
}

/** The ISO notation that these segments make, as the type of the native input that does the same. */
export function inputTypeOf(units: Map<Unit, HTMLElement>): string {
  if (!units.has('year')) return 'time';
  return units.has('hour') ? 'datetime-local' : units.has('day') ? 'date' : 'month';
}

export const isAfternoon = (half: Element): boolean => /p/i.test(half.textContent);

/** What a segment shows. One that is empty shows letters or dashes, and may still have `aria-valuenow`. */
export function numberOf(segment: Element): number {
  const digits = /\d+/.exec(segment.textContent)?.[0];
  return digits ? Number(digits) : segment.matches('[data-placeholder]') ? NaN : ariaNumber(segment, 'now');
}

/** In ISO notation, or empty while a segment is. */
export function segmentsValue(segments: HTMLElement[]): string {
  const units = segmentsByUnit(segments);
  const written = (wanted: Unit[], separator: string): string =>
    wanted
      .filter((unit) => units.has(unit))
      .map((unit) => {
        const number = numberOf(units.get(unit)!);
        const half = unit === 'hour' && units.get('half');
        return pad(half ? (number % 12) + (isAfternoon(half) ? 12 : 0) : number, unit === 'year' ? 4 : 2);
      })
      .join(separator);
  const value = [written(['year', 'month', 'day'], '-'), written(['hour', 'minute'], ':')]
    .filter(Boolean)
    .join('T');
  return value.includes('NaN') ? '' : value;
}
