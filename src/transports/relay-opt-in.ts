import type { Registry } from '../core/registry/registry.js';
import { RELAY_PORT_KEY, withStorage } from '../core/storage.js';

/** Dials the relay if a script tag asks for it, or if the person connected an earlier page in this tab. */
export function joinRelayIfAsked(registry: Registry, stop: AbortSignal): void {
  // In a later task, since the first use of storage waits for the browser.
  setTimeout(async () => {
    const port =
      withStorage((storage) => (top === window ? (storage[RELAY_PORT_KEY] as string) : undefined)) ??
      document.querySelector<HTMLElement>('script[data-webmcp-relay]')?.dataset.webmcpRelay;
    if (port !== undefined) (await import('./relay-dialler.js')).dialRelay(registry, port, stop);
  });
}
