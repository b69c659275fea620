// Chrome runs each of these in a tab from its source text, so none can use anything from outside itself.
// They talk through events on the window: `<channel>:in` and `<channel>:out` carry text, and `<channel>:end` ends the link.
// Each first checks that it is in `site`, the origin that was allowed; see `AllowedDocument`.
import type { Registry } from '../core/registry/registry.js';

/** In the extension's world: joins the worker's port to the events. */
export function bridge(site: string, channel: string): void {
  if (location.origin !== site) return;
  const early: unknown[] = [];
  const ended = new AbortController();
  let port: chrome.runtime.Port | undefined;
  const end = (): void => {
    dispatchEvent(new Event(`${channel}:end`));
    ended.abort();
  };
  const pass = (event: Event): void =>
    void (port ? port.postMessage((event as CustomEvent).detail) : early.push((event as CustomEvent).detail));
  addEventListener(`${channel}:out`, pass, { signal: ended.signal });
  // A page that returns from the back/forward cache is not told that its port was closed.
  addEventListener('pageshow', ({ persisted }) => persisted && end(), { signal: ended.signal });
  chrome.runtime.onConnect.addListener(function accept(offered) {
    if (offered.name !== channel) return;
    chrome.runtime.onConnect.removeListener(accept);
    port = offered;
    port.onMessage.addListener((detail) => dispatchEvent(new CustomEvent(`${channel}:in`, { detail })));
    port.onDisconnect.addListener(end);
    for (const text of early) port.postMessage(text);
  });
}

/** In the page's world: says so once the page has tools. A polyfill may arrive at any time, and nothing announces it. */
export function watchForTools(site: string, channel: string): void {
  if (location.origin !== site) return;
  const LONGEST_PAUSE_MS = 1000;
  let watching = true;
  const look = async (pause: number): Promise<void> => {
    const registry = Reflect.get(document, Symbol.for('webmcp-elements.registry')) as Registry | undefined;
    const { modelContextTesting: older } = navigator as {
      modelContextTesting?: {
        listTools(): unknown[] | Promise<unknown[]>;
        registerToolsChangedCallback?(callback: () => void): void;
      };
    };
    const hasTools = registry
      ? registry.tools.size
      : (await (document.modelContext?.getTools?.() ?? older?.listTools()))?.length;
    if (watching && hasTools) dispatchEvent(new CustomEvent(`${channel}:out`, { detail: '' }));
    else setTimeout(start, pause, Math.min(pause * 2, LONGEST_PAUSE_MS));
  };
  // A page that may not use WebMCP refuses to list, and will never have tools.
  const start = (pause: number): void => void (watching && look(pause).catch(() => {}));
  // Chromium 156 crashes if a page with tools lists them after `pagehide`. A restored page gets a new link.
  for (const type of [`${channel}:end`, 'pagehide']) {
    addEventListener(type, () => (watching = false), { once: true });
  }
  start(25);
}

/** In the page's world, after tab-server.js. */
export function startServer(site: string, channel: string): void {
  const key = Symbol.for('webmcp-elements.serve');
  const serve = Reflect.get(window, key) as (channel: string) => void;
  Reflect.deleteProperty(window, key);
  if (location.origin === site) serve(channel);
}
