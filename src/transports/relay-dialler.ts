// Joins the page to the relay on this computer.
import { messageOf } from '../core/errors.js';
import type { Registry } from '../core/registry/registry.js';
import type { TransportStatus } from '../core/registry/status.js';
import { RELAY_PORT_KEY, withStorage } from '../core/storage.js';
import { DEFAULT_PORT, socketUrl } from '../core/wire/protocol.js';
import { serveRelay } from './relay-link.js';

/** In `sessionStorage`: the number that one page leaves for the next. */
const ID_KEY = 'webmcp-relay-page';
const FIRST_RETRY_MS = 150;
const LONGEST_RETRY_MS = 30_000;
/**
 * The relay may only be handing its port to another, so a lost connection is retried sooner than one that
 * never opened.
 */
const COLD_START = 2;

/** A frame shares its tab's storage, and must leave it alone. */
const withTabStorage = <Value>(use: (storage: Storage) => Value): Value | undefined =>
  top === window ? withStorage(use) : undefined;

/** Replaces a value and gives the old one. */
const swapStored = (key: string, value?: number): string | null | undefined =>
  withTabStorage((storage) => {
    const old = storage.getItem(key);
    if (value) storage.setItem(key, String(value));
    else storage.removeItem(key);
    return old;
  });

const isChosen = (): boolean => Boolean(withTabStorage((storage) => storage.getItem(RELAY_PORT_KEY)));

/** Through `document.modelContext`, a page that joins offers the tools of its same-origin frames too. */
const isSpokenFor = ({ status }: Registry): boolean =>
  status.host !== 'none' && Boolean(frameElement?.ownerDocument.querySelector('script[data-webmcp-relay]'));

class Dialler {
  readonly port: number;
  /** Taken out of storage while the page lives, so that a duplicate of the tab does not inherit it. */
  readonly #inheritedId = Number(/^[1-9]\d{5}$/.exec(swapStored(ID_KEY) ?? ''));
  readonly pageId = this.#inheritedId || 100_000 + Math.floor(Math.random() * 900_000);
  readonly #registry: Registry;
  readonly #address: string;
  readonly #left = new AbortController();
  /** Aborts when the present socket has ended. */
  #attempt?: AbortController;
  #retry?: ReturnType<typeof setTimeout>;
  #failures = COLD_START;
  #hasJoined = false;
  #wasChosen = false;

  constructor(registry: Registry, port: number) {
    this.#registry = registry;
    this.port = port;
    this.#address = socketUrl(port, '');
  }

