import { attribute, matches, queryAll } from '../dom/tree.js';
import { NEXT_PAGE, PAGINATION } from './next-page.js';

const FURNITURE = [
  'nav,[role=navigation],[role=banner],[role=contentinfo],[role=complementary],[role=menubar],[role=search],search',
  '#wpadminbar,#toolbar-administration,#djDebug,.skip-link,.skip-to-content,.govuk-skip-link,.breadcrumb,.breadcrumbs',
  '#masthead,#colophon,.site-header,.site-footer,.widget-area,#cookie-banner,.cookie-banner,#cookie-notice,#onetrust-consent-sdk,#CybotCookiebotDialog',
].join();
/** The same tags and names belong to the content when they stand inside it. */
const FURNITURE_AROUND_CONTENT = 'header,footer,aside,#header,#footer,#nav,#sidebar,.sidebar,.navbar';
const INSIDE_CONTENT =
  ':is(main,article,section,dialog,blockquote,figure,[role=main],[role=dialog],[role=alert]) *';
const NAMED_AS_NAVIGATION = /(^|[\s_-])((sub|top|side|main)?nav(bar|igation)?|breadcrumbs?)([\s_-]|$)/i;
/** The share of a menu's letters that stand in its links and buttons. */
const MENU_DENSITY = 0.8;

const lettersIn = (element: Element): number => element.textContent.replace(/\s+/g, '').length;

/** A wrapper such as `class="has-nav"` has the name too, so the element must also consist of links. */
function isUnmarkedMenu(element: Element): boolean {
  const names = `${attribute(element, 'id') ?? ''} ${attribute(element, 'class') ?? ''}`;
  if (!NAMED_AS_NAVIGATION.test(names) || element.querySelector('h1,table,textarea,[role=alert]')) {
    return false;
  }
  if (matches(element, 'button')) return true;
  const inLinks = queryAll(element, 'a,button').map(lettersIn);
  return (
    inLinks.length > 1 && inLinks.reduce((sum, count) => sum + count) >= lettersIn(element) * MENU_DENSITY
  );
}

/** Whether the element belongs to the frame that a site puts around every page. The way to further results does not. */
export function isFurniture(element: Element): boolean {
  const isFrame =
    matches(element, FURNITURE) ||
    (matches(element, FURNITURE_AROUND_CONTENT) && !matches(element, INSIDE_CONTENT)) ||
    isUnmarkedMenu(element);
  return (
    isFrame &&
    !matches(element, `body,${PAGINATION}`) &&
    !element.querySelector(`main,[role=main],${NEXT_PAGE},${PAGINATION}`)
  );
}
