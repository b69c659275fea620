import type { Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { messageOf } from '../core/errors.js';
import type { Arguments } from '../core/tool.js';
import { usableTools } from './descriptors.js';
import { SILENCE_MS } from './limits.js';
import { warnOnce } from './log.js';
import { version } from './package-info.js';
import type { Peer, RequestOptions } from '../core/wire/peer.js';

const PING_MS = 5000;
const greeting = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'webmcp-elements relay', version },
};
const detailsSchema = z.object({
  pageId: z.int().min(100_000).max(999_999).optional(),
  url: z.string(),
  title: z.string(),
});

interface Listener {
  /** The page's tools or identity changed. */
  update(page: Page): void;
  remove(page: Page): void;
}

/** A document that offers tools, on its own socket or through the extension. It is an MCP server, and may ask for nothing. */
export class Page {
  /** Vouched for by the browser, unlike everything that the page says of itself. */
  readonly origin: string;
  /** Chrome's id of the tab, if the page came through the extension. */
  readonly browserTabId?: number;
  /** The number that the page goes by. It keeps it for the next page in the same tab. */
  pageId?: number;
  url: string;
  title = '';
  tools: Tool[] = [];
  readonly #peer: Peer;
  readonly #listener: Listener;
  #state: 'silent' | 'ready' | 'gone' = 'silent';
  #listing = false;
  #stale = false;
  #calls = 0;
  #watching = false;

  constructor(peer: Peer, origin: string, listener: Listener, browserTabId?: number) {
    this.#peer = peer;
    this.#listener = listener;
    this.origin = this.url = origin;
    this.browserTabId = browserTabId;
    peer.handle('webmcp/page', (details) => this.#describe(detailsSchema.parse(details)));
    peer.handle('notifications/tools/list_changed', () => this.#list());
  }

  async call(name: string, input: Arguments, options: RequestOptions): Promise<unknown> {
    this.#calls++;
    if (!this.#watching) this.#watchWhileCalled();
    try {
      return await this.#peer.request('tools/call', { name, arguments: input }, options);
    } finally {
      this.#calls--;
    }
  }

  leave(): void {
    this.#state = 'gone';
    this.#listener.remove(this);
  }

  /** The first of these says that the page is ready. */
  async #describe({ pageId, url, title }: z.infer<typeof detailsSchema>): Promise<void> {
    const isNewId = pageId !== this.pageId;
    this.pageId = pageId;
    this.url = url.startsWith(`${this.origin}/`) ? url.slice(0, 2000) : this.origin;
    this.title = title.slice(0, 200);
    if (this.#state === 'silent') {
      this.#state = 'ready';
      await this.#peer.request('initialize', greeting);
      this.#peer.notify('notifications/initialized');
      await this.#list();
    } else if (isNewId && this.tools.length) this.#listener.update(this);
  }

  /** However many changes the page announces, one request at a time is open. */
  async #list(): Promise<void> {
    this.#stale = true;
    if (this.#listing) return;
    this.#listing = true;
    while (this.#stale && this.#state === 'ready') {
      this.#stale = false;
      try {
        this.#setTools(usableTools(await this.#peer.request('tools/list'), this.origin));
      } catch (error) {
        if (this.#state === 'ready')
          {warnOnce(`A page from ${this.origin} did not list its tools: ${messageOf(error)}`);}
      }
    }
    this.#listing = false;
  }

  #setTools(tools: Tool[]): void {
    if (this.#state !== 'ready' || JSON.stringify(tools) === JSON.stringify(this.tools)) return;
    this.tools = tools;
    this.#listener.update(this);
  }

  /** A page times its own calls, which it can only do while it runs. */
  #watchWhileCalled(): void {
    this.#watching = this.#calls > 0;
    if (this.#watching) setTimeout(() => void this.#ping().then(() => this.#watchWhileCalled()), PING_MS);
  }

  async #ping(): Promise<void> {
    if (!this.#calls) return;
    const reason = `The page has not responded for ${SILENCE_MS / 1000} seconds: it is frozen, busy or showing a dialog.`;
    const timer = setTimeout(() => this.#peer.abandon(reason), SILENCE_MS);
    await Promise.allSettled([this.#peer.request('ping')]);
    clearTimeout(timer);
  }
}
