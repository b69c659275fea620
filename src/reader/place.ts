import type { Addresses } from './addresses.js';
import type { Grid, Row } from './grid.js';
import { collapse, escapeMarkdown } from './text.js';
import { attribute, matches, parentElementOf } from '../dom/tree.js';
import type { Look } from './visibility.js';
import { Gap, type Writer } from './writer.js';

export interface MarkdownOptions {
  /** What relative links are resolved against. A fetched document needs the URL that it came from. */
  baseUrl?: string;
  /** Leaves out an element and all that is in it. */
  skip?: (element: Element) => boolean;
  /** Leaves out the navigation, banner, footer and sidebars found inside the nodes. */
  withoutFurniture?: boolean;
  /** Prints what form fields hold, except secrets. */
  withValues?: boolean;
  /** Marks further elements as buttons, besides `<button>`. */
  isButton?: (element: Element) => boolean;
  /**
   * Prints every field with its kind and value, and puts the selector in braces after each link, button and
   * field.
   */
  selectorFor?: (control: Element) => string | undefined;
}

/** What all places in one reading share. */
export interface Reading extends MarkdownOptions {
  addresses: Addresses;
  /** The node being read, which the caller asked for by name. */
  root: Node;
  /** The tables met so far. */
  grids: Grid[];
  /** Runs `leave` when the children of the current element have been read. The last one given runs first. */
  onLeave(leave: () => void): void;
}

/** What an element hands down to its children. */
export interface Place {
  reading: Reading;
  look: Look;
  out: Writer;
  /**
   * Inside a link, button or cell:
   * gathers the words meant for screen readers, to stand in if it shows no text.
   */
  standIn?: string[];
  inBrackets?: boolean;
  inCode?: boolean;
  /** Inside a code block: gathers its text as it is, and its links, which Markdown allows only outside. */
  verbatim?: { parts: string[]; links: Map<string, string> };
  /** Inside a list: the number of the next item, if it is numbered. */
  list?: { next?: number; step: number };
  /** Inside a table of data, outside its cells. */
  rows?: Row[];
}

export const labelOf = (element: Element): string =>
  (attribute(element, 'aria-label') ?? attribute(element, 'title') ?? '').trim();

/** The number in an attribute or in its ARIA twin; else NaN. */
export const wholeNumber = (element: Element, name: string): number =>
  parseInt(attribute(element, name) ?? attribute(element, `aria-${name}`) ?? '');

/** Writes a page's words as running text. */
export function say(words: string, { out, inBrackets = false, inCode }: Place): void {
  const spaced = collapse(words);
  const text = spaced.trim();
  if (spaced.startsWith(' ')) out.gap(Gap.space);
  if (!text) return;
  out.write(
    inCode && !inBrackets ? text : escapeMarkdown(text, { inBrackets, startsLine: out.startsLine }),
    text,
  );
  if (spaced.endsWith(' ')) out.gap(Gap.space);
}

/**
 * Puts marks around the current element's text, if it turns out to have any.
 * Marks that change the `meaning` stay in plain text too.
 */
export function mark({ out, reading }: Place, before: string, after: string, kind?: 'meaning'): void {
  reading.onLeave(out.span(before, after, !!kind));
}

export function keepOnOneLine({ out, reading }: Place): void {
  out.oneLine++;
  reading.onLeave(() => out.oneLine--);
}

/** The tooltip of an icon may stand on a wrapper that holds nothing else. */
function wrapperLabelOf(element: Element): string {
  const wrapper = matches(element, ':only-child') && parentElementOf(element);
  return wrapper && !wrapper.textContent.trim() ? labelOf(wrapper) : '';
}

export function nameIfEmpty(element: Element, place: Place, lastResort = ''): void {
  const start = place.out.position;
  const standIn: string[] = (place.standIn = []);
  place.reading.onLeave(
    () =>
      place.out.position === start &&
      say(
        labelOf(element) ||
          standIn.join('').trim() ||
          (lastResort && (wrapperLabelOf(element) || lastResort)),
        place,
      ),
  );
}

export function writeLines(lines: string[], { out }: Place): void {
  for (const line of lines) {
    out.gap(Gap.line);
    out.write(line);
  }
}
