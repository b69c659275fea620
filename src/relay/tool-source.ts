import type { ListToolsResult } from '@modelcontextprotocol/server';
import type { Arguments, ToolResult } from '../core/tool.js';
import type { RequestOptions } from '../core/wire/peer.js';
import type { TabIdentity } from './tab.js';

/** The tools behind the relay, whether this process holds the port or another does. */
export interface ToolSource {
  list(cursor?: string): Promise<ListToolsResult>;
  /** A failure is a result with `isError`. */
  call(name: string, input: Arguments, options: RequestOptions): Promise<ToolResult>;
  /** Hears the name of a client, which pages show to the person. */
  meet?(client: string): void;
}

/** What the next holder of the port needs in order to carry on. */
export interface Handover {
  /** How many tabs will come back. */
  tabs: number;
  identities: TabIdentity[];
  /** Each listed name, with the index of its tab in `identities` and the page's own name for the tool. */
  claims: [name: string, tab: number, wanted: string][];
}
