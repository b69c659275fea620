// Injected into the page's own world, where a polyfill keeps its tools. It is the library's own server and call path.
import { existingRegistry, Registry } from './core/registry/registry.js';
import { createAdopter, type OldTestingApi } from './polyfill/host-tools.js';
import { serveRegistry } from './transports/mcp-server.js';
import { RelayTransport } from './transports/relay-transport.js';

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

export function serve(channel: string): void {
  const ended = new AbortController();
  const { signal } = ended;
  const registry = existingRegistry() ?? registryOfHost(signal);
  const transport = new RelayTransport(
    registry,
    (detail) => dispatchEvent(new CustomEvent(`${channel}:out`, { detail })),
    signal,
  );
  addEventListener(`${channel}:in`, (event) => transport.receive((event as CustomEvent<string>).detail), {
    signal,
  });
  addEventListener(`${channel}:end`, () => ended.abort(), { signal });
  void serveRegistry(registry, transport, 'relay', signal);
}
