import { maskUrl } from '../core/secrets/mask.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { existingRegistry, type Registry } from '../core/registry/registry.js';

/** A page's end of its link to the relay, over a socket or through the extension. It keeps the relay told which page this is. */
export class RelayTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  readonly #registry: Registry;
  readonly #write: (text: string) => void;
  readonly #stop: AbortSignal;
  #described?: string;

  constructor(registry: Registry, write: (text: string) => void, stop: AbortSignal) {
    this.#registry = registry;
    this.#write = write;
    this.#stop = stop;
  }

  /** The relay says nothing until it has the first description, so no message is lost while the server loads. */
  async start(): Promise<void> {
    this.#registry.addEventListener('status', () => this.#describe(), { signal: this.#stop });
    window.navigation?.addEventListener('currententrychange', () => this.#describe(), { signal: this.#stop });
    this.#describe();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#describe();
    this.#write(JSON.stringify(message));
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  receive(text: string): void {
    let message: JSONRPCMessage;
    try {
      message = JSON.parse(text);
    } catch {
      return this.#write(
        JSON.stringify({
          jsonrpc: '2.0',
          id: null,
          error: { code: -32700, message: 'The message is not JSON.' },
        }),
      );
    }
    this.onmessage?.(message);
  }

  /** By `pageId` the relay knows a tab that it reaches both ways. */
  #describe(): void {
    const params = {
      pageId: existingRegistry()?.relay?.pageId,
      url: maskUrl(location.href),
      title: document.title,
    };
    const text = JSON.stringify({ jsonrpc: '2.0', method: 'webmcp/page', params });
    if (text !== this.#described) this.#write((this.#described = text));
  }
}
