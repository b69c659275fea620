import type { Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { messageOf } from '../core/errors.js';
import type { Arguments } from '../core/tool.js';
import { usableTools } from './descriptors.js';
import { RETURN_MS, SILENCE_MS } from './limits.js';
import { warnOnce } from './log.js';
import { version } from './package-info.js';
import { Unanswered, type Peer, type RequestOptions } from '../core/wire/peer.js';
import type { Whereabouts } from '../core/wire/protocol.js';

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
  /** The page is new, or its tools or its number changed. */
  update(page: Page): void;
  /** Its URL or title changed. */
  move(page: Page): void;
  remove(page: Page): void;
}

export interface CallRequest extends RequestOptions {
  /** Set by the command, which answers the questions that the page sends back with it. */
  ticket?: string;
}

/**
 * The browser that a page is reached through, if it has no socket of its own:
 * the extension's, or the command's.
 */
export interface PageHost {
  tabId: number;
  /** Gives nothing if the browser cannot say. */
  locate(): Promise<Whereabouts | undefined>;
}

/**
 * A document that offers tools, on its own socket or through a browser. It acts only as an MCP server: it
 * cannot list or call the tools of other pages.
 */
export class Page {
  /** Comes from the browser, so a page cannot forge it as it could its URL or title. */
  readonly origin: string;
  readonly host?: PageHost;
  /** Chosen by the page, and passed to the next page of the same tab through `sessionStorage`. */
  pageId?: number;
  url: string;
  title = '';
  tools: Tool[] = [];
  /** Where the tab is going, if the page said so as it was left. */
  heading?: Whereabouts;
  readonly #peer: Peer;
  readonly #listener: Listener;
  #state: 'silent' | 'ready' | 'gone' = 'silent';
  #isListed = false;
  #listing?: Promise<void>;
  #stale = false;
  #clients: string[] = [];
  #calls = 0;
  #watching = false;

  constructor(peer: Peer, origin: string, listener: Listener, host?: PageHost) {
    this.#peer = peer;
    this.#listener = listener;
    this.origin = this.url = origin;
    this.host = host;
    peer.handle('webmcp/page', (details) => this.#describe(detailsSchema.parse(details)));
    peer.handle('webmcp/leaving', ({ url }) => (this.heading = { url: this.#ownUrl(url) ?? '' }));
    peer.handle('notifications/tools/list_changed', () => this.refresh());
  }

  async call(name: string, input: Arguments, options: CallRequest): Promise<unknown> {
    this.#calls++;
    if (!this.#watching) this.#watchWhileCalled();
    try {
      return await this.#peer.request(
        'tools/call',
        { name, arguments: input, ticket: options.ticket },
        options,
      );
    } finally {
      this.#calls--;
    }
  }

  /** Asks for the tools again. However many changes the page announces, one request at a time is open. */
  refresh(): Promise<void> {
    this.#stale = true;
    return (this.#listing ??= this.#list().finally(() => (this.#listing = undefined)));
  }

  /** Asks the page whether it is unloading. No answer counts as yes, and an error answer as no. */
  isLeaving(): Promise<boolean> {
    return this.#peer.request('webmcp/state', {}, { signal: AbortSignal.timeout(RETURN_MS) }).then(
      (state) => Boolean(Object(state).leaving),
      (error: Error) =>
        this.#state === 'gone' || error.name === 'TimeoutError' || error instanceof Unanswered,
    );
  }

  /** Tells the page which MCP clients can call it, for its inspector to show. */
  introduce(clients: string[]): void {
    this.#clients = clients;
    if (this.#state === 'ready' && clients.length) this.#peer.notify('webmcp/clients', { clients });
  }

  leave(): void {
    this.#state = 'gone';
    this.#listener.remove(this);
  }

  #ownUrl(url: unknown): string | undefined {
    return typeof url === 'string' && url.startsWith(`${this.origin}/`) ? url.slice(0, 2000) : undefined;
  }

  /** Handles `webmcp/page`. The first such message starts the MCP handshake. */
  async #describe({ pageId, url, title }: z.infer<typeof detailsSchema>): Promise<void> {
    const isNewId = pageId !== this.pageId;
    this.pageId = pageId;
    this.url = this.#ownUrl(url) ?? this.origin;
    this.title = title.slice(0, 200);
    if (this.#state === 'silent') {
      this.#state = 'ready';
      await this.#peer.request('initialize', greeting);
      this.#peer.notify('notifications/initialized');
      this.introduce(this.#clients);
      await this.refresh();
    } else if (this.#state === 'ready' && this.#isListed) this.#listener[isNewId ? 'update' : 'move'](this);
  }

  async #list(): Promise<void> {
    while (this.#stale && this.#state === 'ready') {
      this.#stale = false;
      try {
        this.#setTools(usableTools(await this.#peer.request('tools/list'), this.origin));
      } catch (error) {
        if (this.#state === 'ready') {
          warnOnce(`A page from ${this.origin} did not list its tools: ${messageOf(error)}`);
        }
      }
    }
  }

  #setTools(tools: Tool[]): void {
    const isSame = this.#isListed && JSON.stringify(tools) === JSON.stringify(this.tools);
    if (this.#state !== 'ready' || isSame) return;
    this.#isListed = true;
    this.tools = tools;
    this.#listener.update(this);
  }

  /** Pings while calls are open, because a frozen page cannot run its own time-outs. */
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
