// A call outlives its page: it is held while its tab moves, and followed to the page that knows its outcome.
import { LAST_OUTCOME } from '../core/call/last-outcome.js';
import { isObject } from '../core/json.js';
import { DO_NOT_REPEAT } from '../core/outcome.js';
import type { Arguments, ToolResult } from '../core/tool.js';
import { Unanswered, type RequestOptions } from '../core/wire/peer.js';
import { rising } from '../core/wire/progress.js';
import type { Whereabouts } from '../core/wire/protocol.js';
import { ANSWER_MS, LANDING_MS, RETURN_MS } from './limits.js';
import type { CallRequest, Page } from './page.js';
import { outcomeResult } from './results.js';
import { atMost, type WaitLimit, type Tab } from './tab.js';

/** A page that says that it is going may stay after all, so it is asked again after this long. */
const ASK_AGAIN_MS = 500;

/** The tab has no page with the tool, and nothing was sent. */
export class NotOffered extends Error {}

/** The members of an outcome that say whether it is final. Empty for an answer of another kind. */
export function outcomeIn(answer: unknown): Record<string, unknown> {
  const outcome = isObject(answer) && answer.structuredContent;
  return isObject(outcome) && typeof outcome.status === 'string' ? outcome : {};
}

/**
 * Whether the relay should call `last_outcome` itself. A `pending` answer is passed on instead, because the
 * client is about to time out.
 */
function pointsOnward(answer: unknown): boolean {
  const { next, pending } = outcomeIn(answer);
  return next === LAST_OUTCOME && !pending;
}

const awaitDeparture = (tab: Tab, page: Page, limit: WaitLimit): Promise<boolean> =>
  tab.changes.until(() => tab.page !== page, atMost(ASK_AGAIN_MS, limit));

/**
 * A page reports `stayed` for a download, a 204 and a slow server alike. This waits while the browser says
 * that the tab is loading, or a fixed time if it cannot be asked, and says whether the page then went.
 */
async function leavesAfterAll(tab: Tab, page: Page, limit: WaitLimit): Promise<boolean> {
  let where = await tab.whereabouts();
  while (where?.isLoading && !(await awaitDeparture(tab, page, limit))) where = await tab.whereabouts();
  return tab.changes.until(() => tab.page !== page, atMost(where ? 0 : LANDING_MS, limit));
}

/** Waits until the page has gone or has stayed. False if time ran out first. */
async function holdWhileLeaving(tab: Tab, leaving: Page, limit: WaitLimit): Promise<boolean> {
  for (let page: Page | undefined = leaving; Date.now() < limit.deadline;) {
    await awaitDeparture(tab, page, limit);
    // The page that is there now may be the same document, by its other link.
    page = tab.page;
    if (!page) return true;
    const isStillGoing =
      (await page.isLeaving()) || (page === leaving && (await tab.whereabouts())?.isLoading);
    if (!isStillGoing) return true;
  }
  return false;
}

const stillLoading = (): ToolResult =>
  outcomeResult({
    status: 'sent',
    text: `It went out once, and the site has not finished answering. Do not repeat it. Call ${LAST_OUTCOME} for the result.`,
    next: LAST_OUTCOME,
    pending: true,
  });

function whyNoOutcome({ identity: { site } }: Tab, where: Whereabouts | undefined): string {
  if (where?.isClosed) return 'The tab was closed before the site had answered.';
  if (!where) {
    return `The tab was closed, or went to another origin or to a page of ${site} without the library.`;
  }
  if (where.hasFailed) return `The browser could not load the site's answer from ${where.url}.`;
  if (!where.url) return 'The tab went to another origin, so its outcome cannot be read.';
  return URL.parse(where.url)?.origin === site
    ? `The tab went to ${where.url}, a page without the library, so its outcome cannot be read.`
    : `The tab went to ${where.url}, which is on another origin, so its outcome cannot be read.`;
}

function outOfReach(tab: Tab, where: Whereabouts | undefined): ToolResult {
  const text = `${whyNoOutcome(tab, where)}\n\nIt went out once. ${DO_NOT_REPEAT}`;
  return outcomeResult({ status: 'sent', text, url: where?.url || undefined });
}

/**
 * Asks each page of the tab for `last_outcome`, beginning with the one that is being left, until one knows.
 */
async function follow(tab: Tab, { deadline, signal }: WaitLimit, options: RequestOptions): Promise<unknown> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), deadline - Date.now());
  const limit = { deadline: Infinity, signal: AbortSignal.any([stop.signal, signal ?? []].flat()) };
  tab.following++;
  try {
    for (;;) {
      const { page, where } = await tab.awaitPageWith(LAST_OUTCOME, limit);
      if (!page) return outOfReach(tab, where ?? tab.heading);
      // `last_outcome` is safe to repeat, so if the page unloads before it answers, the next page is asked.
      const answer = await page.call(LAST_OUTCOME, {}, { ...options, signal: limit.signal }).catch(() => {});
      const { status, leaving, stayed } = outcomeIn(answer);
      if (stayed) {
        if (!(await leavesAfterAll(tab, page, limit))) return answer;
      } else if (status && !leaving && !pointsOnward(answer)) return answer;
      else await awaitDeparture(tab, page, limit);
    }
  } catch (error) {
    if (stop.signal.aborted) return stillLoading();
    throw error;
  } finally {
    clearTimeout(timer);
    tab.following--;
    tab.changes.notify();
  }
}

/** The page to call, once earlier calls have their outcomes and the tab is no longer between two pages. */
async function pageToCall(tab: Tab, name: string, limit: WaitLimit, wasLeaving: boolean): Promise<Page> {
  if (name !== LAST_OUTCOME && !(await tab.changes.until(() => !tab.following, limit))) {
    throw new Error('The tab is still waiting for the answer to an earlier call. Nothing was sent.');
  }
  // The page may have a tool that it has not announced yet.
  if (!tab.pageWith(name)) await tab.page?.refresh();
  const milliseconds = wasLeaving ? LANDING_MS : tab.movedAt + RETURN_MS - Date.now();
  const { page } = await tab.awaitPageWith(name, limit, milliseconds);
  if (!page) throw new NotOffered();
  return page;
}

/**
 * Calls a tool in one tab, at most once, and gives its true outcome even if that is on the tab's next page.
 */
export async function callInTab(
  tab: Tab,
  name: string,
  input: Arguments,
  request: CallRequest,
): Promise<unknown> {
  const { signal, onProgress } = request;
  const limit = { deadline: Date.now() + ANSWER_MS, signal };
  const options = { ...request, onProgress: onProgress && rising(onProgress) };
  for (let wasLeaving = false; ; wasLeaving = true) {
    // The usual case takes no turn of the event loop, so calls reach the page in the order that they came.
    const page = (!tab.following && tab.pageWith(name)) || (await pageToCall(tab, name, limit, wasLeaving));
    let answer: unknown;
    try {
      answer = await page.call(name, input, options);
    } catch (error) {
      if (name === LAST_OUTCOME && error instanceof Unanswered) return follow(tab, limit, options);
      throw error;
    }
    if (pointsOnward(answer) || outcomeIn(answer).stayed) {
      // The page has only just added `last_outcome`.
      if (!tab.pageWith(LAST_OUTCOME)) void page.refresh();
      return follow(tab, limit, options);
    }
    const { status, leaving } = outcomeIn(answer);
    if (status !== 'cancelled' || !leaving || !(await holdWhileLeaving(tab, page, limit))) return answer;
  }
}
