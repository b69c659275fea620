// Both ends prove that they hold the token, and neither sends it:
// anything may be listening on a loopback port.
import type { Params, Peer } from './peer.js';

export const HANDSHAKE_MS = 5000;

interface Terms {
  token: string;
  /** Signed too, so that a listener on another port cannot pass the exchange on to the real relay. */
  port: number;
}

const bytesOf = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

async function proofOf(role: 'relay' | 'guest', { token, port }: Terms, nonces: unknown[]): Promise<string> {
  const key = await crypto.subtle.importKey('raw', bytesOf(token), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  const signature = await crypto.subtle.sign(
    'HMAC',
    key,
    bytesOf(JSON.stringify(['webmcp-elements', role, port, ...nonces])),
  );
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}

/** The guest's half. False if the other end lacks the token, in which case it has learnt nothing. */
export async function introduce(
  peer: Peer,
  terms: Terms,
  onTrusted: () => void,
  wishes: Params = {},
): Promise<boolean> {
  const signal = AbortSignal.timeout(HANDSHAKE_MS);
  const nonce = crypto.randomUUID();
  const reply = (await peer.request('webmcp/hello', { nonce }, { signal })) as Params | null;
  const nonces = [nonce, reply?.nonce];
  if (reply?.proof !== (await proofOf('relay', terms, nonces))) return false;
  const proof = await proofOf('guest', terms, nonces);
  onTrusted();
  await peer.request('webmcp/prove', { proof, wishes }, { signal });
  return true;
}

/** The relay's half. A guest has one try, so the time that the comparison takes tells it nothing. */
export function challenge(peer: Peer, terms: Terms, onTrusted: (wishes: unknown) => void): void {
  let expected: string | undefined;
  let tried = false;
  peer.handle('webmcp/hello', async ({ nonce: theirs }) => {
    const nonce = crypto.randomUUID();
    expected = await proofOf('guest', terms, [theirs, nonce]);
    return { nonce, proof: await proofOf('relay', terms, [theirs, nonce]) };
  });
  peer.handle('webmcp/prove', ({ proof, wishes }) => {
    const isFirstTry = !tried;
    tried = true;
    if (!isFirstTry || !expected || proof !== expected) throw new Error('The token is wrong.');
    onTrusted(wishes);
  });
}