  start(): void {
    const { signal } = this.#left;
    const dialIfSeen = (): void => void (document.hidden || this.#dial());
    addEventListener('focus', dialIfSeen, { signal });
    addEventListener('visibilitychange', dialIfSeen, { signal });
    // The calls under way hear `pagehide` in the capture phase, so their answers leave first.
    addEventListener('pagehide', this.#suspend, { signal });
    addEventListener('pageshow', ({ persisted }) => persisted && this.#resume(), { signal });
    addEventListener('securitypolicyviolation', (event) => this.#heedPolicy(event), { signal });
    this.#report('connecting', this.#address);
    this.#dial();
  }

  leave(): void {
    this.#left.abort();
    this.#hangUp();
    this.#registry.relay = undefined;
    this.#registry.setTransport('relay');
  }

  /** An open socket would keep the page out of the back/forward cache. */
  readonly #suspend = (): void => {
    this.#hangUp();
    this.#wasChosen = isChosen();
    // A page that moves on before it has joined must pass the number along too.
    if (this.#hasJoined || this.#inheritedId) swapStored(ID_KEY, this.pageId);
  };

  #resume(): void {
    swapStored(ID_KEY);
    // The person may have disconnected on a later page.
    if (this.#wasChosen && !isChosen()) this.leave();
    else this.#dial();
  }

  #hangUp(): void {
    clearTimeout(this.#retry);
    this.#attempt?.abort();
    this.#attempt = undefined;
  }

  #dial(): void {
    if (this.#attempt) return;
    clearTimeout(this.#retry);
    let socket: WebSocket;
    try {
      socket = new WebSocket(this.#address);
    } catch (error) {
      return this.#giveUp(`The browser does not let this page open ${this.#address}: ${messageOf(error)}`);
    }
    const { signal } = (this.#attempt = new AbortController());
    const write = (text: string): void => void (socket.readyState === WebSocket.OPEN && socket.send(text));
    const serve = (): void => {
      const peer = serveRelay(this.#registry, write, signal);
      const hear = ({ data }: MessageEvent<string>): void => {
        if (this.#failures) this.#report('connected', this.#address);
        this.#failures = 0;
        this.#hasJoined = true;
        peer.receive(data);
      };
      socket.addEventListener('message', hear, { signal });
    };
    socket.addEventListener('open', serve, { signal });
    // A socket that the page's policy blocks fires only `error`.
    for (const type of ['error', 'close']) {
      socket.addEventListener(type, () => this.#tryAgain(this.#whyNoAnswer()), { signal });
    }
    signal.addEventListener('abort', () => socket.close());
  }

  /**
   * A page cannot tell a missing relay from one that refused it, or from a permission that the person denied.
   */
  #whyNoAnswer(): string {
    const isLocal = /^((.+\.)?localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    const flags = `${this.port === DEFAULT_PORT ? '' : ` --port ${this.port}`}${isLocal ? '' : ` --allow-origin ${origin}`}`;
    const permission = isLocal ? '' : ', and let this site reach apps on this device when the browser asks';
    return `No relay answers at ${this.#address}. Have your MCP client run "webmcp-elements relay${flags}"${permission}.`;
  }

  #tryAgain(why: string): void {
    this.#hangUp();
    this.#retry = setTimeout(
      () => this.#dial(),
      Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS),
    );
    this.#report('connecting', why);
  }

  #heedPolicy({ blockedURI, disposition }: SecurityPolicyViolationEvent): void {
    if (disposition !== 'enforce' || blockedURI.replace(/\/$/, '') !== this.#address) return;
    this.#giveUp(
      `The page's Content-Security-Policy blocks the relay. Add ${this.#address} to its connect-src.`,
    );
  }

  #giveUp(why: string): void {
    this.leave();
    this.#report('failed', why);
    this.#registry.diagnostics.report('relay-blocked', why);
  }

  #report(state: TransportStatus['state'], detail: string): void {
    this.#registry.setTransport('relay', { state, detail });
  }
}

/** Keeps this page joined until `stop` aborts. `port` is as an author writes it: blank for the default. */
export function dialRelay(registry: Registry, port: string | number = '', stop?: AbortSignal): void {
  const text = String(port).trim();
  const number = /^(true|data-webmcp-relay|)$/i.test(text) ? DEFAULT_PORT : Number(text);
  if (stop?.aborted || /^false$/i.test(text) || isSpokenFor(registry) || registry.relay?.port === number) {
    return;
  }
  if (!Number.isInteger(number) || number < 1 || number > 65535) {
    const fix = `Give a number from 1 to 65535, or nothing for ${DEFAULT_PORT}.`;
    return registry.diagnostics.report('bad-relay-port', `data-webmcp-relay="${text}" is not a port. ${fix}`);
  }
  // A page that is rendered ahead of a click may never be shown.
  if ((document as { prerendering?: boolean }).prerendering) {
    return document.addEventListener('prerenderingchange', () => dialRelay(registry, port, stop));
  }
  registry.relay?.leave();
  (registry.relay = new Dialler(registry, number)).start();
  stop?.addEventListener('abort', () => registry.relay?.leave());
}

/** For a person's own choice to connect, which also holds for the next pages of this origin in this tab. */
export function joinRelay(registry: Registry, port?: string | number): void {
  dialRelay(registry, port);
  swapStored(RELAY_PORT_KEY, registry.relay?.port);
}

export function leaveRelay(registry: Registry): void {
  swapStored(RELAY_PORT_KEY);
  registry.relay?.leave();
  registry.setTransport('relay');
}
