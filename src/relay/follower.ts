import { once } from 'node:events';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import type { ListToolsResult } from '@modelcontextprotocol/server';
import { WebSocket } from 'ws';
import type { ToolResult } from '../core/tool.js';
import { HANDSHAKE_MS, introduce } from '../core/wire/handshake.js';
import type { Params, Peer, RequestOptions } from '../core/wire/peer.js';
import { MAX_FRAME_BYTES, PATHS, socketUrl } from '../core/wire/protocol.js';
import { holderOf } from './holder-note.js';
import { STALL_MS } from './limits.js';
import type { RelayOptions } from './options.js';
import { failureFrom } from './results.js';
import { socketPeer } from './socket-peer.js';
import type { Handover, ToolSource } from './tool-source.js';

const PING_MS = 1000;

interface Listeners {
  onChange(handover: Handover): void;
  onLost(): void;
}

function stalled(port: number): string {
  const id = holderOf(port);
  const holder = `The relay that holds port ${port}${id ? ` (process ${id})` : ''}`;
  return `${holder} is not responding. If it was suspended with Ctrl-Z, resume it with "fg"; otherwise end it.`;
}

const notARelay = (port: number, doubt = ''): Error =>
  new Error(
    `Port ${port} is in use by a program that is not a relay${doubt}. Stop it, or choose another --port.`,
  );

/** For a port that is taken by something that answers nothing. */
export const portSilent = (port: number): Error =>
  holderOf(port) ? new Error(stalled(port)) : notARelay(port, ', or by one that is suspended');

async function responds(peer: Peer): Promise<boolean> {
  const answered = new AbortController();
  // The extra turn lets in an answer that came while this process was itself suspended.
  const silence = delay(STALL_MS, undefined, answered).then(() => nextTurn(false));
  return Promise.race([peer.request('ping').then(() => true), silence]).finally(() => answered.abort());
}

/**
 * Sends a request only to a holder that is running, since a suspended one would carry it out whenever it is
 * resumed.
 */
async function ask(
  peer: Peer,
  port: number,
  method: string,
  params: Params,
  options?: RequestOptions,
): Promise<unknown> {
  const isRunning = await responds(peer).catch(() => {
    throw new Error('The relay that held the connection to the browser has just exited. Nothing was sent.');
  });
  if (!isRunning) throw new Error(`${stalled(port)} Nothing was sent.`);
  const watch = setInterval(async () => {
    if (!(await responds(peer).catch(() => true))) peer.abandon(stalled(port));
  }, PING_MS);
  return peer.request(method, params, options).finally(() => clearInterval(watch));
}

/**
 * Uses the relay that holds the port.
 * Gives nothing if there is no answer, and throws if the answer rules out sharing.
 */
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
    if (isStranger) throw notARelay(port);
    if (trusted !== false) return undefined;
    throw new Error(
      `Port ${port} is in use by a relay with another token. Give both the same WEBMCP_TOKEN, or choose another --port.`,
    );
  }
  socket.on('close', onLost);
  return {
    list: (cursor) => ask(peer, port, 'tools/list', { cursor }) as Promise<ListToolsResult>,
    call: (name, input, call) =>
      (ask(peer, port, 'tools/call', { name, arguments: input }, call) as Promise<ToolResult>).catch(
        failureFrom,
      ),
    meet: (client) => peer.notify('webmcp/client', { client }),
  };
}
