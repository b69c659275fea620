// What the page calls its buttons, forms and regions.
import { referencedBy, textOf, tidy } from '../dom/labels.js';
import { attribute, closest, matches, parentOf, queryAll, siblingBefore, tagOf } from '../dom/tree.js';

export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';
export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],.modal';
const TOOLTIPS = [
  'title',
  'data-tooltip-content',
  'data-tooltip',
  'data-bs-original-title',
  'data-original-title',
];

export const ariaNameOf = (element: Element): string =>
  tidy(referencedBy(element, 'aria-labelledby').map(textOf).join(' ')) ||
  tidy(attribute(element, 'aria-label'));

export const tooltipOf = (element: Element): string =>
  tidy(TOOLTIPS.map((name) => attribute(element, name)).find(Boolean));

/** The words that are printed on a button or a link. */
export const printedOn = (control: Element): string =>
  tagOf(control) === 'input'
    ? tidy(attribute(control, 'alt') ?? attribute(control, 'value'))
    : textOf(control);

/** Everything that a person or a screen reader may call a button, the printed words first. */
export const captionsOf = (control: Element): string[] =>
  [
    printedOn(control),
    ariaNameOf(control),
    tooltipOf(control),
    tidy(control.querySelector('svg>title')?.textContent),
  ].filter(Boolean);

/** An icon such as "×" is no caption if the button has words too. */
export function captionOf(control: Element): string {
  const hasWords = (caption: string): boolean => /[\p{L}\p{N}]/u.test(caption);
  const printed = printedOn(control);
  if (hasWords(printed)) return printed;
  const captions = captionsOf(control);
  return captions.find(hasWords) ?? captions[0] ?? '';
}

/** A heading's words, without a hidden link such as "Cancel reply". */
export function headingText(heading: Element | undefined): string {
  if (!heading) return '';
  const hidden = heading.checkVisibility()
    ? queryAll(heading, 'a,button').filter((part) => !part.checkVisibility())
    : [];
  return tidy(hidden.reduce((text, part) => text.replace(textOf(part), ''), textOf(heading)));
}

/** The title of the dialog that an element is in. */
export function dialogTitleOf(element: Element): string {
  const dialog = closest(element, DIALOGS);
  if (!dialog) return '';
  return ariaNameOf(dialog) || textOf(queryAll(dialog, `${HEADINGS},.header,[class*=title]`)[0]);
}

const isRendered = (element: Element): boolean => Element.prototype.checkVisibility.call(element);

/** How far back, in siblings, a heading is looked for at each level. */
const MAX_SIBLINGS = 8;
const BOUNDS = `body,main,aside,nav,header,footer,${DIALOGS}`;

/**
 * The heading that an element stands under, unless a `rival`, such as another form, stands between the two.
 */
export function headingAbove(element: Element, rival: string): string {
  // A hidden heading belongs to another hidden part, such as a dialog.
  const isHiddenFrom = (sibling: Element): boolean => !isRendered(sibling) && isRendered(element);
  for (let node: Element | undefined = element; node && !matches(node, BOUNDS); node = parentOf(node)) {
    let sibling = siblingBefore(node);
    for (let count = 0; sibling && count < MAX_SIBLINGS; count++, sibling = siblingBefore(sibling)) {
      if (matches(sibling, HEADINGS) && !isHiddenFrom(sibling)) return headingText(sibling);
      if (matches(sibling, `${rival},${BOUNDS.replace('header,', '')}`) || sibling.querySelector(rival)) {
        return '';
      }
      const inside =
        matches(sibling, 'header,hgroup,[class*=head],[class*=title]') && sibling.querySelector(HEADINGS);
      if (inside && !isHiddenFrom(inside)) return headingText(inside);
    }
  }
  return '';
}

/** The caption of a menu's button, which may itself hold the closed menu. */
export const menuCaptionOf = (opener: Element): string =>
  tidy((opener as HTMLElement).innerText) || ariaNameOf(opener) || tooltipOf(opener) || '…';
