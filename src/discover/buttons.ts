import { addTo } from '../dom/page-index.js';
import { closest, matches, parentOf, tagOf } from '../dom/tree.js';
import { captionOf, printedOn } from './captions.js';
import type { DiscoveryOptions, Finding } from './finding.js';
import { destinationOf, linkActs, SENDS_BY_SCRIPT } from './links.js';
import { MENU_BUTTON } from './menus.js';
import { claimName, shortened, toName, withoutParticulars } from './names.js';
import { PageMap } from './page-map.js';

const ROLES = ['button', 'menuitem', 'menuitemcheckbox', 'menuitemradio', 'tab', 'switch'];
/** Whatever a person may take for a button or a link. */
export const PRESSABLE = [
  'button,summary,a,input:is([type=button i],[type=submit i],[type=image i]),[onclick]:not(body,form,input,select)',
  ...ROLES.map((role) => `[role=${role}]`),
].join();

/** The form that pressing the element would submit or reset. */
export function formSentBy(element: Element): HTMLFormElement | undefined {
  const { form, type } = element as HTMLButtonElement;
  // A dialog's form only closes the dialog.
  const sends = form && /^(submit|image|reset)$/.test(type) && !matches(form, '[method=dialog i]');
  return sends ? form : undefined;
}

export const isPlainLink = (element: Element): boolean => tagOf(element) === 'a' && !linkActs(element);

/** An `<a>` with no address, and no sign that a script makes a button of it. */
const ANCHOR =
  'a:not([href],[role],[onclick],[tabindex],[class*=btn],[class*=button],[class*=item],[class*=action])';

/**
 * Whether the element is to be pressed rather than followed.
 * The address of a link that a script sends would mislead.
 */
export const isButtonLike = (element: Element): boolean =>
  matches(element, PRESSABLE) &&
  !matches(element, 'summary') &&
  !matches(element, ANCHOR) &&
  (destinationOf(element) ? matches(element, SENDS_BY_SCRIPT) : !closest(element, 'form')) &&
  !element.querySelector(PRESSABLE);

/** Every button and link of the page, shown or not. */
export const pressablesOf = (page: PageMap): Element[] => page.select(`:is(${PRESSABLE}):not(${ANCHOR})`);

/** Equal for the buttons of a list that do the same thing, each to its own row. */
function likenessOf(button: Element): string {
  const parent = parentOf(button);
  return [
    withoutParticulars(printedOn(button) || captionOf(button)),
    tagOf(button),
    parent && tagOf(parent),
  ].join();
}

/** The finding for one button or link, or for its like in each row of a list. */
export function pressFinding(targets: Element[], takenNames: Set<string>): Finding {
  const [target] = targets as [Element];
  const caption = withoutParticulars((targets.length > 1 && printedOn(target)) || captionOf(target));
  const url = targets.length === 1 && isPlainLink(target) ? destinationOf(target) : undefined;
  const opens = url?.origin === location.origin;
  const stem = toName(caption) || toName(target.id);
  const name = claimName([opens ? toName(`open ${stem || 'page'}`) : stem || 'press'], takenNames);
  const quoted = caption ? `"${shortened(caption)}"` : opens ? 'this link' : 'the button';
  const description = opens
    ? `Opens the page behind ${quoted}.`
    : `Presses ${quoted}${targets.length > 1 ? ' for one item' : ''}.`;
  return { kind: opens ? 'open' : 'click', name, description, targets, isHarmless: opens };
}

/** Groups of buttons that are alike. */
export function buttonFamilies(buttons: Element[]): Element[][] {
  const alike = new Map<string, Element[]>();
  for (const button of buttons) addTo(alike, likenessOf(button), button);
  return [...alike.values()];
}

/**
 * The buttons of the main content that stand outside forms, and its links that act.
 * Look-alikes are one finding.
 */
export function discoverButtons(
  { skip, takenNames = new Set() }: DiscoveryOptions = {},
  page = new PageMap(),
): Finding[] {
  const isOffered = (button: Element): boolean =>
    !formSentBy(button) &&
    !isPlainLink(button) &&
    page.isContent(button) &&
    !skip?.(button) &&
    !!captionOf(button) &&
    button.checkVisibility();
  const buttons = page.select(`:is(${PRESSABLE}):not(${ANCHOR},${MENU_BUTTON},form,form *)`);
  return buttonFamilies(buttons.filter(isOffered)).map((targets) => pressFinding(targets, takenNames));
}
