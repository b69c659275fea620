import { describeField, valueOf } from './fields.js';
import { isFurniture } from './furniture.js';
import { gridToMarkdown, toGrid, type Grid, type Row } from './grid.js';
import { collapse, escapeMarkdown, followable, withoutInvisible } from './text.js';
import { attribute, childrenOf, documentOf, isElement, isText, matches, parentOf, roleOf, tagOf } from './tree.js';
import { isFoldedAway, Sight, type Look } from './visibility.js';
import { Gap, Writer } from './writer.js';

export interface MarkdownOptions {
  /** What relative links are resolved against. A fetched document needs the URL that it came from. */
  baseUrl?: string;
  /** Leaves out an element and all that is in it. */
  skip?: (element: Element) => boolean;
  /** Leaves out the navigation, banner, footer and sidebars found inside the nodes. */
  withoutFurniture?: boolean;
  /** Prints what form fields hold, except secrets. */
  withValues?: boolean;
  /** Prints every field with its kind and value, and puts the selector in braces after each link, button and field. */
  selectorFor?: (control: Element) => string | undefined;
  /** Text alone, with no Markdown in it. */
  plain?: boolean;
}

/** What an element hands down to its children. */
interface Place {
  look: Look;
  out: Writer;
  /** Inside a link, button or cell: gathers the words meant for screen readers, to stand in if it shows no text. */
  standIn?: string[];
  inBrackets?: boolean;
  inCode?: boolean;
  /** Inside a code block: gathers its text as it is. */
  verbatim?: string[];
  /** Inside a list: the number of the next item, if it is numbered. */
  list?: { next?: number; step: number };
  /** Inside a table of data, outside its cells. */
  rows?: Row[];
}

/** Runs when all of an element's children have been read. */
type Leave = () => void;

const PARAGRAPH_TAG = /^(p|h[1-6r]|[dou]l|blockquote|pre|table|figure|article|section|fieldset|details)$/;
const BUTTON_ROLE = /^(button|tab|menuitem\w*|switch|checkbox|radio|option|link)$/;
const MEDIA_TAG = /^(iframe|video|audio|object|embed|canvas)$/;

const labelOf = (element: Element): string => (attribute(element, 'aria-label') ?? attribute(element, 'title') ?? '').trim();
const wholeNumber = (element: Element, name: string): number => parseInt(attribute(element, name) ?? attribute(element, `aria-${name}`) ?? '');

/** Old sites and e-mails lay pages out in tables, which are read as running text. */
function holdsData(table: Element): boolean {
  const { rows } = table as Partial<HTMLTableElement>;
  if (!rows || table.querySelector(':scope>thead,:scope>*>tr>th')) return true;
  return rows.length > 1 && !table.querySelector('table,h1,h2,form') && [...rows].some(({ cells }) => cells.length > 1);
}

export const isTable = (element: Element): boolean => /^(table|grid|treegrid)$/.test(roleOf(element) || tagOf(element));

function gapAround(tag: string, { display }: Look, element: Element): Gap {
  if (tag === 'br') return Gap.line;
  if (/^(inline|contents|ruby.*|math)$/.test(display)) return tag === 'text' ? Gap.space : Gap.none;
  // Animated headlines put each letter in a box of its own.
  if (/^(inline-|table-cell)/.test(display)) return display !== 'table-cell' && (element.firstChild as Text | null)?.length === 1 ? Gap.none : Gap.space;
  return PARAGRAPH_TAG.test(tag) ? Gap.paragraph : Gap.line;
}

/** One pass over some nodes, with a stack of its own so that no depth of nesting is too much. */
export class Reading {
  /** The tables that were met. */
  readonly grids: Grid[] = [];
  readonly #out = new Writer();
  readonly #options: MarkdownOptions;
  readonly #stack: ([Node, Place] | Leave)[] = [];
  #sight!: Sight;
  #baseUrl!: string;
  #root?: Node;

