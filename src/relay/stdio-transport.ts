import {
  INVALID_REQUEST,
  PARSE_ERROR,
  parseJSONRPCMessage,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';
import { MAX_REQUEST_BYTES, TOO_LARGE } from './limits.js';

const NEWLINE = 10;
const EDGE_BYTES = 200;
/** Clients write the id first or last, so it can be found in a line that is not kept whole. */
const ID_AT_START = /^\s*\{\s*(?:"jsonrpc"\s*:\s*"2\.0"\s*,\s*)?"id"\s*:\s*(0|[1-9]\d*|"[\w-]*")\s*,/;
const ID_AT_END = /,\s*"id"\s*:\s*(0|[1-9]\d*|"[\w-]*")\s*(?:,\s*"jsonrpc"\s*:\s*"2\.0"\s*)?\}\s*$/;

/**
 * MCP over stdio.
 * The SDK's own transport is silent about a malformed line and hangs up on a long one; this one answers both.
 */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #onEnd: () => void;
  #pieces: Buffer[] = [];
  #length = 0;
  /** The start of a line that has passed the limit. From then on only its latest pieces are kept. */
  #start?: string;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  async start(): Promise<void> {
    const close = (): void => void this.close();
    process.stdin
      .on('data', (chunk: Buffer) => this.#read(chunk))
      .on('end', close)
      .on('error', close);
    process.stdout.on('error', this.#onEnd);
  }

  async send(message: object): Promise<void> {
    process.stdout.write(`${JSON.stringify(message)}\n`);
  }

  /** Lets the answers that need no page get out first, for `echo … | webmcp-elements relay`. */
  async close(): Promise<void> {
    await new Promise(setImmediate);
    this.onclose?.();
    process.stdout.write('', this.#onEnd);
  }

  #read(chunk: Buffer): void {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; from = end + 1, end = chunk.indexOf(NEWLINE, from)) {
      this.#keep(chunk.subarray(from, end));
      this.#endLine();
    }
    if (from < chunk.length) this.#keep(chunk.subarray(from));
  }

  #keep(piece: Buffer): void {
    this.#pieces.push(piece);
    this.#length += piece.length;
    if (this.#length <= MAX_REQUEST_BYTES) return;
    const kept = Buffer.concat(this.#pieces);
    this.#start ??= kept.toString('utf8', 0, EDGE_BYTES);
    this.#pieces = [kept.subarray(-EDGE_BYTES)];
  }

  #endLine(): void {
    const line = Buffer.concat(this.#pieces).toString();
    const start = this.#start;
    this.#pieces = [];
    this.#length = 0;
    this.#start = undefined;
    if (start !== undefined) {
      const id = (ID_AT_START.exec(start) ?? ID_AT_END.exec(line))?.[1];
      this.#refuse(JSON.parse(id ?? 'null'), INVALID_REQUEST, TOO_LARGE);
    } else if (line.trim()) this.#deliver(line);
  }

  #deliver(line: string): void {
    let value: { id?: unknown } | null | undefined;
    let message: JSONRPCMessage;
    try {
      value = JSON.parse(line);
      message = parseJSONRPCMessage(value);
    } catch {
      if (value === undefined) return this.#refuse(null, PARSE_ERROR, 'The line is not JSON.');
      return this.#refuse(value?.id, INVALID_REQUEST, 'The line is not a JSON-RPC 2.0 message.');
    }
    this.onmessage?.(message);
  }

  #refuse(id: unknown, code: number, message: string): void {
    void this.send({
      jsonrpc: '2.0',
      id: typeof id === 'string' || typeof id === 'number' ? id : null,
      error: { code, message },
    });
  }
}
