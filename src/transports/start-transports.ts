import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { messageOf } from '../core/errors.js';
import type { Registry } from '../core/registry/registry.js';
import { loadServer, openDoor, type Door, type WindowServerOptions } from './window-door.js';

export interface TransportOptions {
  /** For clients in the same window, such as an extension's content script. */
  tabServer?: WindowServerOptions | false;
  /** For a client in the parent frame. */
  iframeServer?: WindowServerOptions | false;
  /** Makes the one transport to serve, in place of both. */
  create?(): Transport | undefined;
}

export type Doors = Partial<Record<'tab' | 'iframe' | 'custom', Partial<Door>>>;

function serveCustom(registry: Registry, transport: Transport, stop: AbortSignal): Partial<Door> {
  const door: Partial<Door> = {};
  loadServer()
    .then(
      async ({ serveRegistry }) => (door.server = await serveRegistry(registry, transport, 'custom', stop)),
    )
    .catch((error: unknown) =>
      registry.diagnostics.report('load-failed', `The custom transport did not start: ${messageOf(error)}`),
    );
  return door;
}

export function startTransports(
  registry: Registry,
  { tabServer, iframeServer, create }: TransportOptions,
  stop: AbortSignal,
): Doors {
  const custom = create?.();
  if (custom) return { custom: serveCustom(registry, custom, stop) };
  const doors: Doors = {};
  if (tabServer !== false) doors.tab = openDoor(registry, 'tab', tabServer, stop);
  // A page's `var parent` replaces `window.parent`; nothing replaces `top`.
  if (iframeServer !== false && top !== window)
    {doors.iframe = openDoor(registry, 'iframe', iframeServer, stop);}
  return doors;
}
