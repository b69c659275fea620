import { InertStyles } from './inert-styles.js';
import { attribute, documentOf, isElement, isOwnUi, isUnslotted, matches, parentOf, tagOf } from './tree.js';

/** How an element is drawn. */
export interface Look {
  /** `unseen` is laid out where no eye finds it, as text for screen readers is. `absent` is not drawn. Both cover descendants. */
  presence: 'shown' | 'unseen' | 'absent';
  display: string;
  /** `visibility`, which a descendant may turn back on. */
  invisible: boolean;
  /** Its own text has no size, or is pushed out of the box. */
  textless: boolean;
  keepsLines: boolean;
  struck: boolean;
}

type Style = (property: string) => string;

const PAGE: Look = { presence: 'shown', display: 'block', invisible: false, textless: false, keepsLines: false, struck: false };
const ABSENT: Look = { ...PAGE, presence: 'absent' };

const NEVER_DRAWN = /^(head|script|style|noscript|title|desc|defs|symbol|metadata|datalist|rp|annotation|annotation-xml|noembed|noframes)$/;
const BLOCK_TAG =
  /^(address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|hgroup|legend|li|main|menu|nav|[ou]l|p|pre|search|section|summary|table|tr)$/;
/** Pages hide the native box of these and draw their own; live regions are spoken to people as they change. */
const MEANT_FOR_PEOPLE = '[type=checkbox],[type=radio],[type=file],[role=alert],[role=status],[aria-live=polite],[aria-live=assertive]';
/** Pixels out of its container from which a box counts as put away. */
const FAR = 500;

const pixels = (value: string): number => parseFloat(value) * (/em$/.test(value) ? 16 : 1);

function isOutOfSight(style: Style): boolean {
  if (/^(inset\((50|100)%|circle\(0)/.test(style('clip-path')) || /^(matrix\(0, 0, 0, 0|scale\(0\))/.test(style('transform'))) return true;
  if (/hidden|clip/.test(style('overflow-y')) && ['height', 'max-height', 'width'].some((size) => /^(0|1px|0px)$/.test(style(size)))) return true;
  if (!/absolute|fixed|relative/.test(style('position'))) return false;
  const isFar = (edge: string, size: string): boolean => pixels(style(edge)) + (pixels(style(size)) || 0) <= -FAR;
  return /^rect\(([01]px,? ?){4}\)/.test(style('clip')) || isFar(style('direction') === 'rtl' ? 'right' : 'left', 'width') || isFar('top', 'height');
}

/** A message that has just begun to fade in, or content that does so when it is scrolled to. */
function willFadeIn(element: Element, style: Style): boolean {
  return element.getAnimations().length > 0 || (parseFloat(style('transition-duration')) > 0 && element.getBoundingClientRect().top > innerHeight);
}

/** Whether `parent` is a closed `<details>` that keeps `child` folded away. */
export const isFoldedAway = (child: Node, parent: Element): boolean =>
  tagOf(parent) === 'details' && attribute(parent, 'open') === null && !(isElement(child) && tagOf(child) === 'summary');

/** A fetched document does not change, so its style sheets are read once. */
const inertStyles = new WeakMap<Document, InertStyles>();

/** Judges what a person sees of one document, live or fetched. It remembers its answers, so make one for each reading. */
export class Sight {
  readonly #inert?: InertStyles;
  readonly #placed = new Map<Element, Look>();

  constructor(node: Node) {
    const owner = documentOf(node);
    if (owner.defaultView) return;
    this.#inert = inertStyles.get(owner) ?? new InertStyles(owner);
    inertStyles.set(owner, this.#inert);
  }

  #styleOf(element: Element): Style {
    const declared = this.#inert?.of(element);
    if (declared) return (property) => declared.get(property) ?? '';
    const computed = getComputedStyle(element);
    return (property) => computed.getPropertyValue(property);
  }

  /** The look of an element whose parent is drawn as `outer`. */
  look(element: Element, outer: Look): Look {
    const tag = tagOf(element);
    if (NEVER_DRAWN.test(tag) || isOwnUi(element)) return ABSENT;
    // Sites hide the whole page until a script has run.
    if (tag === 'html' || (tag === 'body' && this.#inert)) return PAGE;
    if (tag === 'template') return this.#inert && attribute(element, 'shadowrootmode') ? outer : ABSENT;
    const style = this.#styleOf(element);
    const display = style('display') || (BLOCK_TAG.test(tag) ? 'block' : /^t[dh]$/.test(tag) ? 'table-cell' : 'inline');
    if (display === 'none' || style('content-visibility') === 'hidden') return ABSENT;

    const isFaded = style('opacity') === '0' && (!!this.#inert || !willFadeIn(element, style));
    const isUnseen = tag !== 'body' && (isFaded || isOutOfSight(style)) && !matches(element, MEANT_FOR_PEOPLE);
    const [visibility, fontSize, whiteSpace] = [style('visibility'), style('font-size'), style('white-space')];
    return {
      presence: isUnseen ? 'unseen' : outer.presence,
      display,
      invisible: visibility ? /hidden|collapse/.test(visibility) : outer.invisible,
      textless: pixels(style('text-indent')) <= -FAR || (fontSize ? pixels(fontSize) < 2 : outer.textless),
      keepsLines: whiteSpace ? /^(pre|break-spaces)/.test(whiteSpace) : outer.keepsLines,
      struck: /^(del|s|strike)$/.test(tag) || style('text-decoration-line').includes('line-through'),
    };
  }

  /** The look of whatever `node` is drawn in, with all its ancestors taken into account. */
  around(node: Node): Look {
    const line: Element[] = [];
    let ancestor = parentOf(node);
    for (; ancestor && !this.#placed.has(ancestor); ancestor = parentOf(ancestor)) line.push(ancestor);
    let outer = ancestor ? this.#placed.get(ancestor)! : PAGE;
    const isLeftOut = (child: Node): boolean => isUnslotted(child) || (!!ancestor && isFoldedAway(child, ancestor));
    for (const element of line.reverse()) {
      outer = outer === ABSENT || isLeftOut(element) ? ABSENT : this.look(element, outer);
      this.#placed.set((ancestor = element), outer);
    }
    return isLeftOut(node) ? ABSENT : outer;
  }

  shows(element: Element): boolean {
    const outer = this.around(element);
    const { presence, invisible } = outer === ABSENT ? outer : this.look(element, outer);
    return element.isConnected && presence === 'shown' && !invisible;
  }
}

/** Whether a person can see the element, on the live page or in a fetched document. For many elements, use one `Sight`. */
export const isShown = (element: Element): boolean => new Sight(element).shows(element);
