import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { z } from 'zod';
import type { Arguments } from '../core/tool.js';
import { bearsToken, hasLoopbackHost, isLoopbackOrigin } from './access.js';
import { Browsers } from './browsers.js';
import { Catalog } from './catalog.js';
import { noteHolder } from './holder-note.js';
import { errorBody, HttpEndpoint } from './http-endpoint.js';
import { warnOnce } from './log.js';
import type { RelayOptions, Wishes } from './options.js';
import { Page } from './page.js';
import { Router } from './router.js';
import { socketPeer } from './socket-peer.js';
import type { Handover, ToolSource } from './tool-source.js';
import { challenge, HANDSHAKE_MS } from '../core/wire/handshake.js';
import type { Peer } from '../core/wire/peer.js';
import { MAX_FRAME_BYTES, PATHS } from '../core/wire/protocol.js';

const CLIENTS_SHOWN = 20;
const POLICY_VIOLATION = 1008;

const wishesSchema = z.object({ http: z.boolean(), origins: z.array(z.string()) });
const pathOf = ({ url = '' }: IncomingMessage): string => url.split('?')[0]!;

/** The holder of the port: it decides who may connect, and as what. */
export class Hub {
  readonly tools: ToolSource;
  readonly #options: RelayOptions;
  readonly #onChange: () => void;
  readonly #catalog: Catalog;
  readonly #browsers: Browsers;
  readonly #http: HttpEndpoint;
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  /** The other relays. What each asks for holds as long as it runs. */
  readonly #followers = new Map<Peer, Wishes>();
  readonly #pages = new Map<WebSocket, Page>();
  /** The names of the MCP clients, each with the relay that it uses if that is another. */
  #clients: { name: string; follower?: Peer }[] = [];

  constructor(options: RelayOptions, onChange: () => void, handover?: Handover) {
    this.#options = options;
    this.#onChange = onChange;
    this.#catalog = new Catalog(() => this.#announce(), { handover });
    this.#browsers = new Browsers(this.#catalog);
    const router = new Router(this.#catalog, this.#browsers);
    this.tools = {
      list: (cursor) => router.list(cursor),
      call: (...call) => router.call(...call),
      meet: (name) => this.#meet(name),
    };
    this.#http = new HttpEndpoint(this.tools);
  }

  /** False if the port is taken. */
  async listen(): Promise<boolean> {
    const server = createServer((request, response) => this.#serve(request, response));
    server.on('upgrade', (request, socket, head) => this.#upgrade(request, socket, head));
    try {
      await once(server.listen(this.#options.port, '127.0.0.1'), 'listening');
      noteHolder(this.#options.port);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
      throw error;
    }
  }

  get #wishes(): Wishes[] {
    return [this.#options, ...this.#followers.values()];
  }

  #allowsPage(origin: string): boolean {
    return isLoopbackOrigin(origin) || this.#wishes.some(({ origins }) => origins.includes(origin));
  }

  #meet(name: string, follower?: Peer): void {
    if (this.#clients.some((known) => known.name === name && known.follower === follower)) return;
    this.#clients = [...this.#clients, { name, follower }].slice(-CLIENTS_SHOWN);
    this.#introduceClients();
  }

  #introduceClients(pages: Iterable<Page> = this.#pages.values()): void {
    for (const page of pages) page.introduce(this.#clients.map(({ name }) => name));
  }

  #announce(): void {
    this.#onChange();
    this.#http.announceChange();
    for (const follower of this.#followers.keys()) {
      follower.notify('webmcp/changed', { ...this.#catalog.handover });
    }
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    const refuse = (status: number, message: string, headers = {}): void =>
      void response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(errorBody(message)));
    const { origin } = request.headers;
    if (!hasLoopbackHost(request)) return refuse(403, 'The Host must be 127.0.0.1 or localhost.');
    if (origin !== undefined && !isLoopbackOrigin(origin)) {
      return refuse(403, 'Requests from that Origin are not accepted.');
    }
    if (pathOf(request) !== '/mcp') return refuse(404, 'The MCP endpoint is /mcp.');
    if (!this.#wishes.some(({ http }) => http)) {
      return refuse(404, 'HTTP is off. Start the relay with --http.');
    }
    if (!bearsToken(request, this.#options.token)) {
      return refuse(401, 'Send "Authorization: Bearer" with the token that `webmcp-elements token` prints.', {
        'www-authenticate': 'Bearer',
      });
    }
    this.#http.handle(request, response).catch(() => response.destroy());
  }

  #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const admit = hasLoopbackHost(request) && this.#admissionFor(pathOf(request), request.headers.origin);
    if (admit) return this.#sockets.handleUpgrade(request, socket, head, admit);
    socket.on('error', () => socket.destroy());
    socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () =>
      socket.destroy(),
    );
  }

  /**
   * Decides by path and Origin what a socket may be. A page cannot forge or omit its Origin, so it cannot
   * pose as a relay or as the extension.
   */
  #admissionFor(path: string, origin: string | undefined): ((socket: WebSocket) => void) | undefined {
    if (path === PATHS.relay && origin === undefined) return (socket) => this.#admitFollower(socket);
    if (path === PATHS.extension && origin?.startsWith('chrome-extension://')) {
      return (socket) => this.#admitExtension(socket);
    }
    if (path !== PATHS.page || origin === undefined) return undefined;
    if (this.#allowsPage(origin)) return (socket) => this.#admitPage(socket, origin);
    const fix = origin.startsWith('http')
      ? `To let it join, add --allow-origin ${origin}`
      : 'Serve it from http://localhost.';
    warnOnce(`Refused a page from ${origin}. ${fix}`);
    return undefined;
  }

  #admitPage(socket: WebSocket, origin: string): void {
    const page = new Page(
      socketPeer(socket, 'The tab was closed or left the page before it answered.'),
      origin,
      this.#catalog,
    );
    this.#pages.set(socket, page);
    this.#introduceClients([page]);
    socket.on('close', () => {
      this.#pages.delete(socket);
      page.leave();
    });
  }

  #admitExtension(socket: WebSocket): void {
    const peer = socketPeer(socket, 'The browser or its extension disconnected before it answered.');
    this.#requireToken(socket, peer, () => socket.on('close', this.#browsers.add(peer)));
  }

  #admitFollower(socket: WebSocket): void {
    const peer = socketPeer(socket, 'The other relay exited.');
    this.#requireToken(socket, peer, (wishes) => {
      this.#followers.set(peer, wishesSchema.parse(wishes));
      peer.handle('webmcp/client', ({ client }) => this.#meet(String(client), peer));
      peer.handle('tools/list', ({ cursor }) => this.tools.list(cursor as string | undefined));
      peer.handle('tools/call', ({ name, arguments: input }, options) =>
        this.tools.call(name as string, input as Arguments, options),
      );
      peer.notify('webmcp/changed', { ...this.#catalog.handover });
      socket.on('close', () => {
        this.#followers.delete(peer);
        this.#clients = this.#clients.filter(({ follower }) => follower !== peer);
        this.#introduceClients();
        for (const [link, { origin }] of this.#pages) if (!this.#allowsPage(origin)) link.terminate();
      });
    });
  }

  #requireToken(socket: WebSocket, peer: Peer, onTrusted: (wishes: unknown) => void): void {
    const timer = setTimeout(
      () => socket.close(POLICY_VIOLATION, 'The token is missing or wrong.'),
      HANDSHAKE_MS,
    );
    challenge(peer, this.#options, (wishes) => {
      onTrusted(wishes);
      clearTimeout(timer);
    });
  }
}
