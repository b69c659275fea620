// The extension and the command run each of these in a page from its source text, so none can use anything
// from outside itself. They talk through events on the window: `<channel>:in` and `<channel>:out` carry text,
// and `<channel>:end` ends the link. An injection can land in the tab's next document, so each first checks
// that it is in `site`, the origin that was allowed.
import type { Registry } from '../core/registry/registry.js';

/**
 * The first message of a page: it has tools, or it has loaded without any and can be given the site tools.
 */
export type Readiness = 'has-tools' | 'has-none';

/**
 * Sends the first message.
 * A polyfill may arrive at any time, and nothing announces it, so this looks again and again.
 */
export function watchForTools(site: string, channel: string, offersSiteTools: boolean): void {
  if (location.origin !== site) return;
  const LONGEST_PAUSE_MS = 1000;
  let watching = true;
  let timer: ReturnType<typeof setTimeout>;

  const findsTools = async (): Promise<boolean> => {
    const registry = Reflect.get(document, Symbol.for('webmcp-elements.registry')) as Registry | undefined;
    // A tool such as `last_outcome` alone leaves an agent with no way to go on.
    if (registry) return [...registry.tools.values()].some(({ isFixed }) => !isFixed || !offersSiteTools);
    const older = (navigator as { modelContextTesting?: { listTools(): unknown[] } }).modelContextTesting;
    return Boolean((await (document.modelContext?.getTools?.() ?? older?.listTools()))?.length);
  };
  const look = async (pause: number): Promise<void> => {
    // A page that may not use WebMCP refuses to list.
    const hasTools = await findsTools().catch(() => false);
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const isParsed = document.readyState === 'complete' || Boolean(load?.domContentLoadedEventStart);
    if (!watching) return;
    if (!hasTools && !(offersSiteTools && isParsed)) return lookAfter(pause);
    watching = false;
    const detail: Readiness = hasTools ? 'has-tools' : 'has-none';
    dispatchEvent(new CustomEvent(`${channel}:out`, { detail }));
  };
  const lookAfter = (pause: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => watching && void look(Math.min(pause * 2 + 25, LONGEST_PAUSE_MS)), pause);
  };
  // Chromium 156 crashes if a page with tools lists them after `pagehide`. A restored page gets a new link.
  for (const type of [`${channel}:end`, 'pagehide']) {
    addEventListener(type, () => (watching = false), { once: true });
  }
  addEventListener('DOMContentLoaded', () => lookAfter(0), { once: true });
  void look(25);
}

/** What the two injected files are started with. */
export interface Injection {
  channel: string;
  /** Whether `<webmcp-site>` sends forms and presses buttons without asking. */
  autosubmit?: boolean;
}

/**
 * Starts the injected file that was loaded last.
 * A file cannot be told its origin, so it only defines a function.
 */
export async function startInjected(site: string, injection: Injection): Promise<void> {
  const key = Symbol.for('webmcp-elements.injected');
  const start = Reflect.get(window, key) as (injection: Injection) => Promise<void>;
  Reflect.deleteProperty(window, key);
  if (location.origin === site) await start(injection);
}

/** The files in dist/extension to load and start, in order. */
export const filesFor = (readiness: unknown): string[] =>
  readiness === 'has-none' ? ['site-tools.js', 'tab-server.js'] : ['tab-server.js'];
