import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { messageOf } from '../core/errors.js';
import { lazy } from '../core/lazy.js';
import type { Registry } from '../core/registry/registry.js';
import { fromClient, IFRAME_CHANNEL, postToClient, TAB_CHANNEL } from './window-messages.js';

export const loadServer = lazy(() => import('./mcp-server.js'));

export interface WindowServerOptions {
  /** The origins that are answered, or `*`. By default the page's own. */
  allowedOrigins?: string[];
  channelId?: string;
}

export interface ClientListener {
  /** The SDK's server, once a client has sent its first request. */
  server?: Server;
  allow(origins: string[] | undefined): void;
  /** Takes a message that reached the window before this listener did. */
  hear(event: MessageEvent): void;
}

/** Normalises an origin that was written with a path or in capitals. */
const tidyOrigin = (entry: string): string =>
  /^\s*https?:/i.test(entry) && URL.canParse(entry) ? new URL(entry).origin : entry;

/**
 * Stands in for the tab or iframe server until a client of an allowed origin sends its first request.
 * It then loads the real one and hands over what arrived meanwhile.
 */
export function listenForClient(
  registry: Registry,
  name: 'tab' | 'iframe',
  options: WindowServerOptions | undefined,
  stop: AbortSignal,
): ClientListener {
  const { origin } = window;
  const peer = name === 'tab' ? window : window.parent;
  const channel = options?.channelId ?? (name === 'tab' ? TAB_CHANNEL : IFRAME_CHANNEL);
  let allowed: string[] | undefined;
  const waiting: MessageEvent[] = [];
  /** Each listener has one peer, so it only ever sees one origin. */
  let peerOrigin = name === 'tab' ? origin : location.ancestorOrigins?.[0];

  // Opaque origins all read "null", so that is the page's own only in its own window.
  const isOwn = (from: string): boolean => name === 'tab' || (from === origin && from !== 'null');
  const admits = (from: string): boolean =>
    allowed ? allowed.includes('*') || allowed.includes(from) : isOwn(from);
  const post = (payload: unknown, to: string): void =>
    postToClient(peer, channel, payload, name === 'tab' || to === 'null' ? '*' : to);
  const showListening = (): void => registry.setTransport(name, { state: 'listening', detail: channel });

  function refuseWaiting(message: string): void {
    for (const { data, origin } of waiting.splice(0)) {
      if (data.payload?.id !== undefined) {
        post({ jsonrpc: '2.0', id: data.payload.id, error: { code: -32603, message } }, origin);
      }
    }
  }

  async function handOver(): Promise<void> {
    try {
      const { serveWindow } = await loadServer();
      await serveWindow(registry, name, channel, waiting, listener);
    } catch (error) {
      refuseWaiting(messageOf(error));
      registry.setTransport(name, { state: 'failed', detail: messageOf(error) });
      registry.diagnostics.report('load-failed', messageOf(error));
    }
  }

  function hear(event: MessageEvent): void {
    if (listener.server || event.source !== peer) return;
    const { data } = event;
    if (!fromClient(data, channel)) return;
    peerOrigin = event.origin;
    if (!admits(peerOrigin)) {
      const fix = 'To allow it, list it in data-webmcp-allowed-origins on the script tag.';
      registry.diagnostics.report('origin-refused', `An MCP client at ${peerOrigin} got no answer. ${fix}`);
    } else if (data.payload === 'mcp-check-ready') post('mcp-server-ready', peerOrigin);
    else if (waiting.push(event) === 1) void handOver();
  }

  function shut(): void {
    refuseWaiting('The page stopped answering before this request ran.');
    void listener.server?.close();
    listener.server = undefined;
  }

  const listener: ClientListener = {
    hear,
    allow(origins) {
      allowed = origins && [origins].flat().map(tidyOrigin);
      if (peerOrigin && !admits(peerOrigin)) shut();
      if (listener.server) return;
      showListening();
      // A client asks only once whether we are ready, and may have done so before this script ran.
      const candidates = peerOrigin
        ? [peerOrigin]
        : (allowed ?? [origin]).filter((to) => to === '*' || URL.canParse(to));
      for (const to of candidates) if (admits(to)) post('mcp-server-ready', to);
    },
  };
  addEventListener('message', hear, { signal: stop });
  addEventListener('pagehide', () => listener.server || shut(), { signal: stop });
  stop.addEventListener('abort', () => {
    shut();
    registry.setTransport(name);
  });
  listener.allow(options?.allowedOrigins);
  return listener;
}