  constructor(nodes: Node[], options: MarkdownOptions) {
    this.#options = options;
    for (const node of nodes) {
      if (!this.#root || documentOf(node) !== documentOf(this.#root)) this.#open(documentOf(node));
      this.#root = node;
      const look = this.#sight.around(node);
      if (look.presence !== 'absent') this.#walk(node, { look, out: this.#out });
      this.#out.gap(Gap.line);
    }
  }

  get text(): string {
    return this.#out.toString();
  }

  #open(owner: Document): void {
    const { baseUrl } = this.#options;
    this.#sight = new Sight(owner);
    this.#baseUrl = baseUrl ? (URL.parse(owner.querySelector('base[href]')?.getAttribute('href') ?? '', baseUrl)?.href ?? baseUrl) : owner.baseURI;
  }

  #walk(root: Node, outer: Place): void {
    this.#stack.push([root, outer]);
    for (let step; (step = this.#stack.pop()); ) {
      if (typeof step === 'function') {
        step();
        continue;
      }
      const [node, place] = step;
      if (isText(node)) {
        this.#readText(node.data, place);
        continue;
      }
      const inner = isElement(node) ? this.#enter(node, place) : place;
      if (!inner) continue;
      const folds = isElement(node) && tagOf(node) === 'details';
      for (const child of childrenOf(node).reverse()) if (!folds || !isFoldedAway(child, node)) this.#stack.push([child, inner]);
    }
  }

