// Pages supply much of what is printed. None of it may move the cursor, change colours or reorder a line.
import { asText } from '../relay/log.js';

export const print = (text: string): void => console.log(text.split('\n').map(asText).join('\n'));

/** JSON escapes the low controls itself. The others are escaped here, which leaves the data as it was. */
export function printJson(value: unknown): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\p{Bidi_Control}]/gu, escape));
}

/** For a page's text within a line of ours, so that it cannot pose as the next line. */
export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
