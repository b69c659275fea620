import { resumeEval } from './sdk-without-eval.js';
import { IframeChildTransport, TabServerTransport } from '@mcp-b/transports';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { jsonSchemaValidator } from '@modelcontextprotocol/sdk/validation';
import type { Registry } from '../core/registry/registry.js';
import type { TransportName } from '../core/registry/status.js';
import { CallRouter } from './call-router.js';
import { inLaterTask } from '../dom/later-task.js';
import { ToolList } from './tool-list.js';
import type { ClientListener } from './window-listener.js';

resumeEval();

/** The SDK needs one only for elicitation, which we never ask for; its default needs `eval`. */
const noValidator = {} as jsonSchemaValidator;
/** The tab transport reports no disconnects, so only this many recent client names are kept. */
const CLIENTS_SHOWN = 20;

function answerOnUnload(router: CallRouter, name: TransportName, signal: AbortSignal): void {
  const answer = (): void => router.answerPending('The page was closed or left.');
  addEventListener('pagehide', answer, { signal });
  if (name !== 'tab' && name !== 'iframe') return;
  // By `pagehide` it is too late for a window's message. The wait lets a tool that navigates give its own
  // answer, and shows whether the page asks the person to stay.
  addEventListener('beforeunload', (event) => inLaterTask(() => event.defaultPrevented || answer()), {
    signal,
  });
}

/**
 * Serves the registry over any MCP transport: list, call, cancellation, progress, and one `list_changed` per
 * burst. It ends, and cancels its calls, when the transport or the returned server is closed or `stop`
 * aborts. The relay reports its own status; that of the other transports is kept here.
 */
export async function serveRegistry(
  registry: Registry,
  transport: Transport,
  name: TransportName,
  stop?: AbortSignal,
): Promise<Server> {
  const closed = new AbortController();
  const server = new Server(
    { name: location.hostname || 'localhost', title: document.title, version: '1.0.0' },
    { capabilities: { tools: { listChanged: true } }, jsonSchemaValidator: noValidator },
  );
  if (stop?.aborted) return server;
  const router = new CallRouter(registry, transport, name);
  const announce = (): void => void (router.hasClient && server.sendToolListChanged().catch(() => {}));
  const list = new ToolList(registry, announce, closed.signal);
  let clients: string[] = [];

  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: await list.current() }));
  server.oninitialized = () => {
    clients = [...clients, server.getClientVersion()?.name ?? 'unnamed'].slice(-CLIENTS_SHOWN);
    if (name !== 'relay') registry.setTransport(name, { state: 'connected', clients });
  };
  server.onclose = () => {
    closed.abort();
    if (name === 'custom') registry.setTransport(name);
  };
  stop?.addEventListener('abort', () => void server.close(), { signal: closed.signal });
  answerOnUnload(router, name, closed.signal);
  if (name === 'custom') registry.setTransport(name, { state: 'listening' });
  await server.connect(router);
  return server;
}

/** Takes over from a listener, beginning with the messages that it kept. */
export async function serveWindow(
  registry: Registry,
  name: 'tab' | 'iframe',
  channelId: string,
  waiting: MessageEvent[],
  listener: ClientListener,
): Promise<void> {
  // The first event may still be in dispatch, and until that ends it cannot be dispatched again.
  await new Promise<void>(inLaterTask);
  if (!waiting.length) return;
  const WindowTransport = name === 'tab' ? TabServerTransport : IframeChildTransport;
  // Its greeting goes to "*", which is safe now: the listener has admitted the only window that hears it.
  const transport = new WindowTransport({ allowedOrigins: [waiting[0]!.origin], channelId });
  listener.server = await serveRegistry(registry, transport as Transport, name);
  // The transports take messages only from the window, and learn from them where to answer.
  // Firefox cannot copy a foreign frame's event.
  for (const event of waiting.splice(0)) dispatchEvent(event);
}
