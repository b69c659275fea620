import type { ListToolsResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Arguments, ToolResult } from '../core/tool.js';
import type { CallRequest } from './page.js';
import type { Catalog, Entry } from './catalog.js';
import { listForAgent, listForClient } from './listing.js';
import { numeric, ownTool, type OwnTool } from './own-tool.js';
import { callPage, type PageCall } from './page-calls.js';
import { deliverable, failureFrom } from './results.js';

/** What differs between the relay and the command that brings its own browser. */
export interface Surroundings {
  /** Further tools that no page carries out. */
  tools: OwnTool[];
  /** Those of them that can be used now. */
  offered: OwnTool[];
  /** What to tell an agent while no page has tools. */
  whenEmpty: string;
}

/** Models sometimes pass an object as JSON text when its schema names no properties. */
function parsedIfText(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const named = (tools: OwnTool[], name: string): OwnTool | undefined =>
  tools.find(({ descriptor }) => descriptor.name === name);

/** Everything that a client can list and call: the fixed pair, the browser tools and the pages' tools. */
export class Router {
  readonly #catalog: Catalog;
  readonly #surroundings: Surroundings;
  readonly #pair: OwnTool[] = [
    ownTool(
      {
        name: 'webmcp_list_tools',
        description:
          'Lists the tools that the pages open in the browser offer right now, each with its input schema, tabId and URL. ' +
          'Call it first, and again after a page has changed or navigated.',
        annotations: { readOnlyHint: true },
      },
      {
        tabId: numeric(z.int()).optional().describe('Only the tools of this tab'),
        offset: numeric(z.int().min(0)).optional().describe('Where to go on in a long list: its nextOffset'),
      },
      ({ tabId, offset = 0 }) => this.#listForAgent(tabId, offset),
    ),
    ownTool(
      {
        name: 'webmcp_call_tool',
        description: 'Calls a tool that webmcp_list_tools shows, and returns its result.',
      },
      {
        name: z.string().describe("The tool's name"),
        arguments: z
          .preprocess(parsedIfText, z.record(z.string(), z.unknown()))
          .optional()
          .describe('As its input schema describes them'),
        tabId: numeric(z.int()).optional().describe('The tab to call it in, when several offer it'),
      },
      ({ name, arguments: input = {}, tabId }, options) =>
        this.#callForAgent({ name, input, tabId }, options),
    ),
  ];

  constructor(catalog: Catalog, surroundings: Surroundings) {
    this.#catalog = catalog;
    this.#surroundings = surroundings;
  }

  async list(cursor?: string): Promise<ListToolsResult> {
    if (this.#catalog.isTakingOver) await this.#catalog.waitForReturn();
    const own = [...this.#pair, ...this.#surroundings.offered].map(({ descriptor }) => descriptor);
    return listForClient(own, this.#announce(), cursor);
  }

  /** A failure is a result with `isError`. */
  async call(name: string, input: Arguments, options: CallRequest): Promise<ToolResult> {
    const own = named(this.#pair, name) ?? named(this.#surroundings.tools, name);
    try {
      return own
        ? deliverable(await own.run(input, options))
        : await this.#callPage({ name, input }, options);
    } catch (error) {
      return failureFrom(error);
    }
  }

  /** The tools for a list. A client that has seen it knows which page each name stands for. */
  #announce(tabId?: number): Entry[] {
    const all = [...this.#catalog.entries.values()];
    const entries = tabId === undefined ? all : all.filter(({ claim }) => claim.tab.hasId(tabId));
    for (const { claim } of entries) claim.isUnannounced = false;
    return entries;
  }

  async #listForAgent(tabId: number | undefined, offset: number): Promise<ToolResult> {
    await this.#catalog.waitForReturn();
    const { offered, whenEmpty } = this.#surroundings;
    const own = tabId === undefined ? offered.map(({ descriptor }) => descriptor) : [];
    return listForAgent(
      own,
      this.#announce(tabId),
      offset,
      this.#catalog.entries.size ? undefined : whenEmpty,
    );
  }

  #callForAgent(call: PageCall, options: CallRequest): Promise<unknown> {
    const own = named(this.#surroundings.tools, call.name);
    return own ? own.run({ tabId: call.tabId, ...call.input }, options) : this.#callPage(call, options);
  }

  #callPage(call: PageCall, options: CallRequest): Promise<ToolResult> {
    return callPage(this.#catalog, call, options, this.#surroundings.whenEmpty);
  }
}
