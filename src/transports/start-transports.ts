import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { messageOf } from '../core/errors.js';
import type { Registry } from '../core/registry/registry.js';
import {
  loadServer,
  listenForClient,
  type ClientListener,
  type WindowServerOptions,
} from './window-listener.js';

export interface TransportOptions {
  /** For clients in the same window, such as an extension's content script. */
  tabServer?: WindowServerOptions | false;
  /** For a client in the parent frame. */
  iframeServer?: WindowServerOptions | false;
  /** Makes the one transport to serve, in place of both. */
  create?(): Transport | undefined;
}

export type Listeners = Partial<Record<'tab' | 'iframe' | 'custom', Partial<ClientListener>>>;

function serveCustom(registry: Registry, transport: Transport, stop: AbortSignal): Partial<ClientListener> {
  const listener: Partial<ClientListener> = {};
  loadServer()
    .then(
      async ({ serveRegistry }) =>
        (listener.server = await serveRegistry(registry, transport, 'custom', stop)),
    )
    .catch((error: unknown) =>
      registry.diagnostics.report('load-failed', `The custom transport did not start: ${messageOf(error)}`),
    );
  return listener;
}

export function startTransports(
  registry: Registry,
  { tabServer, iframeServer, create }: TransportOptions,
  stop: AbortSignal,
): Listeners {
  const custom = create?.();
  if (custom) return { custom: serveCustom(registry, custom, stop) };
  const listeners: Listeners = {};
  if (tabServer !== false) listeners.tab = listenForClient(registry, 'tab', tabServer, stop);
  // A page's `var parent` replaces `window.parent`; nothing replaces `top`.
  if (iframeServer !== false && top !== window) {
    listeners.iframe = listenForClient(registry, 'iframe', iframeServer, stop);
  }
  return listeners;
}
