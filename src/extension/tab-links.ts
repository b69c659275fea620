import type { Peer } from '../core/wire/peer.js';
import { filesFor, startInjected, watchForTools } from '../injected/watch.js';
import { bridge } from './port-bridge.js';
import { loadSettings } from './settings.js';
import { allowedDocument, type AllowedDocument } from './site-access.js';

interface Link {
  documentId: string;
  offersSiteTools: boolean;
  port?: chrome.runtime.Port;
  /** Whether the relay knows of this tab, which it does once the page has tools. */
  isOpen?: boolean;
}

/**
 * Passes MCP messages between the relay and each allowed tab that has WebMCP tools, or is given the site
 * tools.
 */
export class TabLinks {
  readonly #relay: Peer;
  readonly #links = new Map<number, Link>();
  /**
   * Identifies the latest check of each tab, so that a slower, earlier one cannot link a page that has been
   * left.
   */
  readonly #looks = new Map<number, Promise<unknown>>();
  #closed = false;

  constructor(relay: Peer) {
    this.#relay = relay;
    relay.handle('tab/message', ({ tabId, text }) =>
      this.#links.get(tabId as number)?.port?.postMessage(text),
    );
  }

  async syncAll(): Promise<void> {
    for (const { id } of await chrome.tabs.query({})) void this.sync(id!);
  }

  /** Links the tab's present document if its site is allowed, and unlinks it otherwise. */
  async sync(tabId: number): Promise<void> {
    const look = Promise.all([allowedDocument(tabId).catch(() => undefined), loadSettings()]);
    this.#looks.set(tabId, look);
    const [allowed, { siteTools: offersSiteTools }] = await look;
    if (this.#closed || this.#looks.get(tabId) !== look) return;
    this.#looks.delete(tabId);
    const documentId = allowed?.target.documentIds[0];
    const known = this.#links.get(tabId);
    if (known?.documentId === documentId && known?.offersSiteTools === offersSiteTools) return;
    if (known) this.#unlink(tabId, known);
    if (!allowed) return;
    const link: Link = { documentId: documentId!, offersSiteTools };
    this.#links.set(tabId, link);
    await this.#connect(link, allowed).catch(() => this.#unlink(tabId, link));
  }

  close(): void {
    this.#closed = true;
    for (const [tabId, link] of this.#links) this.#unlink(tabId, link);
  }

  async #connect(link: Link, { site, target }: AllowedDocument): Promise<void> {
    const { tabId } = target;
    const isCurrent = (): boolean => this.#links.get(tabId) === link;
    // Each link has events of its own, so a server left over from an earlier one cannot run a call a second
    // time.
    const channel = `webmcp-elements-${crypto.randomUUID()}`;
    const inPage = { target, world: 'MAIN', injectImmediately: true } as const;
    await chrome.scripting.executeScript({
      target,
      injectImmediately: true,
      func: bridge,
      args: [site, channel],
    });
    if (!isCurrent()) return;

    const pass = async (text: unknown): Promise<void> => {
      if (link.isOpen) return this.#relay.notify('tab/message', { tabId, text });
      link.isOpen = true;
      this.#relay.notify('tab/opened', { tabId, origin: site });
      for (const file of filesFor(link.offersSiteTools && text)) {
        await chrome.scripting.executeScript({ ...inPage, files: [file] });
        if (!isCurrent()) return;
        await chrome.scripting.executeScript({ ...inPage, func: startInjected, args: [site, { channel }] });
      }
    };
    link.port = chrome.tabs.connect(tabId, { documentId: link.documentId, name: channel });
    link.port.onMessage.addListener((text) => void pass(text).catch(() => this.#unlink(tabId, link)));
    link.port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // Chrome logs it unless it is read; entering the back/forward cache sets it.
      this.#unlink(tabId, link);
    });
    const args: [string, string, boolean] = [site, channel, link.offersSiteTools];
    await chrome.scripting.executeScript({ ...inPage, func: watchForTools, args });
  }

  #unlink(tabId: number, link: Link): void {
    if (this.#links.get(tabId) !== link) return;
    this.#links.delete(tabId);
    link.port?.disconnect();
    if (link.isOpen) this.#relay.notify('tab/closed', { tabId });
  }
}
