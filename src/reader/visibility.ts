import { InertStyles, NO_STYLE, type Style } from './inert-styles.js';
import {
  attribute,
  documentOf,
  isElement,
  isOwnUi,
  isUnslotted,
  matches,
  parentOf,
  tagOf,
} from '../dom/tree.js';

/** How an element is drawn. */
export interface Look {
  /**
   * `unseen` is laid out where no eye finds it, as text for screen readers is.
   * `absent` is not drawn. Both cover descendants.
   */
  presence: 'shown' | 'unseen' | 'absent';
  display: string;
  /** Reading a computed value is most of the reader's time, so each is read only where it matters. */
  style: Style;
}

const PAGE: Look = { presence: 'shown', display: 'block', style: NO_STYLE };
const ABSENT: Look = { ...PAGE, presence: 'absent' };

const NEVER_DRAWN =
  /^(head|script|style|noscript|title|desc|defs|symbol|metadata|datalist|rp|annotation|annotation-xml|noembed|noframes)$/;
const BLOCK_TAG =
  /^(address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|hgroup|legend|li|main|menu|nav|[ou]l|p|pre|search|section|summary|table|tr)$/;
/**
 * Pages hide the native box of these and draw their own; live regions are spoken to people as they change,
 * though a combobox's only tells how to work it.
 */
const MEANT_FOR_PEOPLE =
  '[type=checkbox],[type=radio],[type=file],[role=alert],:is([role=status],[aria-live=polite],[aria-live=assertive]):not([role=combobox]~[role=status])';
/** Pixels out of its container from which a box counts as put away. */
const FAR = 500;

const pixels = (value: string): number => parseFloat(value) * (/\d(px|%)?$/.test(value) ? 1 : 16);

/** Unlike `display`, a descendant may turn `visibility` back on. */
export const isInvisible = ({ style }: Look): boolean => /hidden|collapse/.test(style.visibility);
/** Whether an element's own text has no size, or is pushed out of its box. */
export const isTextless = ({ style }: Look): boolean =>
  pixels(style.fontSize) < 2 || pixels(style.textIndent) <= -FAR;
export const keepsLines = ({ style }: Look): boolean => /^(pre|break-spaces)/.test(style.whiteSpace);

function isOutOfSight(style: Style): boolean {
  const clips = /hidden|clip/.test(style.overflowY);
  const isMoved = /absolute|fixed|relative/.test(style.position);
  if (!clips && !isMoved) return false;
  if (
    /^(inset\((50|100)%|circle\(0)/.test(style.clipPath) ||
    /^(matrix\(0, 0, 0, 0|scale\(0\))/.test(style.transform)
  ) {
    return true;
  }
  // A box of no height that is all padding keeps the shape of a picture.
  const isFlat =
    clips && [style.height, style.maxHeight, style.width].some((size) => /^[01](px)?$/.test(size));
  if (isFlat && !(pixels(style.paddingTop) > 1 || pixels(style.paddingBottom) > 1)) return true;
  const isFar = (edge: string, size: 'width' | 'height'): boolean =>
    pixels(edge) <= -FAR && pixels(edge) + (pixels(style[size]) || 0) <= -FAR;
  return (
    isMoved &&
    (/^rect\(([01]px,? ?){4}\)/.test(style.clip) ||
      isFar(style.direction === 'rtl' ? style.right : style.left, 'width') ||
      isFar(style.top, 'height'))
  );
}

/** A message that has just begun to fade in, or content that does so when it is scrolled to. */
function willFadeIn(element: Element, style: Style): boolean {
  return (
    element.getAnimations().length > 0 ||
    (parseFloat(style.transitionDuration) > 0 && element.getBoundingClientRect().top > innerHeight)
  );
}

/** Whether `parent` is a closed `<details>` that keeps `child` folded away. */
export const isFoldedAway = (child: Node, parent: Element): boolean =>
  tagOf(parent) === 'details' &&
  attribute(parent, 'open') === null &&
  !(isElement(child) && tagOf(child) === 'summary');

/** A fetched document does not change, so its style sheets are read once. */
const inertStyles = new WeakMap<Document, InertStyles>();

/**
 * Judges what a person sees of one document, live or fetched.
 * It remembers its answers, so make one for each reading.
 */
export class Sight {
  readonly #inert?: InertStyles;
  readonly #placed = new Map<Element, Look>();

  constructor(node: Node) {
    const owner = documentOf(node);
    if (owner.defaultView) return;
    this.#inert = inertStyles.get(owner) ?? new InertStyles(owner);
    inertStyles.set(owner, this.#inert);
  }

  /** The look of an element whose parent is drawn as `outer`. */
  look(element: Element, outer: Look): Look {
    const tag = tagOf(element);
    if (NEVER_DRAWN.test(tag) || isOwnUi(element)) return ABSENT;
    // Sites hide the whole page until a script has run.
    if (tag === 'html' || (tag === 'body' && this.#inert)) return PAGE;
    if (tag === 'template') return this.#inert && attribute(element, 'shadowrootmode') ? outer : ABSENT;
    const style = this.#inert?.of(element, outer.style) ?? getComputedStyle(element);
    const display =
      style.display || (BLOCK_TAG.test(tag) ? 'block' : /^t[dh]$/.test(tag) ? 'table-cell' : 'inline');
    // The browser makes a block of whatever is taken out of the flow, and clips no inline box.
    const isBox = display !== 'inline' || !!this.#inert;
    if (display === 'none' || (isBox && style.contentVisibility === 'hidden')) return ABSENT;

    const isFaded = style.opacity === '0' && (!!this.#inert || !willFadeIn(element, style));
    const isUnseen =
      tag !== 'body' && (isFaded || (isBox && isOutOfSight(style))) && !matches(element, MEANT_FOR_PEOPLE);
    return { presence: isUnseen ? 'unseen' : outer.presence, display, style };
  }

  /** The look of whatever `node` is drawn in, with all its ancestors taken into account. */
  around(node: Node): Look {
    const line: Element[] = [];
    let ancestor = parentOf(node);
    for (; ancestor && !this.#placed.has(ancestor); ancestor = parentOf(ancestor)) line.push(ancestor);
    let outer = ancestor ? this.#placed.get(ancestor)! : PAGE;
    const isLeftOut = (child: Node): boolean =>
      isUnslotted(child) || (!!ancestor && isFoldedAway(child, ancestor));
    for (const element of line.reverse()) {
      outer = outer === ABSENT || isLeftOut(element) ? ABSENT : this.look(element, outer);
      this.#placed.set((ancestor = element), outer);
    }
    return isLeftOut(node) ? ABSENT : outer;
  }

  shows(element: Element): boolean {
    const outer = this.around(element);
    const look = outer === ABSENT ? outer : this.look(element, outer);
    return element.isConnected && look.presence === 'shown' && !isInvisible(look);
  }
}

/**
 * Whether a person can see the element, on the live page or in a fetched document.
 * For many elements, use one `Sight`.
 */
export const isShown = (element: Element): boolean => new Sight(element).shows(element);
