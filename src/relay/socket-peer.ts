import type { WebSocket } from 'ws';
import { Peer } from '../core/wire/peer.js';
import { MAX_FRAME_BYTES } from '../core/wire/protocol.js';

/** `lost` tells the caller of an open request what happened when the socket closes. */
export function socketPeer(socket: WebSocket, lost: string): Peer {
  // An end that never reads would otherwise fill this process's memory.
  const peer = new Peer((text) =>
    socket.bufferedAmount > 4 * MAX_FRAME_BYTES ? socket.terminate() : socket.send(text),
  );
  socket.on('message', (data) => peer.receive(String(data)));
  socket.on('error', (error) => peer.close(`The connection failed (${error.message}).`));
  socket.on('close', () => peer.close(lost));
  return peer;
}
