import { messageOf } from '../errors.js';
import { exceedsBytes, isObject } from '../json.js';
import type { CallOptions, Progress } from '../tool.js';
import { MAX_FRAME_BYTES } from './protocol.js';

export type Params = Record<string, unknown>;
export type RequestOptions = Pick<CallOptions, 'signal' | 'onProgress'>;
export type Handler = (params: Params, options: RequestOptions) => unknown;

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  onProgress?: (progress: Progress) => void;
}

/** The request went out, and no answer will come. */
export class Unanswered extends Error {}

const isId = (id: unknown): id is string | number => typeof id === 'string' || typeof id === 'number';

/**
 * One end of a JSON-RPC link, with MCP's progress and cancellation.
 * The other end is not trusted: nothing that it sends makes `receive` throw.
 */
export class Peer {
  readonly #write: (text: string) => void;
  readonly #handlers = new Map<string, Handler>();
  readonly #pending = new Map<unknown, Pending>();
  readonly #running = new Map<unknown, AbortController>();
  #lastId = 0;
  #closed = false;

  constructor(write: (text: string) => void) {
    this.#write = write;
    this.handle('ping', () => ({}));
    this.handle('notifications/cancelled', ({ requestId }) => this.#running.get(requestId)?.abort());
    this.handle('notifications/progress', ({ progressToken, progress, total, message }) => {
      if (typeof progress !== 'number') return;
      const details = {
        ...(typeof total === 'number' && { total }),
        ...(typeof message === 'string' && { message: message.slice(0, 1000) }),
      };
      this.#pending.get(progressToken)?.onProgress?.({ progress, ...details });
    });
  }

  /** Serves a request or a notification. What the handler throws becomes the error's message. */
  handle(method: string, handler: Handler): void {
    this.#handlers.set(method, handler);
  }

  /** Sends once, and never again. */
  async request(
    method: string,
    params: Params = {},
    { signal, onProgress }: RequestOptions = {},
  ): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.#closed) throw new Error('The connection is closed. Nothing was sent.');
    const id = ++this.#lastId;
    const cancel = (): void => {
      this.notify('notifications/cancelled', { requestId: id });
      this.#pending.get(id)?.reject(signal!.reason);
    };
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject, onProgress });
        this.#send({ id, method, params: onProgress ? { ...params, _meta: { progressToken: id } } : params });
        signal?.addEventListener('abort', cancel);
      });
    } finally {
      this.#pending.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Throws if the message is too large for the link. */
  notify(method: string, params: Params = {}): void {
    this.#send({ method, params });
  }

  receive(text: string): void {
    if (this.#closed) return;
    let message: unknown;
    try {
      message = JSON.parse(text);
    } catch {
      return this.#refuse(null, -32700, 'The message is not JSON.');
    }
    const { id, method, params = {}, result, error } = isObject(message) ? message : ({} as Params);
    if (typeof method === 'string' && isObject(params) && (id === undefined || isId(id))) {
      void this.#serve(id, method, params);
    } else if (isObject(error)) {
      this.#pending
        .get(id)
        ?.reject(new Error(typeof error.message === 'string' ? error.message : 'Unknown error.'));
    } else if (result !== undefined) this.#pending.get(id)?.resolve(result);
    else {
      this.#refuse(
        isId(id) ? id : null,
        -32600,
        'The message is not a JSON-RPC request, notification or response.',
      );
    }
  }

  /** Gives up on every open request, and tells the other end so, in case it ever gets to them. */
  abandon(reason: string): void {
    for (const [requestId, { reject }] of this.#pending) {
      this.notify('notifications/cancelled', { requestId });
      reject(new Unanswered(reason));
    }
  }

  close(reason: string): void {
    this.#closed = true;
    this.abandon(reason);
    for (const controller of this.#running.values()) controller.abort();
  }

  async #serve(id: string | number | undefined, method: string, params: Params): Promise<void> {
    const handler = this.#handlers.get(method);
    const controller = id === undefined ? undefined : new AbortController();
    if (!handler) return controller && this.#refuse(id!, -32601, 'This connection may not use that method.');
    const progressToken = isObject(params._meta) ? params._meta.progressToken : undefined;
    const report = (progress: Progress): void =>
      this.notify('notifications/progress', { ...progress, progressToken });
    if (controller) this.#running.set(id, controller);
    try {
      const result = await handler(params, {
        signal: controller?.signal,
        onProgress: isId(progressToken) ? report : undefined,
      });
      if (controller) this.#send({ id, result: result ?? {} });
    } catch (error) {
      if (controller) this.#refuse(id!, -32603, messageOf(error).slice(0, 10_000));
    } finally {
      this.#running.delete(id);
    }
  }

  #refuse(id: string | number | null, code: number, message: string): void {
    // The id is the other end's, and may be as large as a whole frame.
    this.#send({ id: String(id).length > 1000 ? null : id, error: { code, message } });
  }

  #send(message: Params): void {
    if (this.#closed) return;
    const text = JSON.stringify({ jsonrpc: '2.0', ...message });
    if (exceedsBytes(text, MAX_FRAME_BYTES)) {
      throw new Error(`The message is over the limit of ${MAX_FRAME_BYTES / 1e6} MB.`);
    }
    this.#write(text);
  }
}
