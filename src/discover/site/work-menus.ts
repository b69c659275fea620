// Opens and closes menus as a person does.
import { press } from '../../dom/press.js';
import { attribute, matches } from '../../dom/tree.js';
import { within } from '../../dom/waiting.js';
import { pressablesOf } from '../buttons.js';
import { captionsOf } from '../captions.js';
import { isDrawn, openersOf } from '../menus.js';
import { PageMap } from '../page-map.js';
import { closedMenus, namesCaption, reachable } from './find-button.js';
import type { SiteSpec } from './site-spec.js';

const MENU_MS = 1000;
/** Long enough for a menu to fade out. */
const ESCAPE_MS = 400;
const POLL_MS = 20;
/** More menus than this are not searched. The agent can still press a menu's button itself. */
const MAX_SEARCHED = 10;
const MENU_BUTTON =
  ':is([aria-haspopup=menu],[aria-haspopup=true]):not([aria-expanded=true],a[href],[role=combobox],form *)';

/** A menu may be drawn by a timer or a transition, which no observer reports. */
async function soon(isReady: () => unknown, patience = MENU_MS): Promise<void> {
  const never = new Promise(() => {});
  for (const end = performance.now() + patience; !isReady() && performance.now() < end;) {
    await within(POLL_MS, never);
  }
}

/** Presses each button that stands between a person and the element. */
export async function openMenusTo(element: Element): Promise<void> {
  const openers = openersOf(element) ?? [];
  for (const [index, opener] of openers.entries()) {
    press(opener);
    await soon(() => isDrawn(openers[index + 1] ?? element));
  }
}

const shownItems = (): Element[] => pressablesOf(new PageMap()).filter(isDrawn);

/** Opens a menu that has no items until then, and gives them. */
export async function openDrawnMenu(button: Element): Promise<Element[]> {
  const before = new Set(shownItems());
  const added = (): Element[] => shownItems().filter((item) => !before.has(item));
  press(button);
  await soon(() => added().length);
  return added();
}

async function closeMenu(button: Element, [item]: Element[]): Promise<void> {
  const isClosed = (): boolean => (item ? !isDrawn(item) : attribute(button, 'aria-expanded') !== 'true');
  (item ?? button).dispatchEvent(
    new KeyboardEvent('keydown', { key: 'Escape', bubbles: true, composed: true, cancelable: true }),
  );
  await soon(isClosed, ESCAPE_MS);
  if (isClosed()) return;
  press(button);
  await soon(isClosed);
}

/**
 * Looks into the menus that draw their items only while open. Gives the button of each that has the label.
 */
export async function searchDrawnMenus(
  site: SiteSpec,
  label: string,
): Promise<{ element: Element; caption: string }[]> {
  const page = new PageMap();
  const known = closedMenus(site, page, () => true);
  const buttons = reachable(
    site,
    page,
    (button) => matches(button, MENU_BUTTON) && isDrawn(button) && !known.has(button),
  );
  const found = [];
  for (const button of buttons.length > MAX_SEARCHED ? [] : buttons) {
    const items = await openDrawnMenu(button);
    const caption = items
      .flatMap((item) => (site.isExcluded(item) ? [] : captionsOf(item)))
      .find((each) => namesCaption(label, each));
    if (caption) found.push({ element: button, caption });
    await closeMenu(button, items);
  }
  return found;
}
