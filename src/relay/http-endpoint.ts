import { randomUUID } from 'node:crypto';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport as Session,
} from '@modelcontextprotocol/server';
import { MAX_REQUEST_BYTES, MAX_SESSIONS } from './limits.js';
import { McpServers } from './mcp-servers.js';
import type { ToolSource } from './tool-source.js';

const bodyLimit = { maxRequestBodySize: MAX_REQUEST_BYTES };

export const errorBody = (message: string): object => ({
  jsonrpc: '2.0',
  id: null,
  error: { code: -32000, message },
});

/**
 * Streamable HTTP.
 * Clients of the 2026 revision are stateless; earlier ones need a session to hear of changes.
 */
export class HttpEndpoint {
  readonly handle = toNodeHandler({ fetch: (request) => this.#route(request) }, bodyLimit);
  readonly #servers: McpServers;
  readonly #stateless = createMcpHandler(() => this.#servers.create(), { legacy: 'reject', ...bodyLimit });
  /** The most recently used is last. */
  readonly #sessions = new Map<string, Session>();

  constructor(tools: ToolSource) {
    this.#servers = new McpServers(tools);
  }

  announceChange(): void {
    this.#stateless.notify.toolsChanged();
    this.#servers.announceChange();
  }

  async #route(request: Request): Promise<Response> {
    if (!(await isLegacyRequest(request, undefined, bodyLimit))) return this.#stateless.fetch(request);
    const id = request.headers.get('mcp-session-id');
    if (id === null) return this.#openSession(request);
    const session = this.#sessions.get(id);
    if (!session) {
      return Response.json(errorBody('The session has ended. Initialize again.'), { status: 404 });
    }
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    return session.handleRequest(request);
  }

  async #openSession(request: Request): Promise<Response> {
    const session = new Session({ sessionIdGenerator: randomUUID, ...bodyLimit });
    session.onclose = () => this.#sessions.delete(session.sessionId!);
    await this.#servers.createLasting().connect(session);
    const response = await session.handleRequest(request);
    if (session.sessionId) this.#sessions.set(session.sessionId, session);
    else await session.close();
    if (this.#sessions.size > MAX_SESSIONS) await this.#sessions.values().next().value!.close();
    return response;
  }
}
