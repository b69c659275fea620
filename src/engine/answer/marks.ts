// Finds the messages on a page, and the fields that it flags as wrong.
import { digestOf } from '../../core/digest.js';
import { nameOf, type Control } from '../../dom/controls.js';
import { tidy } from '../../dom/labels.js';
import { focusedElement, isElement, isOwnUi, matches, parentOf, tagOf } from '../../dom/tree.js';
import { Sight } from '../../reader/visibility.js';
import { boxHueOf, fillHueOf, textHueOf, type Hue } from './colours.js';
import { FIELDS, messageBy, messageIn } from './field-errors.js';
import { markedAs, type MarkedAs } from './markup-words.js';
import { soundsDone, soundsHarmless, soundsLikeFailure, soundsLikeSuccess } from './sentence-words.js';

/** `red` is a sentence that only its colour sets off. */
export type Tone = MarkedAs | 'red';

export interface Mark {
  element: Element;
  tone: Tone;
  message: string;
  /** The name of the field, if the element is one that is flagged. */
  field?: string;
  /** It matches the author's `error`. */
  isAuthors?: boolean;
  /** Equal for the same mark on another copy of the page. */
  id: number;
}

const FLAGGED = '[aria-invalid=true i],.is-invalid,.input-validation-error,.wpcf7-not-valid';
const NO_MESSAGES_INSIDE = /^(script|style|svg|select|textarea|pre|code|template|button|nav)$/;
const NEVER_A_MESSAGE = /^(html|body|main|form|a|input|img|i|table|tbody|tr|option)$/;
/** A strong colour is ordinary for many of these. */
const COLOURED_BY_DESIGN =
  'a,label,legend,summary,h1,h2,h3,h4,h5,h6,th,del,s,footer,header,[role=button],[role=menu]';
/** As in "* required fields". */
const FOOTNOTE = /^\s*\*\s*(required|mandatory|indicates|denotes|pflicht|champs)/i;
/** A longer text is content, whatever its class. */
const MAX_LENGTH = { error: 3000, other: 600 };
/** The rows of a longer table are data. */
const MAX_LAYOUT_ROWS = 30;

function toneOf(element: Element, marked: MarkedAs, message: string): Tone {
  if (marked === 'error' || marked === 'warning') return marked;
  if (soundsLikeFailure(message)) return 'warning';
  if (marked === 'success') return marked;
  const hue = boxHueOf(element);
  if (hue === 'red' || (hue === 'amber' && !soundsLikeSuccess(message))) return 'warning';
  if (hue === 'green' || soundsLikeSuccess(message)) return 'success';
  return soundsHarmless(message) && !/\balert\b/.test(element.getAttribute('class') ?? '') ? 'plain' : marked;
}

/** A price, an asterisk or a single word is no sentence. */
const isSentence = (text: string): boolean => /\p{L}{2}\P{L}+\p{L}.*\p{L}|[\u3040-\u9fff]{4}/u.test(text);

function ownText(element: Element): string {
  let text = '';
  for (let child = element.firstChild; child; child = child.nextSibling) {
    if (child.nodeType === Node.TEXT_NODE) text += (child as Text).data;
  }
  return text;
}

/** The hue of an element's own words, or of the box that it draws around those of its children. */
function ownHueOf(element: Element): Hue | undefined {
  const isStyled = element.hasAttribute('class') || element.hasAttribute('style');
  if (/\p{L}{2}/u.test(ownText(element)) || (isStyled && element.matches('ul,ol'))) return textHueOf(element);
  const fill = isStyled && element.localName === 'div' ? fillHueOf(element) : undefined;
  return fill && !element.querySelector(`${FIELDS},nav,h1`) ? fill : undefined;
}

/** The tone of an element that only its colour makes a message. */
function toneByColour(element: Element): Tone | undefined {
  const hue = ownHueOf(element);
  if (!hue || element.closest(COLOURED_BY_DESIGN)) return undefined;
  const isPageColour = parentOf(element) && textHueOf(element.ownerDocument.body) === hue;
  const text = element.textContent;
  if (isPageColour || text.length >= MAX_LENGTH.other || FOOTNOTE.test(text)) return undefined;
  if (hue === 'green') return soundsDone(tidy(text)) ? 'plain' : undefined;
  if (hue === 'red') {
    return isSentence(text) || soundsLikeFailure(text) || element.closest('form') ? 'red' : undefined;
  }
  // Brown is a shade of amber too, and a common colour of text.
  return fillHueOf(element) === 'amber' && isSentence(text) && !soundsHarmless(text) ? 'alert' : undefined;
}

function toMark(element: Element, tone: Tone, message: string, field?: string): Mark {
  return { element, tone, message, field, id: digestOf(`${tone} ${field ?? ''} ${message}`) };
}

