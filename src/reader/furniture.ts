import { matches } from '../dom/tree.js';

const FURNITURE = [
  'nav,[role=navigation],[role=banner],[role=contentinfo],[role=complementary],[role=menubar],[role=search],search',
  '#wpadminbar,#toolbar-administration,#djDebug,.skip-link,.skip-to-content,.govuk-skip-link,.breadcrumb,.breadcrumbs',
  '#masthead,#colophon,.site-header,.site-footer,.widget-area,#cookie-banner,.cookie-banner,#cookie-notice,#onetrust-consent-sdk,#CybotCookiebotDialog',
].join();
/** The same tags and names belong to the content when they stand inside it. */
const FURNITURE_AROUND_CONTENT = 'header,footer,aside,#header,#footer,#nav,#sidebar,.sidebar,.navbar';
const INSIDE_CONTENT =
  ':is(main,article,section,dialog,blockquote,figure,[role=main],[role=dialog],[role=alert]) *';
/** The way to further results is worth keeping. */
const PAGINATION = '[class*=pagination],[class*=pager],[aria-label*=pagination i]';

/** Whether the element belongs to the frame that a site puts around every page. */
export function isFurniture(element: Element): boolean {
  const isFrame =
    matches(element, FURNITURE) ||
    (matches(element, FURNITURE_AROUND_CONTENT) && !matches(element, INSIDE_CONTENT));
  return (
    isFrame &&
    !matches(element, `body,${PAGINATION}`) &&
    !element.querySelector('main,[role=main],[rel=next]')
  );
}
