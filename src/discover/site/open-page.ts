import { pageAt } from '../../actions/endpoint.js';
import { invalid, type Outcome } from '../../core/outcome.js';
import { getRegistry } from '../../core/registry/registry.js';
import { wordsFor } from '../../core/registry/words.js';
import { MASK, maskUrl } from '../../core/secrets/mask.js';
import { matches } from '../../dom/tree.js';
import { captionOf } from '../captions.js';
import { destinationOf, linkActs, SENDS_BY_SCRIPT, urlActs } from '../links.js';
import { isDrawn, openersOf } from '../menus.js';
import { PageMap } from '../page-map.js';
import { pressElement } from './press-button.js';
import { performAs, type SiteCall } from './site-action.js';

const refused = (message: string): Outcome => invalid([{ name: 'url', message }]);

/** The reader hides a link's token and escapes its brackets, so an address is compared in that form too. */
const asWritten = (href: string): string => decodeURI(maskUrl(href).replace(/%(?![0-7][\da-f])/gi, '%25'));

/** A link to `url` that is not on the page, for the author's selectors to be tried on. */
function standInFor({ pathname, search, hash }: URL): Element {
  const link = document.createElement('a');
  link.setAttribute('href', pathname + search + hash);
  return link;
}

export function openPage(call: SiteCall): unknown {
  const { site } = call;
  const given = URL.parse((call.input.url as string).trim(), location.href);
  if (
    !given ||
    given.origin !== location.origin ||
    !/^https?:$/.test(given.protocol) ||
    given.username ||
    given.password
  ) {
    return refused(`must be a page of ${location.origin}, such as "/"`);
  }
  const written = asWritten(given.href);
  const links = new PageMap()
    .select('a[href]')
    .filter((link) => asWritten(destinationOf(link)?.href ?? '') === written);
  const url = links[0] ? destinationOf(links[0])! : given;
  if (url.href.includes(MASK)) {
    return refused('has a hidden token, and this page has no such link. Open the page that has it first');
  }
  const allowed = links.filter((link) => !site.isExcluded(link));
  if (site.isExcluded(standInFor(url)) || (links.length && !allowed.length)) {
    return refused('is a part of the site that is not offered to agents');
  }

  // A page often links to a record and, by a script, to its deletion, under one address.
  // The plain link is then the one meant.
  const plain = allowed.filter((link) => !linkActs(link));
  const acting = plain.length ? undefined : allowed.find((link) => openersOf(link));
  // The agent may only mean to look at the record.
  // Unless the person is there to see which, it must ask for the press by name.
  if (acting && matches(acting, SENDS_BY_SCRIPT) && site.runsUnasked(acting)) {
    return refused(
      `is that of the button ${JSON.stringify(captionOf(acting))}, which changes something. To press it, call press_button`,
    );
  }
  if (acting) {
    return pressElement(
      call,
      { element: acting, label: captionOf(acting) },
      () => destinationOf(acting)?.href === url.href,
    );
  }
  const mayAct = !plain.length && (urlActs(url) || allowed.length > 0);
  return performAs(call, {
    kind: 'open',
    title: maskUrl(url.pathname + url.search),
    description: wordsFor(
      getRegistry(),
      site.element,
      'visit',
      'The agent wants to open this address, which may change something.',
    ),
    asks: mayAct && !site.runsUnasked(allowed[0] ?? standInFor(url)),
    consequential: mayAct,
    isVisit: true,
    endpoint: pageAt([url.href]),
    link: plain.find(
      (link) => isDrawn(link) && !matches(link, '[target]:not([target=_self]),[download],[onclick]'),
    ),
  });
}
