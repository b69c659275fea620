// What `read_page` says beyond the page's main content.
import type { PageView } from '../../core/registry/page-view.js';

import { isFormShown } from '../../dom/controls.js';
import { closest } from '../../dom/tree.js';
import { Addresses } from '../../reader/addresses.js';
import { escapeMarkdown } from '../../reader/text.js';
import { formSentBy, isButtonLike, isPlainLink } from '../buttons.js';
import { captionOf, menuCaptionOf } from '../captions.js';
import { purposeOf } from '../form-purpose.js';

import { shortened } from '../names.js';
import { PageMap } from '../page-map.js';
import { closedMenus } from './find-button.js';
import type { SiteSpec } from './site-spec.js';

/**
 * One line for each closed menu that `fits`, with what it holds.
 * The same menu in every row of a list is given once.
 */
function menuLines(site: SiteSpec, page: PageMap, fits: (item: Element) => boolean): string[] {
  const addresses = new Addresses(document);
  const bracketed = (element: Element, words = captionOf(element)): string => {
    const address = isPlainLink(element) && addresses.of(element.getAttribute('href'));
    const caption = escapeMarkdown(shortened(words), { inBrackets: true, startsLine: false });
    return `[${caption}]${address ? `(${address})` : ''}`;
  };
  const menus = closedMenus(site, page, fits);
  return [
    ...new Set(
      [...menus].map(
        ([opener, items]) =>
          `In the menu ${bracketed(opener, menuCaptionOf(opener))}: ${items.map((item) => bracketed(item)).join(' ')}`,
      ),
    ),
  ];
}

/** Characters of the content's closed menus that a reading of the page includes. `find` reaches the rest. */
const MENU_BUDGET = 500;

function notes(site: SiteSpec): string {
  const page = new PageMap();
  const signsIn = page
    .select<HTMLFormElement>(
      'form:has([type=password i],[autocomplete*=username i],[autocomplete*=one-time i])',
    )
    .some((form) => page.isContent(form) && isFormShown(form) && purposeOf(form) === 'sign-in');
  let room = MENU_BUDGET;
  const menus = menuLines(
    site,
    page,
    (item) => page.isContent(item) && !isPlainLink(item) && !closest(item, 'form'),
  );
  return [
    ...(signsIn ? ['[This page has a sign-in form. Only the person can use it: ask them to sign in.]'] : []),
    ...menus.filter((line) => (room -= line.length) >= 0),
  ].join('\n');
}

/** How the site's pages are read. */
export const pageViewOf = (site: () => SiteSpec): PageView => ({
  skip: (element) => site().isExcluded(element),
  isButton: isButtonLike,
  notes: () => notes(site()),
  closedMenus: () => menuLines(site(), new PageMap(), (item) => !formSentBy(item)).join('\n'),
});
