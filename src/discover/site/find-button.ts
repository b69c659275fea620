// Which button an agent means by a label.
import { appearsOnHover } from '../../actions/obstacles.js';
import type { FieldProblem } from '../../core/outcome.js';
import { textOf } from '../../dom/labels.js';
import { addTo } from '../../dom/page-index.js';
import { closest, lineOf, matches, queryAll, tagOf } from '../../dom/tree.js';
import { cardsOf, itemLabels } from '../../forms/model/items.js';
import { formSentBy, isPlainLink, PRESSABLE, pressablesOf } from '../buttons.js';
import { captionOf, captionsOf, DIALOGS, menuCaptionOf } from '../captions.js';
import { destinationOf } from '../links.js';
import { isDrawn, openersOf } from '../menus.js';
import { shortened } from '../names.js';
import { PageMap } from '../page-map.js';
import type { SiteSpec } from './site-spec.js';

const MAX_LISTED = 30;

export interface Choice {
  /** The button, or a menu's button that stands for an item which is not drawn yet. */
  element: Element;
  caption: string;
  /** Tells it from its namesakes, as in "Delete: First frost". */
  label: string;
}

const loosely = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/^\s*\[|\]\s*$|…|\.\.\./g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

/** Whether the label is the caption, alone or followed by a colon and an item. */
export const namesCaption = (label: string, caption: string): boolean =>
  `${loosely(label)}:`.startsWith(`${loosely(caption)}:`);

/** The buttons and links that a person can get at, without those that only wrap another. */
export function reachable(
  site: SiteSpec,
  page: PageMap,
  fits: (element: Element) => boolean,
  isOtherwiseReached?: (element: Element) => boolean,
): Element[] {
  const found = pressablesOf(page).filter(
    (element) =>
      fits(element) && !site.isExcluded(element) && (openersOf(element) || isOtherwiseReached?.(element)),
  );
  const wrappers = new Set(found.flatMap((element) => [...lineOf(element)].slice(1)));
  return found.filter((element) => !wrappers.has(element));
}

/** What each closed menu holds that `fits`, by the menu's button. */
export function closedMenus(
  site: SiteSpec,
  page: PageMap,
  fits: (item: Element) => boolean,
): Map<Element, Element[]> {
  const menus = new Map<Element, Element[]>();
  for (const item of reachable(
    site,
    page,
    (element) => !isDrawn(element) && fits(element) && !!captionOf(element),
  )) {
    addTo(menus, openersOf(item)!.at(-1)!, item);
  }
  return menus;
}

/**
 * Equal for links whose markup says all that they do, as when a page has its actions at the top and at the
 * bottom.
 */
function effectOf(element: Element): unknown {
  if (isPlainLink(element)) return destinationOf(element)!.href;
  return matches(element, 'a:is([data-method],[data-turbo-method])') && destinationOf(element)
    ? element.outerHTML
    : element;
}

/** Of several namesakes, those that a person would take it to mean. */
function likeliest(elements: Element[]): Element[] {
  const preferences = [
    (element: Element) => isDrawn(element) && !!closest(element, DIALOGS),
    (element: Element) => !formSentBy(element),
    isDrawn,
  ];
  const narrowed = preferences.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    elements,
  );
  const byEffect = new Map<unknown, Element[]>();
  for (const element of narrowed) {
    addTo(byEffect, effectOf(element), element);
  }
  return [...byEffect.values()].map(([first]) => first!);
}

/** The first words of the smallest part around a button that has any besides those of buttons and links. */
function wordsBeside(button: Element): string {
  for (const outer of lineOf(button)) {
    const leaf = queryAll(outer, `:not(:has(*),${PRESSABLE},:is(${PRESSABLE}) *)`).find(
      (part) => /\p{L}/u.test(textOf(part)) && isDrawn(part),
    );
    if (leaf) return shortened(textOf(leaf));
  }
  return '';
}

