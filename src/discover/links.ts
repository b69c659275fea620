import { attribute, matches } from '../dom/tree.js';
import { captionOf } from './captions.js';
import { IS_CHANGE, plainWords, SIGNS_OUT } from './vocabulary.js';

/** Rails, Turbo, htmx and Unpoly turn such a link or form into a request that changes data. */
export const SENDS_BY_SCRIPT = [
  ...['data-method', 'data-turbo-method', 'up-method'].map((name) => `[${name}]:not([${name}=get i])`),
  ...['post', 'put', 'patch', 'delete'].map((method) => `[hx-${method}],[data-hx-${method}]`),
].join();
const ASKS_FIRST = '[data-confirm],[data-turbo-confirm],[hx-confirm],[onclick*=confirm]';
/** A token against forged requests is there because the request changes something. */
const TOKEN_KEY = /csrf|xsrf|nonce|token|sesskey|sectok|form_?key|^(sig|signature|hmac)$/i;
const COMMAND_KEY = /^(action\d?|act|do|op|cmd|task|mode|title)$/i;
const PAGING_KEY = /page|next|prev|continu|cursor/i;

/** Whether opening the URL may itself change something: it carries a token, or a part of it names a change. */
export function urlActs(url: URL): boolean {
  const parts = url.pathname.replace(/\.\w+$/, '').split(/\/|:|%3A/i);
  for (const [key, value] of url.search ? url.searchParams : []) {
    if (TOKEN_KEY.test(key) && !PAGING_KEY.test(key)) return true;
    parts.push(COMMAND_KEY.test(key) ? value.replace(/.*[:.]/, '') : key);
  }
  return parts.some((part) => /\D/.test(part) && IS_CHANGE.test(plainWords(decoded(part))));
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

/** A fragment that is neither a place on the page nor a single-page app's route only names the link for a script. */
function isDeadFragment(link: Element, fragment: string): boolean {
  const name = decoded(fragment.slice(1));
  const tree = link.getRootNode() as Document | ShadowRoot;
  return !/\/|^top$/.test(name) && !tree.getElementById(name) && !document.getElementsByName(name).length;
}

/** Whether following the link does more than show a page. */
export function linkActs(link: Element): boolean {
  const url = destinationOf(link);
  if (!url || matches(link, `${SENDS_BY_SCRIPT},${ASKS_FIRST}`)) return true;
  const staysHere = attribute(link, 'href')!.trim().startsWith('#');
  return (
    (staysHere ? isDeadFragment(link, url.hash) : urlActs(url)) || SIGNS_OUT.test(plainWords(captionOf(link)))
  );
}
