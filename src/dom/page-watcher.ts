import { forEachElement } from './tree.js';

/** Changes are gathered for at least this long. */
const MIN_DELAY_MS = 10;
const MAX_DELAY_MS = 1000;
/** The delay is this many times the cost of the last look, which caps our share of a busy page's time. */
const DELAY_PER_COST = 30;
/** Past this many changes it is cheaper to stop listening and look at the whole page once. */
const MAX_RECORDS = 200;

/** Taken before a form call watches the page's timers, among which ours must not count. */
const startTimer = setTimeout;
const listeners = new Set<(hasUpgrades: boolean) => void>();
let shadowRoots = new Set<ShadowRoot>();
let observer: MutationObserver | undefined;
let unsearched: Node[] = [];
let recordCount = 0;
let hasUpgrades = false;
let delay = MIN_DELAY_MS;
let timer: ReturnType<typeof setTimeout> | undefined;

const observe = (root: Node): void =>
  observer?.observe(root, { subtree: true, childList: true, attributes: true });

function findShadowRoots(node: Node): void {
  forEachElement(node, ({ localName }, root) => {
    // A form's field of that name may stand in its place.
    if (localName.includes?.('-')) awaitDefinition(localName);
    if (!root) return;
    shadowRoots.add(root);
    observe(root);
  });
}

const awaitedTags = new Set<string>();

/**
 * An element that upgrades late gains its shadow root and its form fields with no change that an observer
 * sees.
 */
function awaitDefinition(tag: string): void {
  if (awaitedTags.has(tag) || customElements.get(tag)) return;
  awaitedTags.add(tag);
  customElements.whenDefined(tag).then(
    () => {
      unsearched = [document];
      hasUpgrades = true;
      lookSoon();
    },
    () => {},
  ); // Some SVG tags have a hyphen, and can never be defined.
}

/** The document and every open shadow root in it. */
export function pageRoots(): (Document | ShadowRoot)[] {
  for (const node of unsearched.splice(0)) {
    if (node.isConnected && node.nodeType !== Node.TEXT_NODE) findShadowRoots(node);
  }
  return [document, ...shadowRoots];
}

export function lookSoon(): void {
  timer ??= startTimer(lookNow, delay);
}

function takeNote(records: MutationRecord[]): void {
  recordCount += records.length;
  if (recordCount > MAX_RECORDS) {
    observer?.disconnect();
    unsearched = [document];
  } else {
    for (const record of records) for (const node of record.addedNodes) unsearched.push(node);
  }
  if (records.length) lookSoon();
}

/** Tells the listeners now, if anything has changed. */
export function lookNow(): void {
  takeNote(observer?.takeRecords() ?? []);
  if (timer === undefined) return;
  const started = performance.now();
  clearTimeout(timer);
  timer = undefined;
  recordCount = 0;
  shadowRoots = new Set([...shadowRoots].filter((root) => root.isConnected));
  observe(document);
  pageRoots();
  for (const listener of listeners) listener(hasUpgrades);
  hasUpgrades = false;
  delay = Math.min(Math.max((performance.now() - started) * DELAY_PER_COST, MIN_DELAY_MS), MAX_DELAY_MS);
}

/**
 * Calls `listener` shortly after the page has changed anywhere, and says whether a custom element was
 * defined.
 */
export function onPageChange(listener: (hasUpgrades: boolean) => void, stop?: AbortSignal): void {
  if (!observer) {
    observer = new MutationObserver(takeNote);
    unsearched = [document];
    observe(document);
    document.addEventListener('DOMContentLoaded', lookNow);
  }
  listeners.add(listener);
  stop?.addEventListener('abort', () => listeners.delete(listener));
}
