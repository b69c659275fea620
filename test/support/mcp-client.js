// Bundled into a page under test: the stock client, which must live in the window that it talks to.
import { IframeParentTransport, TabClientTransport } from '@mcp-b/transports';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import * as types from '@modelcontextprotocol/sdk/types.js';

async function connect(transport = new TabClientTransport({ targetOrigin: location.origin })) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(transport);
  return client;
}

// A message has the window of the calling script as its source, so a test cannot post one for the page.
const post = (message) => window.postMessage(message, '*');

window.stockMcp = { connect, post, Client, TabClientTransport, IframeParentTransport, types };