/** The marks that one element makes. */
function marksAt(element: Element, isInData: boolean): Mark[] {
  const flag = (field: Element): Mark =>
    toMark(field, 'error', messageBy(field), nameOf(field as Control) || field.id);
  if (matches(element, FLAGGED) && !matches(element, 'form,fieldset,:has(input)')) return [flag(element)];
  const control = element as Control;
  // `reportValidity` shows its message in a bubble of the browser's, and focuses the field.
  if (control.validity?.customError && element === focusedElement()) {
    return [toMark(element, 'error', control.validationMessage, nameOf(control) || element.id)];
  }
  if (NEVER_A_MESSAGE.test(tagOf(element))) return [];
  const marked = markedAs(element);
  // In a table of records, a cell that is classed as an error is a message only if it reads like one.
  const isRecord =
    isInData && (marked !== 'error' || !(element.closest('form') || isSentence(element.textContent)));
  if (!marked || isRecord) {
    const tone = isInData ? undefined : toneByColour(element);
    return tone ? [toMark(element, tone, tidy(messageIn(element)))] : [];
  }
  const fields = [...element.querySelectorAll(FIELDS)];
  if (fields.length) {
    // A wrapper that is classed as an error flags its field.
    const names = new Set(fields.map((field) => nameOf(field as Control)));
    return marked === 'error' && names.size === 1 ? [flag(fields[0]!)] : [];
  }
  if (element.textContent.length > MAX_LENGTH.error * 4) return [];
  const message = tidy(messageIn(element));
  const isTooLong = message.length > MAX_LENGTH[marked === 'error' ? marked : 'other'];
  // Routers announce each new page's title in a live region.
  if (isTooLong || !/\p{L}/u.test(message) || message === element.ownerDocument.title) return [];
  return [toMark(element, toneOf(element, marked, message), message)];
}

/** Read from the prototype, since a form's fields shadow its members by name. */
function* childElementsOf(parent: Node): Generator<Element> {
  const step = (node: Node, way: 'firstChild' | 'nextSibling'): Node | null =>
    Reflect.get(Node.prototype, way, node);
  for (let child = step(parent, 'firstChild'); child; child = step(child, 'nextSibling')) {
    if (isElement(child)) yield child;
  }
}

function collect(parent: ParentNode, isInData: boolean, found: Mark[]): void {
  for (const element of childElementsOf(parent)) {
    const tag = tagOf(element);
    if (isOwnUi(element) || tag === 'head') continue;
    const own = NO_MESSAGES_INSIDE.test(tag) && !matches(element, FLAGGED) ? [] : marksAt(element, isInData);
    const inside: Mark[] = [];
    const isData =
      tag === 'tbody' && (element.childElementCount > MAX_LAYOUT_ROWS || !!element.previousElementSibling);
    if (!NO_MESSAGES_INSIDE.test(tag)) collect(element, isInData || isData, inside);
    for (const mark of merged(own, inside)) found.push(mark);
  }
}

/** A list of messages is no message itself, and the red words of an error are not a second one. */
function merged([own]: Mark[], inside: Mark[]): Mark[] {
  if (!own) return inside;
  if (own.field !== undefined) return [own, ...inside.filter(({ element }) => element !== own.element)];
  const says = ({ tone }: Mark): boolean => /error|warning|success/.test(tone);
  const isOnlyByWords = own.tone !== markedAs(own.element);
  if (inside.some(says) && (!says(own) || isOnlyByWords)) return inside;
  return [own, ...inside.filter(({ tone }) => tone === 'error' && own.tone !== 'error')];
}

/** Every mark on show in these trees, live or fetched. `errorSelector` is the author's own. */
export function findMarks(roots: (Document | ShadowRoot)[], errorSelector?: string): Mark[] {
  const sight = new Sight(roots[0]!);
  const found: Mark[] = [];
  for (const root of roots) collect(root, false, found);
  const authors = (errorSelector ? roots.flatMap((root) => [...root.querySelectorAll(errorSelector)]) : [])
    .map((element) => ({ ...toMark(element, 'error', tidy(messageIn(element))), isAuthors: true }))
    .filter(({ message }) => /[\p{L}\p{N}]/u.test(message));
  const isAuthors = (mark: Mark): boolean =>
    mark.field === undefined && authors.some(({ element }) => element.contains(mark.element));
  // A styled checkbox hides its input, so a field counts as shown if its surroundings are.
  return [...authors, ...found.filter((mark) => !isAuthors(mark))].filter(({ element, field }) =>
    sight.shows(field === undefined ? element : (parentOf(element) ?? element)),
  );
}

/** Adds the messages that said something and have gone since, as a toast does. */
export function withVanished(marks: Mark[], earlier: Mark[]): Mark[] {
  const ids = new Set(marks.map(({ id }) => id));
  return [
    ...marks,
    ...earlier.filter(({ id, tone, field }) => !ids.has(id) && tone !== 'plain' && field === undefined),
  ];
}