  #readText(data: string, place: Place): void {
    const { look, out } = place;
    if (look.invisible) return;
    if (look.presence === 'unseen' || look.textless) {
      place.standIn?.push(data);
      if (!data.trim()) out.gap(Gap.space);
    } else if (place.verbatim) place.verbatim.push(data);
    else if (!look.keepsLines) this.#say(data, place);
    else {
      data.split('\n').forEach((line, index) => {
        if (index) out.gap(Gap.line);
        this.#say(line, place);
      });
    }
  }

  #say(words: string, { out, inBrackets = false, inCode }: Place): void {
    const spaced = collapse(words);
    const text = spaced.trim();
    if (spaced.startsWith(' ')) out.gap(Gap.space);
    if (!text) return;
    out.write(this.#options.plain || (inCode && !inBrackets) ? text : escapeMarkdown(text, { inBrackets, startsLine: out.startsLine }));
    if (spaced.endsWith(' ')) out.gap(Gap.space);
  }

  /** Gives the place of the element's children, or nothing if they are not to be read. */
  #enter(element: Element, outer: Place): Place | undefined {
    const { skip, withoutFurniture } = this.#options;
    const look = this.#sight.look(element, outer.look);
    if (look.presence === 'absent' || skip?.(element)) return undefined;
    if (element !== this.#root && (this.#isDecoration(element, outer) || (withoutFurniture && isFurniture(element)))) return undefined;
    const place = { ...outer, look };
    const tag = tagOf(element);
    const isField = /^(input|select|textarea)$/.test(tag);
    if (look.presence === 'unseen') return place.standIn && !isField ? place : undefined;

    const gap = gapAround(tag, look, element);
    if (place.verbatim) {
      if (gap >= Gap.line && (tag === 'br' || place.verbatim.at(-1)?.endsWith('\n') === false)) place.verbatim.push('\n');
      return isField ? undefined : place;
    }
    if (gap) {
      // Inside a list, blank lines would only take room.
      const breakText = (): void => outer.out.gap(outer.list ? (Math.min(gap, Gap.line) as Gap) : gap);
      breakText();
      this.#stack.push(breakText);
    }
    const role = roleOf(element);
    if (isField || tag === 'img' || role === 'img' || MEDIA_TAG.test(tag) || /^(progress|meter)$/.test(tag)) {
      if (!look.invisible) this.#readLeaf(element, tag, place);
      return undefined;
    }
    if (!this.#enterTablePart(element, role || tag, place)) this.#enterBlock(element, tag, role, place);
    this.#enterInline(element, tag, role, place);
    return place;
  }

  /** `aria-hidden` marks icons, copies and slides out of view, unless it is the visible twin of a text for screen readers. */
  #isDecoration(element: Element, outer: Place): boolean {
    if (attribute(element, 'aria-hidden') !== 'true') return false;
    return ![element.previousElementSibling, element.nextElementSibling].some((twin) => twin && this.#sight.look(twin, outer.look).presence === 'unseen');
  }

  /** Puts marks around the element's text, if it turns out to have any. */
  #mark({ out }: Place, before: string, after: string): void {
    if (this.#options.plain) return;
    const end = out.span(before);
    this.#stack.push(() => end(after));
  }

  #keepOnOneLine({ out }: Place): void {
    out.oneLine++;
    this.#stack.push(() => out.oneLine--);
  }

  #nameIfEmpty(element: Element, place: Place, lastResort = ''): void {
    const start = place.out.position;
    const standIn: string[] = (place.standIn = []);
    this.#stack.push(() => place.out.position === start && this.#say(labelOf(element) || standIn.join('').trim() || lastResort, place));
  }

  #selectorAfter(control: Element): string {
    const selector = this.#options.selectorFor?.(control);
    return selector ? `{${selector}}` : '';
  }

  #enterBlock(element: Element, tag: string, role: string, place: Place): void {
    const { out, list } = place;
    if (out.oneLine || this.#options.plain) return;
    if (/^h[1-6]$/.test(tag) || role === 'heading') {
      const level = Math.min(Math.max(wholeNumber(element, 'level') || Number(tag[1]) || 2, 1), 6);
      this.#mark(place, `${'#'.repeat(level)} `, '');
      this.#keepOnOneLine(place);
    } else if (/^(ul|ol|menu)$/.test(tag) || role === 'list') {
      const step = attribute(element, 'reversed') === null ? 1 : -1;
      const start = wholeNumber(element, 'start');
      place.list = { step, next: tag !== 'ol' ? undefined : Number.isNaN(start) ? (step > 0 ? 1 : element.childElementCount) : start };
    } else if (tag === 'li' || role === 'listitem') {
      const number = list?.next === undefined ? undefined : wholeNumber(element, 'value') || list.next;
      if (number !== undefined) list!.next = number + list!.step;
      const marker = number === undefined ? '- ' : `${number}. `;
      out.gap(Gap.line);
      this.#stack.push(out.nest(marker, ' '.repeat(marker.length)));
    } else if (tag === 'blockquote') this.#stack.push(out.nest('> ', '> '));
    else if (tag === 'dd') this.#stack.push(out.nest(': ', '  '));
    else if (tag === 'pre') this.#enterCodeBlock(place);
    else if (tag === 'summary' && matches(element, 'details:not([open])>*')) this.#mark(place, '', ' (collapsed)');
  }

  #enterCodeBlock(place: Place): void {
    const verbatim: string[] = (place.verbatim = []);
    this.#stack.push(() => {
      const code = withoutInvisible(verbatim.join('')).trimEnd();
      const fence = '`'.repeat((code.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
      if (code) this.#writeLines([fence, ...code.split('\n').map((line) => line || ' '), fence], place);
    });
  }

  #writeLines(lines: string[], { out }: Place): void {
    for (const line of lines) {
      out.gap(Gap.line);
      out.write(line);
    }
  }

  #enterTablePart(element: Element, kind: string, place: Place): boolean {
    const { rows, out } = place;
    if (!rows) {
      if (out.oneLine || !isTable(element) || !(element === this.#root || holdsData(element))) return false;
      const found: Row[] = (place.rows = []);
      this.#stack.push(() => {
        const grid = toGrid(found);
        this.grids.push(grid);
        this.#writeLines(gridToMarkdown(grid), place);
      });
    } else if (kind === 'tr' || kind === 'row') {
      const group = parentOf(element);
      rows.push({ cells: [], group, inHead: !!group && tagOf(group) === 'thead' });
    } else if (/^(t[dh]|(grid)?cell|(column|row)header)$/.test(kind) && rows.length) {
      const cellOut = Object.assign(new Writer(), { oneLine: 1 });
      const [columns, height] = [wholeNumber(element, 'colspan'), wholeNumber(element, 'rowspan')];
      const isHeader = kind === 'columnheader' || (kind === 'th' && !/^row/i.test(attribute(element, 'scope') ?? ''));
      const cell = { text: '', isHeader, columns: columns > 1 ? Math.min(columns, 1000) : 1, rows: height === 0 ? Infinity : height > 1 ? height : 1 };
      rows.at(-1)!.cells.push(cell);
      Object.assign(place, { out: cellOut, rows: undefined });
      this.#stack.push(() => (cell.text = cellOut.toString()));
      this.#nameIfEmpty(element, place);
    } else return false;
    return true;
  }

  #enterInline(element: Element, tag: string, role: string, place: Place): void {
    const { selectorFor, plain } = this.#options;
    const url = tag === 'a' ? followable(attribute(element, 'href'), this.#baseUrl) : undefined;
    const isControl = url || tag === 'button' || (selectorFor && (BUTTON_ROLE.test(role) || matches(element, 'a[href],summary,[onclick]')));
    if (isControl && !place.inBrackets && !place.look.invisible) {
      const state = matches(element, ':disabled,[aria-disabled=true]') ? ' (disabled)' : '';
      if (!url) place.out.gap(Gap.space);
      this.#mark(place, '[', `${state}]${url ? `(${url})` : ''}${this.#selectorAfter(element)}`);
      this.#keepOnOneLine(place);
      place.inBrackets = true;
      this.#nameIfEmpty(element, place, plain ? '' : url ? 'link' : selectorFor && 'button');
    } else if (tag === 'code' && !place.inCode) {
      place.inCode = true;
      this.#mark(place, '`', '`');
    } else if (tag === 'svg') this.#readPicture(labelOf(element) || (element.querySelector(':scope>title')?.textContent ?? ''), place);
    else if (tag === 'rt') this.#mark(place, '(', ')');
    else if (tag === 'sup' && /^\d+$/.test(element.firstChild?.nodeValue ?? '')) this.#mark(place, '^', '');
    else if (selectorFor && matches(element, '[contenteditable]:not([contenteditable=false])')) this.#mark(place, '[editable: ', `]${this.#selectorAfter(element)}`);
    if (place.look.struck) this.#mark(place, '~~', '~~');
  }

  #readPicture(description: string, place: Place): void {
    const end = place.out.span(this.#options.plain ? '' : '![');
    this.#say(description.trim(), { ...place, inBrackets: true });
    end(this.#options.plain ? '' : ']');
  }

  /** Reads an element whose children are not drawn as text. */
  #readLeaf(element: Element, tag: string, place: Place): void {
    const { selectorFor, withValues } = this.#options;
    const { type, value } = element as HTMLInputElement;
    if (tag === 'input' && /^(submit|button|reset|image)$/.test(type)) {
      this.#enterInline(element, 'button', '', place);
      this.#say(type === 'image' ? (attribute(element, 'alt') ?? '') : value, place);
    } else if (/^(input|select|textarea)$/.test(tag)) {
      if (type === 'hidden') return;
      if (selectorFor) this.#say(` ${describeField(element)}${this.#selectorAfter(element)} `, { ...place, inCode: true, inBrackets: false });
      else this.#say(withValues ? ` ${valueOf(element)} ` : ' ', place);
    } else if (tag === 'progress' || tag === 'meter') {
      if (attribute(element, 'value')) this.#say(` ${value} of ${(element as HTMLMeterElement).max} `, place);
    } else {
      const description = attribute(element, 'alt') ?? (labelOf(element) || element.querySelector(':scope>title')?.textContent) ?? '';
      const url = MEDIA_TAG.test(tag) && description && followable(attribute(element, 'src'), this.#baseUrl);
      if (url) this.#mark(place, '', `(${url})`);
      this.#readPicture(description, place);
    }
  }
}
