import { describeField, valueOf } from './fields.js';
import { keepOnOneLine, labelOf, mark, nameIfEmpty, say, writeLines, type Place } from './place.js';
import { collapse, escapeMarkdown, withoutInvisible } from './text.js';
import { attribute, matches, parentElementOf } from '../dom/tree.js';
import { isInvisible } from './visibility.js';
import { Gap } from './writer.js';

const BUTTON_ROLE = /^(button|tab|menuitem\w*|switch|checkbox|radio|option|link)$/;
const FIELD_TAG = /^(input|select|textarea)$/;
const MEDIA_TAG = /^(iframe|video|audio|object|embed|canvas)$/;

/** Whether the element's children are not drawn as text. */
export const isLeaf = (tag: string, role: string): boolean =>
  FIELD_TAG.test(tag) || MEDIA_TAG.test(tag) || /^(img|progress|meter)$/.test(tag) || role === 'img';

function selectorAfter(control: Element, { reading }: Place): string {
  const selector = reading.selectorFor?.(control);
  return selector ? `{${selector}}` : '';
}

function enterControl(element: Element, place: Place, url?: string): void {
  const state = matches(element, ':disabled,[aria-disabled=true]') ? ' (disabled)' : '';
  if (!url) place.out.gap(Gap.space);
  mark(place, '[', `${state}]${url ? `(${url})` : ''}${selectorAfter(element, place)}`);
  keepOnOneLine(place);
  place.inBrackets = true;
  // A link with no words that stays on the page is the anchor beside a heading.
  const isWorthNaming = !!place.reading.selectorFor || (!!url && !url.startsWith('#'));
  nameIfEmpty(element, place, isWorthNaming ? (url ? 'link' : 'button') : '');
}

function readPicture(element: Element, place: Place, url?: string): void {
  const description =
    attribute(element, 'alt') ??
    (labelOf(element) || element.querySelector(':scope>title')?.textContent) ??
    '';
  // An icon often repeats the words beside it.
  if (!url && description.trim() === parentElementOf(element)?.textContent.trim() && !element.firstChild) {
    return;
  }
  const end = place.out.span('![', url ? `](${url})` : ']');
  say(description.trim(), { ...place, inBrackets: true });
  end();
}

/** Marks links, buttons, code and the few styles that change what text means. */
export function enterInline(element: Element, tag: string, role: string, place: Place): void {
  const { selectorFor, isButton } = place.reading;
  const isMarkedButton = isButton?.(element);
  const url =
    tag === 'a' && !isMarkedButton ? place.reading.addresses.of(attribute(element, 'href')) : undefined;
  const isControl =
    url ||
    tag === 'button' ||
    isMarkedButton ||
    (selectorFor && (BUTTON_ROLE.test(role) || matches(element, 'a[href],summary,[onclick]')));
  if (isControl && !place.inBrackets && !isInvisible(place.look)) enterControl(element, place, url);
  else if (tag === 'code' && !place.inCode) {
    place.inCode = true;
    mark(place, '`', '`');
  } else if (tag === 'svg' && !isInvisible(place.look)) readPicture(element, place);
  else if (tag === 'rt') mark(place, '(', ')', 'meaning');
  else if (tag === 'sup' && /^\d+$/.test(element.firstChild?.nodeValue ?? '')) {
    mark(place, '^', '', 'meaning');
  } else if (selectorFor && matches(element, '[contenteditable]:not([contenteditable=false])')) {
    mark(place, '[editable: ', `]${selectorAfter(element, place)}`);
    nameIfEmpty(element, place, 'empty');
  }
  if (/^(del|s|strike)$/.test(tag) || place.look.style.textDecorationLine.includes('line-through')) {
    mark(place, '~~', '~~', 'meaning');
  }
}

/** The line breaks and indentation in a text area are part of its value. */
function sayValue(value: string, place: Place): void {
  const { out } = place;
  if (out.oneLine || !value.includes('\n')) return say(value, place);
  out.gap(Gap.line);
  const lines = withoutInvisible(value).trimEnd().split('\n');
  writeLines(
    lines.map((line) => escapeMarkdown(line, { inBrackets: false, startsLine: true })),
    place,
  );
  out.gap(Gap.line);
}

function readField(element: Element, place: Place): void {
  const { type, value } = element as HTMLInputElement;
  const { out, reading } = place;
  if (type === 'hidden') return;
  if (/^(submit|button|reset|image)$/.test(type)) {
    enterControl(element, place);
    return say(type === 'image' ? (attribute(element, 'alt') ?? '') : value, place);
  }
  out.gap(Gap.space);
  if (reading.selectorFor) out.write(collapse(describeField(element)) + selectorAfter(element, place));
  else if (reading.withValues) sayValue(valueOf(element), place);
  out.gap(Gap.space);
}

export function readLeaf(element: Element, tag: string, place: Place): void {
  if (FIELD_TAG.test(tag)) readField(element, place);
  else if (tag === 'progress' || tag === 'meter') {
    const { value, max } = element as HTMLMeterElement;
    if (attribute(element, 'value')) say(` ${value} of ${max} `, place);
  } else {
    readPicture(
      element,
      place,
      MEDIA_TAG.test(tag) ? place.reading.addresses.of(attribute(element, 'src')) : undefined,
    );
  }
}
