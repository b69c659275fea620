import type { ListToolsResult } from '@modelcontextprotocol/server';
import type { Arguments, ToolResult } from '../core/tool.js';
import type { RequestOptions } from '../core/wire/peer.js';

/** The tools behind the relay, whether this process holds the port or another does. */
export interface ToolSource {
  list(cursor?: string): Promise<ListToolsResult>;
  /** A failure is a result with `isError`. */
  call(name: string, input: Arguments, options: RequestOptions): Promise<ToolResult>;
}

/** What the next holder of the port needs in order to carry on. */
export interface Handover {
  /** How many tabs will come back. */
  tabs: number;
  /** The tools whose names carry a suffix. */
  suffixed: string[];
}
