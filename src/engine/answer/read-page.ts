import { DEFAULT_MAX_LENGTH } from '../../core/limits.js';
import { mainContent } from '../../reader/main-content.js';
import { readMarkdown } from '../../reader/markdown.js';
import { tableRows } from '../../reader/tables.js';
import { isShown } from '../../reader/visibility.js';
import { findErrorMarks, isOnShow, RED_TEXT } from './error-marks.js';
import type { ReadOptions } from '../subject.js';
import type { Evidence } from './verdict.js';

/** Where layouts print their one-time messages, often outside the main content. */
const FLASHES = '[role=alert],[role=status],.flash,.notice,.alert,.messages,#notice';
/** A shorter page is given whole, even if most of it was on show before. */
const SHORT_PAGE = 1000;

/** Leaves out elements that lie inside an earlier one. */
function outermost<Item extends Node>(inDocumentOrder: Iterable<Item>): Item[] {
  const kept: Item[] = [];
  for (const node of inDocumentOrder) if (!kept.at(-1)?.contains(node)) kept.push(node);
  return kept;
}

export const shownMatches = (roots: ParentNode[], selector: string | undefined): Element[] =>
  selector
    ? outermost(
        roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter((element) => isShown(element)),
      )
    : [];

/** The text of the author's `result`, and its rows if it is one table. */
export function readResult(matches: Element[], baseUrl?: string): Pick<Evidence, 'text' | 'data'> {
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
  return [readMarkdown(flashes, { baseUrl }), readMarkdown(main, { baseUrl, withoutFurniture: true })]
    .filter(Boolean)
    .join('\n\n');
}

/** After a comment comes the whole article again. Only its new lines are news. */
function withoutKnownLines(text: string): string {
  const withoutLinks = (line: string): string => line.replace(/\]\(\S*\)/g, ']');
  const known = new Set(readMain(document).split('\n').map(withoutLinks));
  const news = text
    .split('\n')
    .filter((line) => line && !known.has(withoutLinks(line)))
    .join('\n');
  return news && news.length < text.length / 2 ? news : text;
}

function jsonLd(page: Document, maxLength = DEFAULT_MAX_LENGTH): unknown[] | undefined {
  const blocks = [...page.querySelectorAll('script[type="application/ld+json" i]')].flatMap(
    ({ textContent }) => {
      try {
        return textContent.length > maxLength * 4 ? [] : [JSON.parse(textContent) as unknown];
      } catch {
        return [];
      }
    },
  );
  return blocks.length ? blocks : undefined;
}

/** A page that moves on at once by `<meta>` is a redirect. */
function refreshOf(page: Document, url: string): Pick<Evidence, 'url' | 'redirected'> {
  const content =
    page.querySelector('meta[http-equiv=refresh i]:not(noscript *)')?.getAttribute('content') ?? '';
  const target = /^\s*\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content)?.[1];
  const next = target && URL.parse(target, url);
  return next && next.protocol.startsWith('http') ? { url: next.href, redirected: true } : {};
}

/** What a fetched page says, compared with the page on show. */
export function readFetchedPage(page: Document, url: string, isGet: boolean, options: ReadOptions): Evidence {
  const baseUrl = URL.parse(page.querySelector('base[href]')?.getAttribute('href') ?? '', url)?.href;
  const known = new Set(findErrorMarks([document]).map(({ identity }) => identity));
  const marks = findErrorMarks([page], options.error).filter(isOnShow);
  const isAuthors = ({ element }: { element: Element }): boolean =>
    Boolean(options.error && element.matches(options.error));
  // Among the hits of a search, an article may show an error box as its subject.
  const isQuoted = ({ element }: { element: Element }): boolean =>
    isGet && element.closest('article,pre,form')?.matches('article,pre') === true;
  const ownActions = new Set([...document.forms].map((form) => form.getAttribute('action')));
  const isWarning = ({ element }: { element: Element }): boolean =>
    element.matches(RED_TEXT) && !ownActions.has(element.closest('form')!.getAttribute('action'));
  const errors = marks.filter(
    (mark) => isAuthors(mark) || !(known.has(mark.identity) || isQuoted(mark) || isWarning(mark)),
  );
  const oldErrors = marks.filter(
    (mark) =>
      !errors.includes(mark) &&
      mark.field === undefined &&
      mark.element.closest('form') &&
      !mark.element.matches(RED_TEXT),
  );

  const results = shownMatches([page], options.result);
  const result = readResult(results, baseUrl);
  let text = errors.length ? '' : result.text;
  if (!text) {
    text = readMain(page, baseUrl);
    if (!isGet && text.length > SHORT_PAGE) text = withoutKnownLines(text);
  }
  return {
    ...refreshOf(page, url),
    text,
    errors,
    oldErrors,
    confirmed: result.text !== '',
    data: result.data ?? (errors.length ? undefined : jsonLd(page, options.maxLength)),
  };
}
