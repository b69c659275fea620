import type { Transport, TransportSendOptions } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../core/errors.js';
import { isObject } from '../core/json.js';
import { currentTools } from '../core/registry/listing.js';
import type { Registry } from '../core/registry/registry.js';
import type { Answer, Caller, Progress } from '../core/tool.js';
import { inLaterTask } from '../dom/later-task.js';

interface Pending {
  method: string;
  /** Only a tool call has one. */
  controller?: AbortController;
}

const isId = (id: unknown): id is RequestId => typeof id === 'string' || Number.isInteger(id);

/**
 * Sits between a transport and the SDK's server, and knows which requests are in flight. It runs tool calls
 * itself: the SDK would confuse two requests with one id, cannot answer while the page unloads, and parses
 * each call five times.
 */
export class CallRouter implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  onerror?: Transport['onerror'];
  hasClient = false;
  readonly #registry: Registry;
  readonly #transport: Transport;
  readonly #caller: Caller;
  readonly #pending = new Map<RequestId, Pending>();
  #handshakes = 0;

  constructor(registry: Registry, transport: Transport, caller: Caller) {
    this.#registry = registry;
    this.#transport = transport;
    this.#caller = caller;
  }

  start(): Promise<void> {
    const transport = this.#transport;
    const { onclose, onerror } = transport;
    transport.onmessage = (message) => this.#receive(message);
    transport.onerror = (error) => {
      onerror?.(error);
      this.onerror?.(error);
    };
    transport.onclose = () => {
      for (const id of this.#pending.keys()) this.#drop(id);
      onclose?.();
      this.onclose?.();
    };
    return transport.start();
  }

  close(): Promise<void> {
    this.answerPending('The page stopped answering.');
    return this.#transport.close();
  }

  /** What the SDK's server sends. An answer to a request that was refused meanwhile goes nowhere. */
  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if ('method' in message) return this.#transport.send(message, options);
    if (this.#pending.get(message.id!)?.controller || !this.#pending.delete(message.id!)) return;
    return this.#transport.send(message, options);
  }

  /** Ends every request now. A call that has begun says for itself whether anything was sent. */
  answerPending(reason: string): void {
    for (const [id, { controller }] of this.#pending) {
      controller?.abort(reason);
      if (this.#pending.delete(id)) {
        this.#refuse(id, ErrorCode.ConnectionClosed, `${reason} This request did not run.`);
      }
    }
  }

  #receive(message: unknown): void {
    if (!isObject(message)) return;
    const { id, method, params } = message;
    if (method === 'notifications/cancelled' && isObject(params)) {
      return this.#drop(params.requestId as RequestId);
    }
    if (!isId(id) || (method === undefined && ('result' in message || 'error' in message))) {
      return this.onmessage?.(message as JSONRPCMessage);
    }

    const isCall = method === 'tools/call' && message.jsonrpc === '2.0';
    if (this.#pending.has(id)) return this.#clash(id, isCall ? undefined : method);
    if (!isCall && !isJSONRPCRequest(message)) {
      return this.#refuse(id, ErrorCode.InvalidRequest, 'This is not a JSON-RPC 2.0 request.');
    }
    const request = message as JSONRPCRequest;
    const pending: Pending = {
      method: request.method,
      controller: isCall ? new AbortController() : undefined,
    };
    const handle = (): void => {
      if (this.#pending.get(id) !== pending) return;
      if (isCall) void this.#call(request, pending);
      else this.onmessage?.(request);
    };
    this.hasClient = true;
    this.#pending.set(id, pending);
    if (method === 'initialize') this.#handshakes++;
    // Clients in one window receive each other's answers. With several, wait one task, so that a queued
    // request with the same id is detected before this one runs.
    if (this.#handshakes > 1) inLaterTask(handle);
    else handle();
  }

  /**
   * Handles a second request with an id in flight. With the same method, one answer serves both. Otherwise
   * both are refused, since each client would take the first answer for its own.
   */
  #clash(id: RequestId, method: unknown): void {
    if (method === 'initialize') this.#handshakes++;
    if (method === this.#pending.get(id)!.method) return;
    this.#drop(id);
    const effect = 'The first was cancelled, perhaps after it took effect; the second did not run.';
    this.#refuse(
      id,
      ErrorCode.InvalidRequest,
      `Two requests in flight have the id ${JSON.stringify(id)}. ${effect}`,
    );
  }

  /** Cancels a request, which then gets no answer. */
  #drop(id: RequestId): void {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    pending?.controller?.abort();
  }

  async #call({ id, params }: JSONRPCRequest, pending: Pending): Promise<void> {
    const isPending = (): boolean => this.#pending.get(id) === pending;
    const name = params?.name;
    if (typeof name !== 'string') {
      this.#pending.delete(id);
      return this.#refuse(id, ErrorCode.InvalidParams, 'tools/call needs params.name, the name of a tool.');
    }
    const onAnswer = ({ result }: Answer): void => {
      if (!isPending()) return;
      this.#pending.delete(id);
      this.#post({ jsonrpc: '2.0', id, result: { ...result } }, id).then((error) => {
        if (error) {
          this.#refuse(
            id,
            ErrorCode.InternalError,
            `Tool "${name}" ran, but its result could not be sent: ${error}`,
          );
        }
      });
    };
    const progressToken = params?._meta?.progressToken;
    const onProgress = ({ progress, total, message }: Progress): void => {
      if (!isId(progressToken) || !isPending()) return;
      void this.#post(
        {
          jsonrpc: '2.0',
          method: 'notifications/progress',
          params: { progressToken, progress, total, message },
        },
        id,
      );
    };
    const registry = this.#registry;
    if (!registry.tools.has(name)) await currentTools(registry);
    onAnswer(
      await registry.call(name, params?.arguments, {
        caller: this.#caller,
        signal: pending.controller!.signal,
        onProgress,
        onAnswer,
      }),
    );
  }

  #refuse(id: RequestId, code: ErrorCode, message: string): void {
    void this.#post({ jsonrpc: '2.0', id, error: { code, message } }, id);
  }

  /** Resolves with the reason if the message could not be sent. */
  async #post(message: JSONRPCMessage, relatedRequestId: RequestId): Promise<string | void> {
    try {
      await this.#transport.send(message, { relatedRequestId });
    } catch (error) {
      return messageOf(error);
    }
  }
}
