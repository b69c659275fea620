/**
 * Runs in the extension's own world of a tab, from its source text, and joins the worker's port
 * to the window's events that src/injected/watch.ts describes.
 */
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
    port.onDisconnect.addListener(() => {
      end();
      // If Chrome has stopped the worker, this starts it again without waiting for its alarm.
      if (chrome.runtime?.id) chrome.runtime.sendMessage('connect').catch(() => {});
    });
    for (const text of early) port.postMessage(text);
  });
}
