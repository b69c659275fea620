// dist/webmcp-elements.loader.js: waits for a sign of an agent, and only then downloads the library.
import { noteEarlyWork } from '../core/early-work.js';
import { LOADER_KEY, loaderLink, ownScript, type LoaderLink } from '../core/loader-link.js';
import { notePassword } from '../core/secrets/shown-passwords.js';
import { CARRIED_CALL_KEY, RELAY_PORT_KEY, withStorage } from '../core/storage.js';
import { NO_BOX_RULE } from '../elements/no-box.js';
import { fromClient, IFRAME_CHANNEL, postToClient, TAB_CHANNEL } from '../transports/window-messages.js';
import { importBeside } from './import-beside.js';
import { holdListings, standInFor } from './stand-in.js';

/**
 * An inspector that arrives later announces itself by starting this animation, which costs less than
 * observing the page.
 */
const ANIMATION = 'webmcp-load';
const STYLES = `${NO_BOX_RULE}@keyframes ${ANIMATION}{}webmcp-inspector:not(:defined){animation:${ANIMATION} 1ms}`;

function startLoader(script: HTMLScriptElement): void {
  const { dataset } = script;
  const listening = new AbortController();
  const { signal } = listening;
  const messages: MessageEvent[] = [];
  const tabChannel = dataset.webmcpChannelId?.trim() || TAB_CHANNEL;
  const isFramed = top !== window;
  let loading: Promise<unknown> | undefined;

  function refuseMessages(message: string): void {
    for (const { data, source } of messages.splice(0)) {
      const answer = { jsonrpc: '2.0', id: data.payload?.id, error: { code: -32603, message } };
      if (answer.id !== undefined) postToClient(source as Window, data.channel, answer, '/');
    }
  }

  const load = (): Promise<unknown> =>
    (loading ??= importBeside(script.src, 'webmcp-elements.js').catch((error: Error) => {
      loading = undefined;
      refuseMessages(`webmcp-elements failed to load (${error.message}). Try again.`);
      throw error;
    }));
  // The browser has already reported a failed download in the console.
  const loadNow = (): void => void load().catch(() => {});

  const standIn = standInFor(load);
  const getStandIn = (): object => (loadNow(), standIn);
  const isStandingIn = (): boolean =>
    Object.getOwnPropertyDescriptor(document, 'modelContext')?.get === getStandIn;
  const isNeeded = (): unknown =>
    'modelContext' in navigator ||
    'modelContext' in Document.prototype ||
    ('modelContext' in document && !isStandingIn()) ||
    document.querySelector('webmcp-inspector,script[data-webmcp-relay]') ||
    withStorage((storage) => storage[CARRIED_CALL_KEY] ?? storage[RELAY_PORT_KEY]) ||
    // A parent of this origin that runs the library lists this frame's tools among its own.
    frameElement?.ownerDocument.defaultView?.WebMCP;

  function hear(event: MessageEvent): void {
    const { data, source, origin } = event;
    // The official polyfill, in another frame of this origin, is looking for its peers.
    if (origin === window.origin && typeof data === 'string' && data.startsWith('webmcp-polyfill:')) {
      loadNow();
    }
    if (
      source === window ? fromClient(data, tabChannel) : source === parent && fromClient(data, IFRAME_CHANNEL)
    ) {
      messages.push(event);
      loadNow();
    }
  }

  const link: LoaderLink = {
    script,
    earlyWork: noteEarlyWork(),
    load,
    handOver() {
      loading ??= Promise.resolve();
      listening.abort();
      if (isStandingIn()) Reflect.deleteProperty(document, 'modelContext');
      return messages.splice(0);
    },
  };
  Reflect.set(document, LOADER_KEY, link);

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  document.adoptedStyleSheets.push(sheet);

  const options = { signal, capture: true };
  addEventListener('message', hear, options);
  addEventListener(
    'pagehide',
    () => refuseMessages('The page stopped answering before this request ran.'),
    options,
  );
  addEventListener('animationstart', (event) => event.animationName === ANIMATION && loadNow(), options);
  for (const type of ['DOMContentLoaded', 'pageshow']) {
    addEventListener(type, () => isNeeded() && loadNow(), options);
  }
  addEventListener(
    'input',
    (event) => {
      const field = event.composedPath()[0] as HTMLInputElement;
      notePassword(field, field.type);
    },
    options,
  );

  // Only the library knows what these settings mean for the clients that are waiting.
  const isConfigured =
    /transport|autoInitialize/.test(
      dataset.webmcpOptions + Object.keys(window.__webModelContextOptions ?? {}).join(),
    ) ||
    dataset.webmcpAutoInitialize ||
    (isFramed && dataset.webmcpAllowedOrigins);
  if (isConfigured || isNeeded()) loadNow();
  else {
    // A client asks only once whether the page is ready, and may have done so before this script ran.
    postToClient(window, tabChannel, 'mcp-server-ready', '*');
    if (isFramed) postToClient(parent, IFRAME_CHANNEL, 'mcp-server-ready', '/');
  }
  if ('modelContext' in document) holdListings(load, signal);
  else if (isSecureContext) {
    Object.defineProperty(document, 'modelContext', {
      configurable: true,
      get: getStandIn,
      // An agent that brings its own host may assign it.
      set(host) {
        Object.defineProperty(document, 'modelContext', { value: host, writable: true });
        loadNow();
      },
    });
  }
}

// A second loader, or one after the library itself, has nothing to do.
if (!loaderLink() && !Object.hasOwn(window, 'WebMCP')) startLoader(ownScript()!);
