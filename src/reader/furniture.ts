import { attribute, lineOf, matches, queryAll, roleOf } from '../dom/tree.js';
import { NEXT_PAGE, PAGINATION } from './next-page.js';

const FURNITURE = [
  'nav,[role=navigation],[role=banner],[role=contentinfo],[role=complementary],[role=menubar],[role=search],search',
  '#wpadminbar,#toolbar-administration,#djDebug,.skip-link,.skip-to-content,.govuk-skip-link,.breadcrumb,.breadcrumbs',
  '#masthead,#colophon,.site-header,.site-footer,.widget-area,#cookie-banner,.cookie-banner,#cookie-notice,#onetrust-consent-sdk,#CybotCookiebotDialog',
].join();
/** The same tags and names belong to the content when they stand inside it. */
const FURNITURE_AROUND_CONTENT = 'header,footer,aside,#header,#footer,#nav,#sidebar,.sidebar,.navbar';
/** A test that is much cheaper than those above, and that all of their matches pass. */
const MAY_BE_FURNITURE = '[class],[id],[role],nav,search,header,footer,aside';
const INSIDE_CONTENT =
  ':is(main,article,section,dialog,blockquote,figure,[role=main],[role=dialog],[role=alert]) *';
const NAMED_AS_NAVIGATION = /(^|[\s_-])((sub|top|side|main)?nav(bar|igation)?|breadcrumbs?)([\s_-]|$)/i;
/** The share of a menu's letters that stand in its links and buttons. */
const MENU_DENSITY = 0.8;

const lettersIn = (element: Element): number => element.textContent.replace(/\s+/g, '').length;

/** A wrapper such as `class="has-nav"` has the name too, so the element must also consist of links. */
function isUnmarkedMenu(element: Element, names: string): boolean {
  if (!NAMED_AS_NAVIGATION.test(names) || element.querySelector('h1,table,textarea,[role=alert]')) {
    return false;
  }
  if (matches(element, 'button')) return true;
  const inLinks = queryAll(element, 'a,button').map(lettersIn);
  return (
    inLinks.length > 1 && inLinks.reduce((sum, count) => sum + count) >= lettersIn(element) * MENU_DENSITY
  );
}

/**
 * From this many icons on, a toolbar is an editor's, which an agent has no use for:
 * it writes the text directly.
 */
const EDITOR_ICONS = 6;

function isEditorToolbar(element: Element, names: string): boolean {
  const isRowOfIcons =
    element.childElementCount >= EDITOR_ICONS && matches(element.firstElementChild!, 'button[title]');
  if (!isRowOfIcons && !/tool_*bar/i.test(names) && roleOf(element) !== 'toolbar') return false;
  const buttons = queryAll(element, 'button,[role=button]');
  const isBesideEditor = (): boolean =>
    [...lineOf(element)]
      .slice(1, 5)
      .some((outer) => outer.querySelector('textarea,[contenteditable],iframe'));
  // An icon may hold its name as hidden text.
  const shownLetters = (): number => ((element as HTMLElement).innerText ?? '').replace(/\s+/g, '').length;
  return buttons.length >= EDITOR_ICONS && isBesideEditor() && shownLetters() < buttons.length * 3;
}

/**
 * Whether the element belongs to the frame that a site puts around every page.
 * The way to further results does not.
 */
export function isFurniture(element: Element): boolean {
  if (!matches(element, MAY_BE_FURNITURE) && element.childElementCount < EDITOR_ICONS) return false;
  const names = `${attribute(element, 'id') ?? ''} ${attribute(element, 'class') ?? ''}`;
  const isFrame =
    matches(element, FURNITURE) ||
    (matches(element, FURNITURE_AROUND_CONTENT) && !matches(element, INSIDE_CONTENT)) ||
    isUnmarkedMenu(element, names) ||
    isEditorToolbar(element, names);
  return (
    isFrame &&
    !matches(element, `body,${PAGINATION}`) &&
    !element.querySelector(`main,[role=main],${NEXT_PAGE},${PAGINATION}`)
  );
}
