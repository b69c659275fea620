import { once } from 'node:events';
import type { ListToolsResult } from '@modelcontextprotocol/server';
import { WebSocket } from 'ws';
import type { ToolResult } from '../core/tool.js';
import type { RelayOptions } from './options.js';
import { failureFrom } from './results.js';
import { socketPeer } from './socket-peer.js';
import type { Handover, ToolSource } from './tool-source.js';
import { HANDSHAKE_MS, introduce } from '../core/wire/handshake.js';
import { MAX_FRAME_BYTES, PATHS, socketUrl } from '../core/wire/protocol.js';

interface Listeners {
  onChange(handover: Handover): void;
  onLost(): void;
}

export const portTaken = (port: number): Error =>
  new Error(`Port ${port} is in use by a program that is not a relay. Stop it, or choose another --port.`);

/** Uses the relay that holds the port. Gives nothing if there is no answer, and throws if the answer rules out sharing. */
export async function follow(
  options: RelayOptions,
  { onChange, onLost }: Listeners,
): Promise<ToolSource | undefined> {
  const { port, http, origins } = options;
  const socket = new WebSocket(socketUrl(port, PATHS.relay), {
    maxPayload: MAX_FRAME_BYTES,
    handshakeTimeout: HANDSHAKE_MS,
  });
  const peer = socketPeer(
    socket,
    'The relay that held the connection to the browser exited before the answer came.',
  );
  const listen = (): void =>
    peer.handle('webmcp/changed', (handover) => onChange(handover as unknown as Handover));
  let isStranger = false;
  socket.once('unexpected-response', () => {
    isStranger = true;
    socket.terminate();
  });
  const trusted = await once(socket, 'open')
    .then(() => introduce(peer, options, listen, { http, origins }))
    .catch(() => undefined);
  if (!trusted || socket.readyState !== WebSocket.OPEN) {
    socket.terminate();
    if (isStranger) throw portTaken(port);
    if (trusted !== false) return undefined;
    throw new Error(
      `Port ${port} is in use by a relay with another token. Give both the same WEBMCP_TOKEN, or choose another --port.`,
    );
  }
  socket.on('close', onLost);
  return {
    list: (cursor) => peer.request('tools/list', { cursor }) as Promise<ListToolsResult>,
    call: (name, input, call) =>
      (peer.request('tools/call', { name, arguments: input }, call) as Promise<ToolResult>).catch(
        failureFrom,
      ),
  };
}
