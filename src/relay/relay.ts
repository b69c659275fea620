import { fstatSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { follow, portSilent } from './follower.js';
import { Hub } from './hub.js';
import { log } from './log.js';
import { McpServers } from './mcp-servers.js';
import type { RelayOptions } from './options.js';
import type { Handover, ToolSource } from './tool-source.js';
import { HANDSHAKE_MS } from '../core/wire/handshake.js';

const RETRY_MS = 50;

/** Holds the port, or follows the relay that does and competes for the port when that one exits. */
class Relay implements ToolSource {
  readonly servers = new McpServers(this);
  readonly #options: RelayOptions;
  readonly #fail: (error: unknown) => void;
  #source: Promise<ToolSource>;
  #handover?: Handover;
  #client?: string;

  constructor(options: RelayOptions, fail: (error: unknown) => void) {
    this.#options = options;
    this.#fail = fail;
    this.#source = this.#findSource();
  }

  async list(cursor?: string): ReturnType<ToolSource['list']> {
    const source = this.#source;
    try {
      return await (await source).list(cursor);
    } catch (error) {
      // If another relay has taken over the port meanwhile, ask that one. Listing is safe to repeat.
      if (source === this.#source) throw error;
      return this.list(cursor);
    }
  }

  async call(...call: Parameters<ToolSource['call']>): ReturnType<ToolSource['call']> {
    return (await this.#source).call(...call);
  }

  meet(client: string): void {
    if (client !== this.#client) this.#source.then((source) => source.meet?.(client), this.#fail);
    this.#client = client;
  }

  #findSource(): Promise<ToolSource> {
    const source = this.#holdOrFollow();
    source.then((found) => this.#client && found.meet?.(this.#client), this.#fail);
    return source;
  }

  async #holdOrFollow(): Promise<ToolSource> {
    const { port, http } = this.#options;
    const endpoint = http ? ` MCP over HTTP is at http://127.0.0.1:${port}/mcp.` : '';
    // Retries, because listening and following both fail while the holder is exiting.
    for (const deadline = Date.now() + HANDSHAKE_MS; Date.now() < deadline; await delay(RETRY_MS)) {
      const hub = new Hub(this.#options, () => this.servers.announceChange(), this.#handover);
      if (await hub.listen()) {
        log(`Listening on 127.0.0.1:${port}.${endpoint}`);
        if (this.#handover) this.servers.announceChange();
        return hub.tools;
      }
      const holder = await follow(this.#options, {
        onChange: (handover) => {
          this.#handover = handover;
          this.servers.announceChange();
        },
        onLost: () => (this.#source = this.#findSource()),
      });
      if (holder) {
        log(`Joined the relay that listens on 127.0.0.1:${port}.${endpoint}`);
        return holder;
      }
    }
    throw portSilent(port);
  }
}

/** Resolves when the client has gone, and rejects if the port can be neither held nor shared. */
export function runRelay(options: RelayOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    const { servers } = new Relay(options, reject);
    // When stdin is a terminal or /dev/null there is no stdio client, so serve HTTP until stopped.
    if (options.http && fstatSync(process.stdin.fd).isCharacterDevice()) return;
    void servers.serveStdio().then(resolve);
  });
}
