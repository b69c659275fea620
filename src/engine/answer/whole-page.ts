// Reads a whole page as an answer: the one that the tab landed on, one that a router drew, or a fetched one.
import { elementsOf, isFormShown } from '../../dom/controls.js';
import { attribute, queryAll } from '../../dom/tree.js';
import { mainContent } from '../../reader/main-content.js';
import { nextPageOf } from '../../reader/next-page.js';
import type { ReadOptions } from '../subject.js';
import { FIELDS } from './field-errors.js';
import type { Mark } from './marks.js';
import { entriesIn, formIdOf, hasSignIn, headingOf, valueDigestOf, type PageBefore } from './page-before.js';
import {
  jsonLd,
  newLinesOf,
  newsOrAll,
  readMain,
  readResult,
  readVisited,
  shownMatches,
  withContext,
} from './page-text.js';
import { noSigns, signsOf, type Signs } from './signs.js';
import {
  alertsOf,
  isAlarming,
  isSignInPath,
  opensWithFailure,
  SOUNDS_LIKE_FAILURE,
  suspicionOfAddress,
} from './unmarked.js';
import type { Evidence } from './verdict.js';

export interface PageAnswer {
  page: Document;
  /** The page and its open shadow roots. */
  roots: (Document | ShadowRoot)[];
  url: string;
  /** What the links of a fetched page are resolved against. */
  baseUrl?: string;
  marks: Mark[];
  before: PageBefore;
  /** The lines of the page before, where they are known. */
  lines?: number[];
  isLookup: boolean;
  redirected: boolean;
}

/** A form that the layout repeats, such as a newsletter's, does not make every page the same one. */
function returnedForms({ page, url, before }: PageAnswer): HTMLFormElement[] {
  const twins = [...page.querySelectorAll('form')].filter((form) => formIdOf(form, url) === before.form);
  if (new URL(url).pathname === before.path) return twins;
  return headingOf(page) === before.heading ? twins.filter((form) => mainContent(page).contains(form)) : [];
}

/**
 * A page that is only looked up may show red words and warnings as its subject, and an error box inside a
 * hit.
 */
function ofLookup({ errors }: Signs, wasForm: boolean): Signs {
  const isQuoted = (element: Element): boolean =>
    Boolean(element.closest('article,td,form')?.matches('article,td'));
  const counted = errors.filter(
    ({ element, tone, isAuthors }) => isAuthors || (tone === 'error' && !isQuoted(element)),
  );
  // After a link, an error may as well be what the page is about.
  return {
    ...noSigns(),
    [wasForm || counted.some(({ isAuthors }) => isAuthors) ? 'errors' : 'warnings']: counted,
  };
}

/**
 * Whether a page that shows the form again has kept what was sent:
 * as a new entry, or in the form with nothing else new.
 */
function showsSaved({ page, url, before }: PageAnswer, forms: HTMLFormElement[], hasNews: boolean): boolean {
  const { hash } = new URL(url);
  const target = /\d/.test(hash) ? page.getElementById(hash.slice(1)) : null;
  if (target && !forms.some((form) => target.contains(form) || form.contains(target))) return true;
  if (entriesIn(page, before.values) > before.entries) return true;
  const held = forms.flatMap(elementsOf).map(({ value }) => valueDigestOf(String(value)));
  return !hasNews && before.values.length > 0 && before.values.every((value) => held.includes(value));
}

/**
 * Whether the page has a form that only posts back to its own address, which means that opening the address
 * did nothing yet.
 */
function asksToConfirm({ page, url }: PageAnswer): boolean {
  return [...mainContent(page).querySelectorAll<HTMLFormElement>('form[method=post i]')].some(
    (form) =>
      URL.parse(attribute(form, 'action') ?? '', url)?.href === url.split('#')[0] &&
      queryAll(form, FIELDS).every((field) => field.matches('[type=checkbox],[type=radio]')) &&
      isFormShown(form),
  );
}

export function readWholePage(answer: PageAnswer, options: ReadOptions): Evidence {
  const { page, roots, url, marks, before, lines, redirected, baseUrl } = answer;
  const isLookup = answer.isLookup || (!!options.isVisit && !redirected && asksToConfirm(answer));
  const forms = returnedForms(answer);
  const { pathname } = new URL(url);
  const isSamePage = forms.length > 0 || (before.form === undefined && pathname === before.path);
  const isInForm = (element: Element): boolean => {
    const form = element.closest('form');
    return form !== null && formIdOf(form, url) === before.form;
  };
  const found = signsOf(marks, before, { isRedrawn: () => true, isInForm, isSamePage });
  // A GET that is redirected may have acted, and left a message for the next page.
  const isPlainLookup = isLookup && !redirected;
  const signs = isPlainLookup ? ofLookup(found, before.form !== undefined) : found;

  const matched = readResult(shownMatches(roots, options.result), baseUrl);
  const main = readMain(page, baseUrl);
  const news = lines && newLinesOf(main, lines);
  const showsSignIn =
    (hasSignIn(page) && !before.hasSignIn) || (isSignInPath(pathname) && !isSignInPath(before.path));
  const alerts = isPlainLookup ? [] : alertsOf(page);
  const isTold = alerts.some(isAlarming) || (!isLookup && opensWithFailure(news ?? main, before.values));
  const text = withContext(
    signs.errors.length ? '' : matched.text,
    isLookup ? readVisited(page, main) : newsOrAll(main, news ?? ''),
  );
  return {
    text: [...alerts, text].join('\n\n'),
    suspicion: isTold ? SOUNDS_LIKE_FAILURE : isLookup ? undefined : suspicionOfAddress(new URL(url)),
    nextPage: isLookup ? nextPageOf(page, baseUrl) : undefined,
    url,
    isLookup,
    redirected,
    signs,
    asksToSignIn: showsSignIn && (redirected || !isLookup),
    returned: isSamePage ? { showsSaved: showsSaved(answer, forms, news !== '') } : undefined,
    result: options.result ? matched.text !== '' : undefined,
    data: matched.data ?? (signs.errors.length ? undefined : jsonLd(page, options.maxLength)),
  };
}
