import { introduce } from '../core/wire/handshake.js';
import { Peer } from '../core/wire/peer.js';
import { PATHS, socketUrl } from '../core/wire/protocol.js';
import { serveBrowserTools } from './browser-actions.js';
import type { Settings } from './settings.js';
import { publishStatus, type Status } from './status.js';
import { TabLinks } from './tab-links.js';

/** Chrome stops a worker after 30 seconds without a message. Ping frames do not count. */
const KEEP_ALIVE_MS = 20_000;
const FIRST_RETRY_MS = 150;
const LONGEST_RETRY_MS = 4000;

/**
 * The worker's one socket to the relay. Once the worker has been stopped, an alarm takes over the retries.
 */
export class Connection {
  /** Set while a relay has proved itself. */
  tabs?: TabLinks;
  #terms?: { port: number; token: string };
  #state?: Status['state'];
  #hangUp?: () => void;
  #retry?: ReturnType<typeof setTimeout>;
  #failures = 0;

  configure({ port, token }: Settings): void {
    if (port === this.#terms?.port && token === this.#terms.token) return;
    this.#hangUp?.();
    this.#terms = { port, token };
    this.#failures = 0;
    this.#state = undefined;
    this.#report(token ? 'connecting' : 'off');
    this.dial();
  }

  dial(): void {
    const terms = this.#terms;
    clearTimeout(this.#retry);
    if (this.#hangUp || !terms?.token) return;
    const socket = new WebSocket(socketUrl(terms.port, PATHS.extension));
    const peer = new Peer((text) => socket.send(text));
    const keepAlive = setInterval(
      () => socket.readyState === WebSocket.OPEN && peer.notify('ping'),
      KEEP_ALIVE_MS,
    );
    const hangUp = (): void => {
      this.#hangUp = undefined;
      clearInterval(keepAlive);
      peer.close('The relay has gone.');
      socket.close();
      this.tabs?.close();
      this.tabs = undefined;
    };
    const isCurrent = (): boolean => this.#hangUp === hangUp;
    const fail = (state: Status['state']): void => {
      if (!isCurrent()) return;
      hangUp();
      this.#report(state);
      this.#retry = setTimeout(
        () => this.dial(),
        Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS),
      );
    };
    const greet = async (): Promise<void> => {
      if (!(await introduce(peer, terms, () => serveBrowserTools(peer)))) return fail('refused');
      if (!isCurrent()) return;
      this.#failures = 0;
      this.#report('connected');
      this.tabs = new TabLinks(peer);
      void this.tabs.syncAll();
    };
    this.#hangUp = hangUp;
    socket.onopen = () => void greet().catch(() => fail('waiting'));
    socket.onmessage = ({ data }) => peer.receive(String(data));
    socket.onclose = () => fail('waiting');
  }

  /** Only on a change, since every use of an extension API keeps the worker awake. */
  #report(state: Status['state']): void {
    if (state !== this.#state) void publishStatus({ state, port: this.#terms!.port });
    this.#state = state;
  }
}