function itemsOf(buttons: Element[]): string[] {
  // Buttons in unrelated parts of a page have no cards, and the heading of a whole column would mislead.
  const paths = buttons.map((button) => [...lineOf(button)].map(tagOf).join());
  const isList = new Set(paths).size === 1 || buttons.some(rowOf);
  const beside = isList ? [] : buttons.map(wordsBeside).filter(Boolean);
  return new Set(beside).size === buttons.length ? beside : itemLabels(buttons);
}

function withItems(choices: Omit<Choice, 'label'>[]): Choice[] {
  const items = itemsOf(choices.map(({ element }) => element));
  return choices.map((choice, index) => ({ ...choice, label: `${choice.caption}: ${items[index]}` }));
}

const rowOf = (button: Element): Element | undefined =>
  [...lineOf(button)].find(
    (outer) => matches(outer, 'li,tr,article') && !closest(outer, '[role=menu],[class*=dropdown-menu]'),
  );

function listed(labels: string[]): string {
  const more = labels.length - MAX_LISTED;
  return (
    labels
      .slice(0, MAX_LISTED)
      .map((label) => JSON.stringify(label))
      .join(', ') + (more > 0 ? `, and ${more} more` : '')
  );
}

/** The one of several namesakes that the label names. */
export function chooseAmong(namesakes: Omit<Choice, 'label'>[], label: string): Choice | FieldProblem {
  const [first, second] = namesakes;
  if (!second && loosely(first!.caption) === loosely(label)) return { ...first!, label: first!.caption };
  const choices = withItems(namesakes);
  const exact = second && choices.find((choice) => loosely(choice.label) === loosely(label));
  if (exact) return exact;
  // The item may be any whole text of the row.
  // That also keeps a list's last row from being pressed for one that has gone.
  const item = loosely(label)
    .slice(loosely(first!.caption).length + 1)
    .trim();
  const rows = second ? cardsOf(namesakes.map(({ element }) => element)) : [rowOf(first!.element)];
  const holdsItem = (row?: Element): boolean =>
    !!row && queryAll(row, '*').some((part) => loosely(part.textContent) === item);
  const [chosen, rival] = item ? choices.filter((_, index) => holdsItem(rows[index])) : [];
  if (chosen && !rival) return { ...chosen, label };
  const labels = choices.map((choice) => (second ? choice.label : choice.caption));
  return { name: 'label', message: `must say which one: ${listed(labels)}` };
}

/** The button that the label names. Nothing if the page has none of that name. */
export function findButton(site: SiteSpec, label: string): Choice | FieldProblem | undefined {
  const page = new PageMap();
  const named = (fits: (caption: string) => boolean): Element[] =>
    reachable(site, page, (element) => captionsOf(element).some(fits), appearsOnHover);
  const isWhole = (caption: string): boolean => loosely(caption) === loosely(label);
  const whole = named(isWhole);
  const fits = whole.length ? isWhole : (caption: string): boolean => namesCaption(label, caption);
  // An item may name a button in a closed menu while its namesake in another row is on show.
  const elements = whole.length ? likeliest(whole) : named(fits);
  if (!elements.length) return undefined;
  return chooseAmong(
    elements.map((element) => ({ element, caption: captionsOf(element).find(fits)! })),
    label,
  );
}

export function unknownLabel(site: SiteSpec, label: string): FieldProblem {
  const page = new PageMap();
  const [, items] =
    [...closedMenus(site, page, () => true)].find(
      ([opener]) => loosely(menuCaptionOf(opener)) === loosely(label),
    ) ?? [];
  if (items) {
    return { name: 'label', message: `names a menu. Give one of its items: ${listed(items.map(captionOf))}` };
  }
  const buttons = reachable(
    site,
    page,
    (element) => !isPlainLink(element) && !formSentBy(element) && !matches(element, ':disabled'),
  );
  const contentFirst = buttons.toSorted((a, b) => Number(page.isContent(b)) - Number(page.isContent(a)));
  const labels = [...new Set(contentFirst.map(captionOf))]
    .filter(Boolean)
    .map((caption) => shortened(caption));
  return {
    name: 'label',
    message: labels.length
      ? `must be one of ${listed(labels)}`
      : 'names nothing: this page has no buttons outside its forms',
  };
}
