import { attribute, matches } from '../dom/tree.js';
import { captionOf } from './captions.js';
import { remembering } from './remembering.js';
import { IS_CHANGE, plainWords, SIGNS_OUT } from './vocabulary.js';

/** Rails, Turbo, htmx and Unpoly turn such a link or form into a request that changes data. */
export const SENDS_BY_SCRIPT = [
  ...['data-method', 'data-turbo-method', 'up-method'].map((name) => `[${name}]:not([${name}=get i])`),
  ...['post', 'put', 'patch', 'delete'].map((method) => `[hx-${method}],[data-hx-${method}]`),
  // The address is the same in every row, and the attribute holds what is sent.
  '[data-post*="="]',
].join();
const SENDS_OR_ASKS = `${SENDS_BY_SCRIPT},[data-confirm],[data-turbo-confirm],[hx-confirm],[onclick*=confirm]`;
/** A token against forged requests is there because the request changes something. */
const TOKEN_KEY = /csrf|xsrf|nonce|token|sesskey|sectok|form_?key|^(sig|signature|hmac)$/i;
const COMMAND_KEY = /^(action\d?|act|do|op|cmd|task|mode|title)$/i;
const PAGING_KEY = /page|next|prev|continu|cursor/i;

const isChange = remembering((part): boolean => IS_CHANGE.test(plainWords(decoded(part))));
const namesChange = (part: string): boolean => /\D/.test(part) && isChange(part);

/**
 * Whether opening the URL may itself change something: it carries a token, or a part of it names a change.
 */
export function urlActs(url: URL): boolean {
  const parts = url.pathname.replace(/\.\w+$/, '').split(/\/|:|%3A/i);
  for (const [key, value] of url.search ? url.searchParams : []) {
    if (TOKEN_KEY.test(key) && !PAGING_KEY.test(key)) return true;
    parts.push(COMMAND_KEY.test(key) ? value.replace(/.*[:.]/, '') : key);
  }
  return parts.some(namesChange);
}

/** Unlike `decodeURIComponent`, this takes a stray "%". */
const decoded = (part: string): string =>
  part.includes('%') ? new URLSearchParams(`part=${part}`).get('part')! : part;

/** Where a link leads. Nothing if it only serves a script as a button. */
export function destinationOf(link: Element): URL | undefined {
  const href = attribute(link, 'href')?.trim();
  if (href === undefined || /^(#!?$|javascript:|$)/i.test(href)) return undefined;
  return URL.parse(href, link.baseURI) ?? undefined;
}

/**
 * A fragment that is neither a place on the page nor a single-page app's route only names the link for a
 * script.
 */
function isDeadFragment(link: Element, fragment: string): boolean {
  const name = decoded(fragment.slice(1));
  const tree = link.getRootNode() as Document | ShadowRoot;
  return !/\/|^top$/.test(name) && !tree.getElementById(name) && !document.getElementsByName(name).length;
}

function addressActs(link: Element): boolean {
  const href = attribute(link, 'href')?.trim() ?? '';
  // Most links are a bare path, and parsing is most of what a link costs.
  if (/^(\/[\w-]+)+\/?$/.test(href)) return href.split('/').some(namesChange);
  const url = destinationOf(link);
  return !url || (href.startsWith('#') ? isDeadFragment(link, url.hash) : urlActs(url));
}

/** Whether following the link does more than show a page. */
export function linkActs(link: Element): boolean {
  return matches(link, SENDS_OR_ASKS) || addressActs(link) || SIGNS_OUT.test(plainWords(captionOf(link)));
}
