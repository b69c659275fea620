// A fetched document has no layout, so the few properties that hide or break text are worked out here.
import { attribute, matches, tagOf } from '../dom/tree.js';

const INHERITED = ['visibility', 'whiteSpace', 'fontSize', 'textIndent', 'direction'] as const;
const SIZES = [
  'left',
  'right',
  'top',
  'width',
  'height',
  'maxHeight',
  'paddingTop',
  'paddingBottom',
] as const;
const PROPERTIES = [
  ...INHERITED,
  ...SIZES,
  'display',
  'flexDirection',
  'contentVisibility',
  'textDecorationLine',
  'position',
  'overflowY',
  'clip',
  'clipPath',
] as const;
/**
 * In a style sheet the added ones mostly mark the start of an animation, so they count only in a `style`
 * attribute.
 */
const INLINE_PROPERTIES = [...PROPERTIES, 'opacity', 'transform', 'transitionDuration'] as const;

type Property = (typeof INLINE_PROPERTIES)[number];
/** The part of a computed style that the reader looks at. */
export type Style = Record<Property, string>;

export const NO_STYLE = Object.fromEntries(INLINE_PROPERTIES.map((property) => [property, ''])) as Style;

const HIDING_CLASS =
  /^(hidden|hide|d-none|is-hidden|u-hidden|invisible|display-none|ng-hide|uk-hidden|w3-hide)$/;
const SHOWN_WHEN_WIDE =
  /(^|\s)(d-(sm|md|lg|xl)-(?!none)|(sm|md|lg|xl):(block|inline|flex|grid|table|visible))/;
const SCREEN_READER_CLASS = /(^|-)(sr-only|visually-?hidden|screen-reader-text|show-for-sr)$/;

interface Declaration {
  selector: string;
  property: Property;
  value: string;
  /** Orders declarations by importance, specificity and place. */
  rank: number;
}

const IMPORTANT = 1e15;
const INLINE = 1e14;

const importanceOf = (style: CSSStyleDeclaration, property: Property): number =>
  style.getPropertyPriority(property.replace(/[A-Z]/g, '-$&').toLowerCase()) ? IMPORTANT : 0;

function specificity(selector: string): number {
  const plain = selector.replace(/\\.|:where\([^)]*\)|:(is|not)\b/g, '');
  const count = (pattern: RegExp): number => Math.min(plain.match(pattern)?.length ?? 0, 99);
  return count(/#/g) * 1e4 + count(/[.:[]/g) * 100 + count(/(^|[\s>+~(])[a-z]/gi);
}

/** Splits at the commas outside brackets. */
function splitList(selectors: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of selectors.matchAll(/\\.|"[^"]*"|[^]/g)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (token === ',' && !depth) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

/** A class, id or tag that every match of the selector has; empty if there is none. */
function keyOf(selector: string): string {
  const subject = selector
    .replace(/\\[\da-f]{1,6} ?|(?<!\\)[[(].*[\])]/g, '\0')
    .split(/[\s>+~]/)
    .pop()!;
  const key = /^[\w-]*?([.#](\\.|[^\\.#:\0])+)(?![^.#:])|^[a-z][\w-]*/.exec(subject);
  return (key?.[1] ?? key?.[0] ?? '').replace(/\\(.)/g, '$1');
}

export function rulesOf(sheet: CSSStyleSheet | null): Iterable<CSSRule> {
  try {
    return sheet && !sheet.disabled && matchMedia(sheet.media.mediaText).matches ? sheet.cssRules : [];
  } catch {
    return []; // Another origin's sheet cannot be read.
  }
}

/**
 * The document's own sheets, after the live page's:
 * the answer comes from the same site, whose files are not fetched again.
 */
function sheetsFor(inert: Document): CSSStyleSheet[] {
  const own = [...inert.querySelectorAll('style:not(noscript *)')].map((element) => {
    const sheet = new CSSStyleSheet({ media: attribute(element, 'media') ?? '' });
    sheet.replaceSync(element.textContent.replace(/@import[^;]*;/g, ''));
    return sheet;
  });
  return [...[...document.styleSheets].filter((sheet) => sheet.href || !own.length), ...own];
}

export class InertStyles {
  readonly #byKey = new Map<string, Declaration[]>();
  readonly #scratch = document.createElementNS('http://www.w3.org/1999/xhtml', 'div').style;
  #count = 0;

  constructor(inert: Document) {
    for (const sheet of sheetsFor(inert)) this.#collect(rulesOf(sheet), []);
  }

  #collect(rules: Iterable<CSSRule>, outer: string[]): void {
    for (const rule of rules) {
      const { selectorText, style, cssRules } = rule as Partial<CSSStyleRule>;
      if (rule instanceof CSSImportRule) this.#collect(rulesOf(rule.styleSheet), []);
      if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) continue;
      if (rule instanceof CSSSupportsRule && !CSS.supports(rule.conditionText)) continue;
      if (/^CSS(Keyframes|Container|Scope|StartingStyle|Page)Rule$/.test(rule.constructor.name)) continue;
      const selectors = selectorText
        ? splitList(outer.length ? selectorText.replaceAll('&', `:is(${outer})`) : selectorText)
        : outer;
      if (style) this.#index(selectors, style);
      if (cssRules) this.#collect(cssRules, selectors);
    }
  }

  #index(selectors: string[], style: CSSStyleDeclaration): void {
    const declared = PROPERTIES.filter((property) => style[property]);
    for (const selector of declared.length ? selectors : []) {
      // Pseudo-elements hold no text, and in a document that runs no script every custom element is
      // undefined.
      if (/::|:defined|-cloak\b|(^|[^~|*^$])\|/.test(selector)) continue;
      const key = keyOf(selector);
      const list = this.#byKey.get(key) ?? [];
      this.#byKey.set(key, list);
      const rank = specificity(selector) * 1e7 + this.#count++;
      for (const property of declared) {
        list.push({ selector, property, value: style[property], rank: rank + importanceOf(style, property) });
      }
    }
  }

  of(element: Element, parent: Style): Style {
    const values = { ...NO_STYLE };
    for (const property of INHERITED) values[property] = parent[property];
    const ranks: Partial<Record<Property, number>> = {};
    const offer = (property: Property, value: string, rank: number): void => {
      if (rank < (ranks[property] ?? 0)) return;
      values[property] = value;
      ranks[property] = rank;
    };
    const className = attribute(element, 'class') ?? '';
    const classes = className.match(/\S+/g) ?? [];

    for (const key of [
      '',
      tagOf(element),
      `#${attribute(element, 'id')}`,
      ...classes.map((name) => `.${name}`),
    ]) {
      for (const { selector, property, value, rank } of this.#byKey.get(key) ?? []) {
        if (matches(element, selector)) offer(property, value, rank);
      }
    }
    // These stand in for a framework's sheet on a CDN, which cannot be read.
    if (classes.some((name) => HIDING_CLASS.test(name)) && !SHOWN_WHEN_WIDE.test(className)) {
      offer('display', 'none', INLINE - 1);
    }
    if (classes.some((name) => SCREEN_READER_CLASS.test(name))) {
      Object.assign(values, { position: 'absolute', clipPath: 'inset(50%)' });
    }
    if (matches(element, '[hidden],[popover],dialog:not([open])')) offer('display', 'none', INLINE - 1);

    const inline = attribute(element, 'style');
    if (inline) {
      const style = Object.assign(this.#scratch, { cssText: inline });
      for (const name of INLINE_PROPERTIES) {
        if (style[name]) offer(name, style[name], INLINE + importanceOf(style, name));
      }
    }
    return values;
  }
}
