import type { ListToolsResult, Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Arguments, ToolResult } from '../core/tool.js';
import type { Browsers } from './browsers.js';
import type { Catalog, Entry } from './catalog.js';
import { MAX_LIST_BYTES } from './limits.js';
import { numeric, ownTool, type OwnTool } from './own-tool.js';
import { dataResult, deliverable, failureFrom } from './results.js';
import type { ToolSource } from './tool-source.js';
import type { RequestOptions } from '../core/wire/peer.js';

const NO_PAGES =
  'No page offers tools now. Ask the person to open a page whose script tag has data-webmcp-relay, to press Connect in its inspector, ' +
  'or to allow the site in the extension. Outside localhost, the first two need the relay to be started with --allow-origin.';

/** Models sometimes pass an object as JSON text when its schema names no properties. */
function parsedIfText(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function describe({ name, isSuffixed, tool, page, tabId }: Entry): Tool {
  return {
    ...tool,
    name,
    ...(isSuffixed && { description: `${tool.description ?? ''} (In tab ${tabId}, ${page.origin})`.trim() }),
  };
}

/** Everything that a client can list and call: the fixed pair, the browser tools and the pages' tools. */
export class Router implements ToolSource {
  readonly #catalog: Catalog;
  readonly #browsers: Browsers;
  readonly #pair: OwnTool[] = [
    ownTool(
      {
        name: 'webmcp_list_tools',
        description:
          "Lists the tools that the pages open in the person's browser offer right now, each with its input schema, tabId and URL. " +
          'Call it first, and again after a page has changed or navigated.',
        annotations: { readOnlyHint: true },
      },
      { tabId: numeric(z.int()).optional().describe('Only the tools of this tab') },
      ({ tabId }) => this.#listForAgent(tabId),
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
      ({ name, arguments: input = {}, tabId }, options) => this.#callForAgent(name, input, tabId, options),
    ),
  ];

  constructor(catalog: Catalog, browsers: Browsers) {
    this.#catalog = catalog;
    this.#browsers = browsers;
  }

  async list(cursor?: string): Promise<ListToolsResult> {
    if (this.#catalog.isTakingOver) await this.#catalog.waitForReturn();
    const own = [...this.#pair, ...this.#browsers.offered].map(({ descriptor }) => descriptor);
    const all = [...own, ...[...this.#catalog.entries.values()].map(describe)];
    const start = Math.max(0, Math.trunc(Number(cursor)) || 0);
    let bytes = 0;
    const end = all.findIndex(
      (tool, index) => index >= start && (bytes += Buffer.byteLength(JSON.stringify(tool))) > MAX_LIST_BYTES,
    );
    return end < 0 ? { tools: all.slice(start) } : { tools: all.slice(start, end), nextCursor: String(end) };
  }

  async call(name: string, input: Arguments, options: RequestOptions): Promise<ToolResult> {
    const own = [...this.#pair, ...this.#browsers.tools].find(({ descriptor }) => descriptor.name === name);
    const listed = (): Entry[] => [this.#catalog.entries.get(name) ?? []].flat();
    try {
      return deliverable(
        await (own ? own.run(input, options) : this.#callPage(name, listed, input, options)),
      );
    } catch (error) {
      return failureFrom(error);
    }
  }

  async #listForAgent(onlyTabId?: number): Promise<ToolResult> {
    await this.#catalog.waitForReturn();
    const entries = [...this.#catalog.entries.values()].filter(
      (entry) => onlyTabId === undefined || isInTab(entry, onlyTabId),
    );
    const ofPages = entries.map(({ name, tool, page, tabId }) => ({
      ...tool,
      name,
      tabId,
      url: page.url,
      pageTitle: page.title,
    }));
    const ofBrowser =
      onlyTabId === undefined ? this.#browsers.offered.map(({ descriptor }) => descriptor) : [];
    return dataResult({
      tools: [...ofPages, ...ofBrowser],
      ...(!this.#catalog.entries.size && { hint: NO_PAGES }),
    });
  }

  /** Takes a tool's listed name or, where that leaves no doubt, the name that its page gave it. */
  async #callForAgent(
    name: string,
    input: Arguments,
    tabId: number | undefined,
    options: RequestOptions,
  ): Promise<unknown> {
    const find = (): Entry[] => {
      const isEligible = (entry: Entry): boolean => tabId === undefined || isInTab(entry, tabId);
      const listed = this.#catalog.entries.get(name);
      if (listed && isEligible(listed)) return [listed];
      return [...this.#catalog.entries.values()].filter(
        (entry) => entry.tool.name === name && isEligible(entry),
      );
    };
    const browserTool = this.#browsers.tools.find(({ descriptor }) => descriptor.name === name);
    if (browserTool) return browserTool.run({ tabId, ...input }, options);
    // The tab that has this name may be between two pages. Its namesake in another tab is not the one meant.
    if (tabId === undefined && !this.#catalog.entries.has(name)) await this.#catalog.waitForReturn();
    return this.#callPage(name, find, input, options);
  }

  async #callPage(
    name: string,
    find: () => Entry[],
    input: Arguments,
    options: RequestOptions,
  ): Promise<unknown> {
    let found = find();
    if (!found.length) await this.#catalog.waitForReturn(() => (found = find()).length > 0);
    const [entry, rival] = found;
    if (entry && !rival) return entry.page.call(entry.tool.name, input, options);
    const quoted = JSON.stringify(name.slice(0, 128));
    if (rival) {
      const tabs = found.map(({ tabId, page }) => `${tabId} (${page.url})`).join(', ');
      throw new Error(
        `Several tabs offer ${quoted}, so nothing was sent. Give one of these as tabId: ${tabs}.`,
      );
    }
    const advice = this.#catalog.entries.size
      ? 'Its tab may have been closed or have navigated. Call webmcp_list_tools.'
      : NO_PAGES;
    throw new Error(`There is no tool named ${quoted}, so nothing was sent. ${advice}`);
  }
}

/** The page's own number stays valid when the extension brings Chrome's. */
const isInTab = (entry: Entry, tabId: number): boolean =>
  entry.tabId === tabId || entry.page.pageId === tabId;
