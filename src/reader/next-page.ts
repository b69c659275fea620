import { tidy } from '../dom/labels.js';
import { attribute } from '../dom/tree.js';
import { Addresses } from './addresses.js';

export const PAGINATION =
  '[class*=paginat],[class*=pager],[class*=paging],[class*=page-numbers],[aria-label*=paginat i]';
export const NEXT_PAGE = 'a[rel~=next i],a[class*=nextlink],a.next,.next>a';
const SAYS_NEXT = /^(next|older|more|weiter|nächste|suivant|siguiente|successiv|volgende|próxim|[›>→»]$)/i;
const CURRENT = '[aria-current]:not([aria-current=false]),.current,.active,.this-page';

function nextIn(pagination: Element): Element | undefined {
  const links = [...pagination.querySelectorAll('a[href]')];
  const saysNext = (link: Element): boolean =>
    [link.textContent, attribute(link, 'aria-label'), attribute(link, 'title')].some((words) =>
      SAYS_NEXT.test(tidy(words)),
    );
  const number = parseInt(pagination.querySelector(CURRENT)?.textContent.replace(/\D/g, '') ?? '') + 1;
  return links.find(saysNext) ?? links.find((link) => tidy(link.textContent) === String(number));
}

const PAGE_NUMBER = /[?&](?:paged?|pg|offset|start)=(\d+)/;

/**
 * With no markup to go by:
 * of the numbered links to this same list, the one with the nearest page number above its own.
 */
function nextByNumber(owner: Document, url: string): Element[] {
  const numberIn = (address: string): number => Number(PAGE_NUMBER.exec(address)?.[1] ?? 0);
  const path = URL.parse(url)?.pathname;
  return [...owner.querySelectorAll('a:is([href*="page"],[href*="pg="],[href*="offset="],[href*="start="])')]
    .map((link) => ({ link, target: URL.parse(attribute(link, 'href')!, url) }))
    .filter(
      ({ link, target }) =>
        Number(link.textContent) > 1 && target?.pathname === path && numberIn(target!.search) > numberIn(url),
    )
    .sort((a, b) => numberIn(a.target!.search) - numberIn(b.target!.search))
    .map(({ link }) => link);
}

/**
 * The address of the next page of results, as the reader writes it. A fetched document needs its `baseUrl`.
 */
export function nextPageOf(owner: Document, baseUrl?: string): string | undefined {
  const addresses = new Addresses(owner, baseUrl);
  const links = [
    ...owner.querySelectorAll(NEXT_PAGE),
    ...[...owner.querySelectorAll(PAGINATION)].slice(0, 10).flatMap((pagination) => nextIn(pagination) ?? []),
    ...owner.querySelectorAll('link[rel~=next i]'),
    ...nextByNumber(owner, baseUrl ?? owner.URL).slice(0, 1),
  ];
  return links
    .map((link) => addresses.of(attribute(link, 'href')))
    .find((address) => address && !address.startsWith('#'));
}
