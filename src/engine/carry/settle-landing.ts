import { openTrees } from '../../dom/tree.js';
import { aborted, within } from '../../dom/waiting.js';
import { mainContent } from '../../reader/main-content.js';
import { findMarks, type Mark } from '../answer/marks.js';
import { refreshOf } from '../answer/page-text.js';
import { Activity } from '../observe/activity.js';
import { BusySigns } from '../observe/busy.js';
import type { ReadOptions } from '../subject.js';

/** The page has settled when nothing has changed for this long. */
const QUIET_MS = 30;
/** Images and adverts may hold `load` back, and say nothing about the outcome. */
const LOAD_PATIENCE_MS = 1500;
/** How long the page gets while it keeps changing, while it looks busy, and for its own requests. */
const PATIENCE_MS = { restless: 1000, busy: 3000, requests: 5000 };
/** A page that refreshes this soon is only a step on the way. */
const MAX_REFRESH_SECONDS = 1;

function readyStateOf(state: DocumentReadyState, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => void ([state, 'complete'].includes(document.readyState) && resolve());
    document.addEventListener('readystatechange', check, { signal });
    check();
  });
}

/**
 * Resolves when the page has drawn what it is going to show.
 * Gives the messages that it showed at first, which it may since have taken away.
 */
export async function settleLanding(
  work: Promise<unknown>[],
  { error }: ReadOptions,
  signal: AbortSignal,
): Promise<Mark[]> {
  const stopped = aborted(signal);
  await Promise.race([readyStateOf('interactive', signal), stopped]);
  await within(LOAD_PATIENCE_MS, Promise.race([readyStateOf('complete', signal), stopped]));
  const loadedAt = performance.now();
  const left = (patience: number): number => loadedAt + patience - performance.now();
  const activity = new Activity(signal, 0);
  const observer = new MutationObserver(() => activity.wake());
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  signal.addEventListener('abort', () => observer.disconnect());
  let atFirst: Mark[] | undefined;
  // Only a page that makes us wait can take a message away, so a still one is spared this search.
  const noteMarks = (): unknown => (atFirst ??= findMarks(openTrees(), error));

  const refresh = refreshOf(document, location.href);
  if (refresh && refresh.seconds <= MAX_REFRESH_SECONDS) {
    noteMarks();
    await within((refresh.seconds + 1) * 1000, stopped);
  }
  // Twice, for what a timer or a request begins in turn. A longer chain is a clock or a poll.
  for (const patience of [PATIENCE_MS.requests, PATIENCE_MS.restless]) {
    // The handlers of `load`, and of a timer, run right after we have heard of it.
    await within(0, stopped);
    const done = Promise.race([Promise.allSettled(work), stopped]);
    if (await within(0, done)) break;
    noteMarks();
    await within(left(patience), done);
  }
  const busySigns = new BusySigns([document], true);
  const looksBusy = (): boolean => {
    const text = (mainContent(document) as HTMLElement).innerText?.trim() ?? '';
    return !text || busySigns.areShown(text);
  };
  while (!signal.aborted) {
    const isChanging = (await activity.wakesWithin(QUIET_MS)) && left(PATIENCE_MS.restless) > 0;
    const isFetching = activity.isBusy && left(PATIENCE_MS.requests) > 0;
    if (!isChanging && !isFetching && (left(PATIENCE_MS.busy) <= 0 || !looksBusy())) break;
    noteMarks();
  }
  return atFirst ?? [];
}
