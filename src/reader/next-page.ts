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

/** The address of the next page of results, as the reader writes it. A fetched document needs its `baseUrl`. */
export function nextPageOf(owner: Document, baseUrl?: string): string | undefined {
  const addresses = new Addresses(owner, baseUrl);
  const links = [
    ...owner.querySelectorAll(NEXT_PAGE),
    ...[...owner.querySelectorAll(PAGINATION)].slice(0, 10).flatMap((pagination) => nextIn(pagination) ?? []),
    ...owner.querySelectorAll('link[rel~=next i]'),
  ];
  return links
    .map((link) => addresses.of(attribute(link, 'href')))
    .find((address) => address && !address.startsWith('#'));
}
