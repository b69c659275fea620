// The words of an answer that is a page.
import { digestOf } from '../../core/digest.js';
import { DEFAULT_MAX_LENGTH } from '../../core/limits.js';
import { getRegistry } from '../../core/registry/registry.js';
import { mainContent } from '../../reader/main-content.js';
import { readMarkdown } from '../../reader/markdown.js';
import { tableRows } from '../../reader/tables.js';
import { isShown } from '../../reader/visibility.js';

/** Where layouts print their one-time messages and dialogs, often outside the main content. */
const FLASHES =
  '[role=alert],[role=status],.flash,.notice,.alert,.messages,#notice,dialog:modal,[aria-modal=true]';
/** A shorter page is given whole, even if most of it was on show before. */
const SHORT_PAGE = 1000;
const MAX_KNOWN_LINES = 5000;

/** Leaves out elements that lie inside an earlier one. */
function outermost<Item extends Node>(inDocumentOrder: Iterable<Item>): Item[] {
  const kept: Item[] = [];
  for (const node of inDocumentOrder) if (!kept.at(-1)?.contains(node)) kept.push(node);
  return kept;
}

export function shownMatches(roots: ParentNode[], selector: string | undefined): Element[] {
  const matches = selector ? roots.flatMap((root) => [...root.querySelectorAll(selector)]) : [];
  return outermost(matches.filter((element) => isShown(element)));
}

/** The text of the author's `result`, and its rows if it is one table. */
export function readResult(matches: Element[], baseUrl?: string): { text: string; data?: unknown } {
  const tables = matches.flatMap((match) =>
    match.localName === 'table' ? [match as HTMLTableElement] : [...match.querySelectorAll('table')],
  );
  return {
    text: readMarkdown(matches, { baseUrl }),
    data: tables.length === 1 ? tableRows(tables[0]!) : undefined,
  };
}

/** A page's main content, after any message that its layout shows elsewhere. */
export function readMain(page: Document, baseUrl?: string): string {
  const main = mainContent(page);
  const flashes = shownMatches([page], FLASHES).filter(
    (flash) => !main.contains(flash) && !flash.contains(main),
  );
  const { skip, isButton } = getRegistry().pageView ?? {};
  const options = { baseUrl, skip, isButton };
  return [readMarkdown(flashes, options), readMarkdown(main, { ...options, withoutFurniture: true })]
    .filter(Boolean)
    .join('\n\n');
}

/** A page that was only looked up, with what `<webmcp-site>` has to say about it. */
export const readVisited = (page: Document, main = readMain(page)): string =>
  [main, page === document && getRegistry().pageView?.notes()].filter(Boolean).join('\n\n');

/**
 * An author's `result` may be no more than a marker, such as the link to the new record.
 * The page then follows it.
 */
export function withContext(matched: string, page: string): string {
  if (matched && !/^(#+ .*|\[[^\]]*\]\(\S*\))$/.test(matched)) return matched;
  return page.includes(matched) ? page : `${matched}\n\n${page}`;
}

const lineDigestOf = (line: string): number => digestOf(line.replace(/\]\(\S*\)/g, ']'));

/** The lines of the page on show, for `newLinesOf` to know them again. */
export const knownLines = (): number[] =>
  readMain(document).split('\n', MAX_KNOWN_LINES).filter(Boolean).map(lineDigestOf);

export function newLinesOf(text: string, known: number[]): string {
  const digests = new Set(known);
  return text
    .split('\n')
    .filter((line) => line && !digests.has(lineDigestOf(line)))
    .join('\n');
}

/** After a comment comes the whole article again, of which only the new lines are news. */
export const newsOrAll = (text: string, news: string): string =>
  text.length > SHORT_PAGE && news && news.length < text.length / 2 ? news : text;

export function jsonLd(page: Document, maxLength = DEFAULT_MAX_LENGTH): unknown[] | undefined {
  const scripts = [...page.querySelectorAll('script[type="application/ld+json" i]')];
  const blocks = scripts.flatMap(({ textContent }) => {
    try {
      return [JSON.parse(textContent) as unknown];
    } catch {
      return [];
    }
  });
  // It comes unasked, so it must not make the answer count as cut.
  return blocks.length && JSON.stringify(blocks).length <= maxLength ? blocks : undefined;
}

/** Where a page goes on to by `<meta>`, and after how many seconds. */
export function refreshOf(page: Document, url: string): { url: string; seconds: number } | undefined {
  const content = page.querySelector('meta[http-equiv=refresh i]:not(noscript *)')?.getAttribute('content');
  const [, seconds, target] = /^\s*(\d)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content ?? '') ?? [];
  const next = target && URL.parse(target, url);
  return next && next.protocol.startsWith('http') ? { url: next.href, seconds: Number(seconds) } : undefined;
}
