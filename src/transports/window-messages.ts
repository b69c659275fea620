// The envelope of MCP messages between windows, as `@mcp-b/transports` defines it.

export const TAB_CHANNEL = 'mcp-default';
export const IFRAME_CHANNEL = 'mcp-iframe';

export const fromClient = (data: MessageEvent['data'], channel: string): boolean =>
  data?.channel === channel && data.type === 'mcp' && data.direction === 'client-to-server';

export const postToClient = (peer: Window, channel: string, payload: unknown, origin: string): void =>
  peer.postMessage({ channel, type: 'mcp', direction: 'server-to-client', payload }, origin);
