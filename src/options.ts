import { messageOf } from './core/errors.js';
import { getRegistry } from './core/registry/registry.js';
import { saysNo } from './core/registry/select.js';
import type { TransportOptions } from './transports/start-transports.js';
import type { WindowServerOptions } from './transports/window-listener.js';

export interface WebModelContextOptions {
  /** With false, nothing starts until `initializeWebModelContext()` is called. */
  autoInitialize?: boolean;
  transport?: TransportOptions;
  /** Replacements for the words shown to visitors. */
  words?: Record<string, string>;
}

type ServerOptions = WindowServerOptions | false | undefined;

const mergeServer = (base: ServerOptions, over: ServerOptions): ServerOptions =>
  over ? { ...base, ...over } : (over ?? base);

export function mergeOptions(
  base: WebModelContextOptions = {},
  over?: WebModelContextOptions,
): WebModelContextOptions {
  return {
    ...base,
    ...over,
    transport: {
      ...base.transport,
      ...over?.transport,
      tabServer: mergeServer(base.transport?.tabServer, over?.transport?.tabServer),
      iframeServer: mergeServer(base.transport?.iframeServer, over?.transport?.iframeServer),
    },
  };
}

/** What the `data-webmcp-*` attributes of the script tag say, over `window.__webModelContextOptions`. */
export function readPageOptions(attributes: DOMStringMap): WebModelContextOptions {
  let options = mergeOptions(window.__webModelContextOptions ?? {});
  try {
    options = mergeOptions(options, JSON.parse(attributes.webmcpOptions || '{}'));
  } catch (error) {
    getRegistry().diagnostics.report(
      'bad-json',
      `Correct the JSON in data-webmcp-options: ${messageOf(error)}`,
    );
  }
  const allowedOrigins = attributes.webmcpAllowedOrigins?.match(/[^\s,]+/g);
  const channelId = attributes.webmcpChannelId?.trim();
  const autoInitialize = attributes.webmcpAutoInitialize;
  const transport = options.transport!;
  for (const server of ['tabServer', 'iframeServer'] as const) {
    // An attribute does not switch on a server that is off.
    if (allowedOrigins && transport[server] !== false) {
      transport[server] = { ...transport[server], allowedOrigins };
    }
  }
  if (channelId && transport.tabServer !== false) transport.tabServer = { ...transport.tabServer, channelId };
  if (autoInitialize !== undefined) options.autoInitialize = !saysNo(autoInitialize);
  return options;
}
