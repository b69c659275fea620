import { keepOnOneLine, mark, wholeNumber, writeLines, type Place } from './place.js';
import { collapse, escapeMarkdown, withoutInvisible } from './text.js';
import { attribute, matches } from '../dom/tree.js';
import type { Look } from './visibility.js';
import { Gap } from './writer.js';

const WORD_TAG = /^(a|span|time|relative-time|b|strong|button)$/;
const PARAGRAPH_TAG = /^(p|h[1-6r]|[dou]l|blockquote|pre|table|figure|article|section|fieldset|details)$/;

/** What sets the element's text apart from its neighbours'. */
export function gapAround(
  element: Element,
  tag: string,
  { look: { display }, list }: Place,
  outer: Look,
): Gap {
  if (tag === 'br') return Gap.line;
  // The browser makes a block of each item in a flex box, but a person reads a row of words and links as one
  // line.
  if (outer.display.endsWith('flex') && WORD_TAG.test(tag)) {
    return outer.style.flexDirection.startsWith('column') ? Gap.line : Gap.space;
  }
  if (/^(inline|contents|ruby.*|math)$/.test(display)) return tag === 'text' ? Gap.space : Gap.none;
  if (display === 'table-cell') return Gap.space;
  // Animated headlines put each letter in a box of its own.
  if (display.startsWith('inline-')) {
    return element.firstChild?.nodeValue?.length === 1 ? Gap.none : Gap.space;
  }
  return PARAGRAPH_TAG.test(tag) && !list ? Gap.paragraph : Gap.line;
}

function enterList(element: Element, tag: string, place: Place): void {
  const step = attribute(element, 'reversed') === null ? 1 : -1;
  const start = wholeNumber(element, 'start');
  const first = Number.isNaN(start) ? (step > 0 ? 1 : element.childElementCount) : start;
  place.list = { step, next: tag === 'ol' ? first : undefined };
}

function enterItem(element: Element, { list, out, reading }: Place): void {
  let marker = '- ';
  if (list?.next !== undefined) {
    const number = wholeNumber(element, 'value') || list.next;
    list.next = number + list.step;
    marker = `${number}. `;
  }
  out.gap(Gap.line);
  reading.onLeave(out.nest(marker, ' '.repeat(marker.length)));
}

function enterCodeBlock(place: Place): void {
  const { parts, links } = (place.verbatim = { parts: [] as string[], links: new Map<string, string>() });
  place.reading.onLeave(() => {
    const code = withoutInvisible(parts.join('')).trimEnd();
    const fence = '`'.repeat(
      (code.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3),
    );
    if (code) writeLines([fence, ...code.split('\n'), fence], place);
    const listed = [...links].map(
      ([url, text]) => `[${escapeMarkdown(text, { inBrackets: true, startsLine: false })}](${url})`,
    );
    if (listed.length) writeLines([listed.join(' ')], place);
  });
}

/** Inside a code block, an element can only break the line or be a link. */
export function enterCodePart(element: Element, tag: string, gap: Gap, { verbatim, reading }: Place): void {
  const { parts, links } = verbatim!;
  if (tag === 'br' || (gap >= Gap.line && parts.at(-1)?.endsWith('\n') === false)) parts.push('\n');
  const url = tag === 'a' && reading.addresses.of(attribute(element, 'href'));
  if (!url) return;
  const start = parts.length;
  reading.onLeave(() => parts.length > start && links.set(url, collapse(parts.slice(start).join('')).trim()));
}

/** Marks headings, lists, quotes and code blocks. */
export function enterBlock(element: Element, tag: string, role: string, place: Place): void {
  const { out, reading } = place;
  if (out.oneLine) return;
  if (/^h[1-6]$/.test(tag) || role === 'heading') {
    const level = Math.min(Math.max(wholeNumber(element, 'level') || Number(tag[1]) || 2, 1), 6);
    mark(place, `${'#'.repeat(level)} `, '');
    keepOnOneLine(place);
  } else if (/^(ul|ol|menu)$/.test(tag) || role === 'list') enterList(element, tag, place);
  else if (tag === 'li' || role === 'listitem') enterItem(element, place);
  else if (tag === 'blockquote') reading.onLeave(out.nest('> ', '> '));
  else if (tag === 'dd') reading.onLeave(out.nest(': ', '  '));
  else if (tag === 'pre') enterCodeBlock(place);
  else if (tag === 'summary' && matches(element, 'details:not([open])>*')) mark(place, '', ' (collapsed)');
}
