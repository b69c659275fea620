// Takes the tab to a page of the site.
import type { Arguments } from '../core/tool.js';
import { readVisited } from '../engine/answer/page-text.js';
import type { Verdict } from '../engine/answer/verdict.js';
import { pageTools } from '../engine/carry/page-tools.js';
import { draftRefusal } from '../engine/drafts.js';
import type { Interaction } from '../engine/interaction.js';
import { nextPageOf } from '../reader/next-page.js';
import { pressAndJudge } from './click-call.js';
import { urlFor } from './request-call.js';
import type { Action } from './spec.js';

export { check } from './request-call.js';

const withoutFragment = (url: string): string => url.split('#')[0]!;

async function goTo(url: URL, interaction: Interaction): Promise<Verdict> {
  const watch = interaction.act({ url: url.href, values: new Map() });
  location.assign(url);
  await watch.settle();
  return interaction.judge(watch);
}

export async function run(action: Action, input: Arguments, interaction: Interaction): Promise<Verdict> {
  const url = urlFor(action, input);
  await interaction.lock();
  // A fragment with a slash is the route of a single-page app, which drops the page's fields like any other
  // move.
  const onlyScrolls =
    /^#[^/]*$/.test(url.hash) && withoutFragment(url.href) === withoutFragment(location.href);
  const refusal = !onlyScrolls && draftRefusal();
  if (refusal) return refusal;
  const urlBefore = location.href;
  const { link } = action;
  const verdict = await (link?.isConnected ? pressAndJudge(link, interaction) : goTo(url, interaction));

  // The tab has stayed.
  // If a router has shown the page, the answer is that page, whichever part of it changed.
  const hasArrived = location.href !== urlBefore || location.href === url.href;
  const isInDoubt =
    verdict.status !== 'ok' && (verdict.status !== 'sent' || verdict.isDoubted || verdict.httpStatus);
  if (!hasArrived || isInDoubt || action.result || action.consequential || interaction.isLeaving) {
    return verdict;
  }
  const page = { text: readVisited(document), url: location.href, nextPage: nextPageOf(document) };
  return { status: 'ok', ...page, tools: await pageTools() };
}
