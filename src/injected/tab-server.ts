// Injected into the page's own world, where a polyfill keeps its tools.
// It is the library's own server and call path.
import { loaderLink } from '../core/loader-link.js';
import { existingRegistry, Registry } from '../core/registry/registry.js';
import type { Peer } from '../core/wire/peer.js';
import { createAdopter, type OldTestingApi } from '../polyfill/host-tools.js';
import { serveRelay } from '../transports/relay-link.js';
import { questionsOf } from './questions.js';
import type { Injection } from './watch.js';

/** For a page without webmcp-elements: the tools of its WebMCP, in a registry that the page never sees. */
function registryOfHost(stop: AbortSignal): Registry {
  const registry = new Registry();
  const host = document.modelContext;
  const older = host ? undefined : (navigator as { modelContextTesting?: OldTestingApi }).modelContextTesting;
  const adopt = createAdopter(registry, host, older, () => false, stop);
  let timer: ReturnType<typeof setTimeout>;
  registry.join({ adopt });
  // A host fires this once for each tool of a burst.
  const adoptSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(adopt);
  };
  host?.addEventListener?.('toolchange', adoptSoon, { signal: stop });
  return registry;
}

export async function start({ channel }: Injection): Promise<void> {
  const ended = new AbortController();
  const { signal } = ended;
  addEventListener(`${channel}:end`, () => ended.abort(), { signal });
  await loaderLink()
    ?.load()
    .catch(() => {});
  if (signal.aborted) return;
  const write = (detail: string): void => void dispatchEvent(new CustomEvent(`${channel}:out`, { detail }));
  const registry = existingRegistry() ?? registryOfHost(signal);
  const peer: Peer = serveRelay(registry, write, signal, (request) => questionsOf(request, peer));
  const read = (event: Event): void => peer.receive((event as CustomEvent<string>).detail);
  addEventListener(`${channel}:in`, read, { signal });
}
