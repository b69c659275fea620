// What a text box is part of, judging by the words and classes around it.
import { nameOf, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import { hintOf, labelOf } from '../../../dom/labels.js';
import type { WidgetKind } from '../../model/widget.js';
import { notationIn } from '../notation.js';

const SUGGESTS = /auto-?(complete|suggest)|typeahead|tt-input/i;
const TAGS = /(^|[\s_-])(tags?(ify|it|s?-?input)?|chips?|token(field|izer)?)([\s_-]|$)/i;
const PICKS_DATE = /date.?(time)?.?(picker|field|input|editor)|pickr|pika/i;
const DATE_WORD = /(^|[^a-z])(date|datum|fecha|birthday|birthdate|dob)(\W*$| of )/i;

/** The classes of an element, and of the two nearest wrappers if they are its own. */
function classesAround(element: Element, scope: Element): string {
  const isOwn = (node: Element | null): boolean =>
    Boolean(node && !node.contains(scope) && !node.getElementsByTagName('input')[2]);
  const parent = parentElementOf(element);
  return [element, parent, parent && parentElementOf(parent)]
    .map((node) => (isOwn(node) ? node!.getAttribute('class') : ''))
    .join(' ');
}

export const isAmongTags = (element: Element, scope: Element): boolean =>
  TAGS.test(classesAround(element, scope));

export const isSearchBox = (input: Element): boolean =>
  input.matches('[type=search],:is(search,[role=search]) *') ||
  /^(q|s|k|query|search|keys?)$/.test(nameOf(input as Control));

/** The notation of a date field, from whatever the page says about it. */
export function notationOf(input: Control): string | undefined {
  const formats = Object.entries(input.dataset).flatMap(([name, value]) =>
    /format|mask/i.test(name) ? value! : [],
  );
  return [input.placeholder, ...formats, input.title, labelOf(input), hintOf(input)]
    .map(notationIn)
    .find(Boolean);
}

/** A date that cannot be typed is picked, or only shown. */
const hasPicker = (input: Control): boolean =>
  input.tabIndex >= 0 &&
  (getComputedStyle(input).cursor === 'pointer' ||
    !input.defaultValue ||
    document.querySelector('body>:is([class*=picker],[id*=picker])') !== null);

export const takesTime = (input: Control): boolean =>
  /(^|[^a-z]|\bv)time(field|-?picker)?\W*$/i.test(input.className) ||
  /^(time|uhrzeit|heure|hora)$/i.test(labelOf(input));

function isDateBox(input: Control, classes: string): boolean {
  // One part of a date, such as its day, is an ordinary field.
  if (
    input.maxLength > 0
      ? input.maxLength < 6
      : input.inputMode === 'numeric' && !notationIn(input.placeholder)
  ) {
    return false;
  }
  const twins = nameOf(input)
    ? []
    : [input.previousElementSibling, input.nextElementSibling].filter((twin) => twin?.matches('input'));
  const marks = [
    classes,
    input.id,
    ...Object.values(input.dataset),
    ...twins.map((twin) => twin!.className),
  ].join(' ');
  if (PICKS_DATE.test(marks) || /calendar/i.test(input.className)) {
    return !/time-?pick/i.test(marks) || /date/i.test(marks);
  }
  const saysDate = [nameOf(input), labelOf(input), input.placeholder].some((words) => DATE_WORD.test(words));
  return input.readOnly ? saysDate && hasPicker(input) : saysDate || notationOf(input) !== undefined;
}

export function kindOfTextBox(input: Control, scope: HTMLElement): WidgetKind | undefined {
  const classes = classesAround(input, scope);
  if (isDateBox(input, classes)) return 'date';
  if (input.readOnly) return undefined;
  if (SUGGESTS.test(`${classes} ${Object.keys(input.dataset)}`)) return nameOf(input) ? 'suggest' : 'list';
  if (nameOf(input)) return takesTime(input) ? 'text' : undefined;
  return TAGS.test(classes) ? 'list' : 'text';
}
