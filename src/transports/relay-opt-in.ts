import type { Registry } from '../core/registry/registry.js';
import { RELAY_PORT_KEY } from '../core/storage.js';

/** Dials the relay if a script tag asks for it, or if the person connected an earlier page in this tab. */
export function joinRelayIfAsked(registry: Registry, stop: AbortSignal): void {
  // In a later task, since the first use of storage waits for the browser.
  setTimeout(async () => {
    let port = document.querySelector<HTMLElement>('script[data-webmcp-relay]')?.dataset.webmcpRelay;
    try {
      if (top === window) port = sessionStorage[RELAY_PORT_KEY] ?? port;
    } catch {
      // Storage is blocked, so nothing was remembered.
    }
    if (port !== undefined) (await import('./relay-dialler.js')).dialRelay(registry, port, stop);
  });
}
