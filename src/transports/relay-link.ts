// A page's end of its link to the relay, over a socket, the extension or the command's browser. The relay
// checks every descriptor and result, so this needs no MCP SDK, and a landing page joins without that
// download.
import { answerFromOutcome } from '../core/call/answer.js';
import { LAST_OUTCOME } from '../core/call/last-outcome.js';
import { pageIsLeaving } from '../core/outcome.js';
import { currentTools } from '../core/registry/listing.js';
import { existingRegistry, type Registry } from '../core/registry/registry.js';
import { maskUrl } from '../core/secrets/mask.js';
import type { CallOptions, Tool, ToolDescriptor } from '../core/tool.js';
import { Peer, type Params } from '../core/wire/peer.js';

/** A navigation that ends in a download fires no further event. */
const LEAVING_MS = 5000;

/** MCP requires `structuredContent` to be an object, so a schema that names no type is one of an object. */
const toListed = ({ descriptor }: Tool): ToolDescriptor => ({
  ...descriptor,
  outputSchema: descriptor.outputSchema && { type: 'object', ...descriptor.outputSchema },
});

/**
 * Tells the relay which page this is, now and whenever that changes.
 * By `pageId` it knows the tab's next page.
 */
function describePage(peer: Peer, registry: Registry, signal: AbortSignal): () => void {
  let described: string | undefined;
  const describe = (): void => {
    const pageId = existingRegistry()?.relay?.pageId;
    const details = { pageId, url: maskUrl(location.href), title: document.title };
    if (JSON.stringify(details) !== described) peer.notify('webmcp/page', details);
    described = JSON.stringify(details);
  };
  // The browser says where the tab goes only if that is within this origin.
  const noteDeparture = ({ activation }: PageSwapEvent): void =>
    peer.notify('webmcp/leaving', { url: maskUrl(activation?.entry.url ?? '') });
  registry.addEventListener('status', describe, { signal });
  window.navigation?.addEventListener('currententrychange', describe, { signal });
  addEventListener('pageswap', noteDeparture, { signal });
  describe();
  return describe;
}

/**
 * Tracks whether the page is being left for any reason. The engine knows only of navigations that its own
 * calls begin.
 */
function watchLeaving(registry: Registry, signal: AbortSignal): () => boolean {
  let beganAt = -Infinity;
  addEventListener('beforeunload', () => (beganAt = performance.now()), { signal });
  window.navigation?.addEventListener('navigateerror', () => (beganAt = -Infinity), { signal });
  return () => Boolean(registry.isLeaving) || performance.now() - beganAt < LEAVING_MS;
}

/**
 * Serves the registry until `signal` aborts, which cancels the calls under way.
 * Give what arrives to the peer's `receive`. `optionsFor` adds to the options of a call, from its request.
 */
export function serveRelay(
  registry: Registry,
  write: (text: string) => void,
  signal: AbortSignal,
  optionsFor?: (request: Params) => Partial<CallOptions>,
): Peer {
  const peer = new Peer(write);
  const describe = describePage(peer, registry, signal);
  const isLeaving = watchLeaving(registry, signal);
  let isKnown = false;

  peer.handle('initialize', ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: true } },
    serverInfo: { name: location.hostname, version: '1.0.0' },
  }));
  peer.handle('webmcp/state', () => ({ leaving: isLeaving() }));
  peer.handle('tools/list', async () => {
    const tools = await currentTools(registry);
    isKnown = true;
    describe();
    return { tools: tools.map(toListed) };
  });
  peer.handle('tools/call', async (request, options) => {
    const name = String(request.name);
    if (isLeaving() && name !== LAST_OUTCOME) return answerFromOutcome(pageIsLeaving()).result;
    if (!registry.tools.has(name)) await currentTools(registry);
    const all = { ...options, ...optionsFor?.(request), caller: 'relay' } as const;
    const { result } = await registry.call(name, request.arguments, all);
    describe();
    return result;
  });
  peer.handle('webmcp/clients', ({ clients }) => {
    const status = registry.status.transports.relay;
    if (status) registry.setTransport('relay', { ...status, clients: [clients].flat().map(String) });
  });

  // Once for any number of changes, until the relay has asked for the list.
  const announce = (): void => {
    if (isKnown) peer.notify('notifications/tools/list_changed');
    isKnown = false;
  };
  registry.addEventListener('change', announce, { signal });
  signal.addEventListener('abort', () => peer.close('The relay has gone.'));
  return peer;
}
