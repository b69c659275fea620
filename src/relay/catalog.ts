import { randomInt } from 'node:crypto';
import type { Tool } from '@modelcontextprotocol/server';
import { RETURN_MS } from './limits.js';
import type { Page } from './page.js';
import { ToolNames } from './tool-names.js';
import type { Handover } from './tool-source.js';

export interface Entry {
  /** The name that clients see. */
  name: string;
  /** Whether the name had to be told apart from another tool's. */
  isSuffixed: boolean;
  tool: Tool;
  page: Page;
  tabId: number;
}

interface Tab {
  page: Page;
  tabId: number;
  /** Stays the same whichever way the tab is reached. */
  identity: string;
  isMerged?: boolean;
}

const hasOwnSocket = (page: Page): boolean => page.browserTabId === undefined;
const identityOf = ({ origin, pageId, browserTabId }: Page): string => `${origin} ${pageId ?? browserTabId}`;

/** The tools of all pages, under the names that clients see. */
export class Catalog {
  readonly #pages = new Set<Page>();
  readonly #names: ToolNames;
  readonly #onChange: () => void;
  readonly #waiting = new Set<() => void>();
  /** For a page that brought no id, or another's. */
  readonly #spareIds = new WeakMap<Page, number>();
  #entries?: Map<string, Entry>;
  /** Tabs that have just gone, with a navigation or the previous relay, are waited for until `deadline`. */
  #expected = { tabs: 0, deadline: 0, afterHandover: false };

  constructor(onChange: () => void, handover?: Handover) {
    this.#onChange = onChange;
    this.#names = new ToolNames(handover?.suffixed);
    if (handover)
      {this.#expected = { tabs: handover.tabs, deadline: Date.now() + RETURN_MS, afterHandover: true };}
  }

  get entries(): Map<string, Entry> {
    return (this.#entries ??= this.#collect());
  }

  get handover(): Handover {
    this.#entries ??= this.#collect();
    return { tabs: this.#tabs().length, suffixed: [...this.#names.suffixed] };
  }

  get isTakingOver(): boolean {
    return this.#expected.afterHandover;
  }

  update(page: Page): void {
    this.#pages.add(page);
    this.#changed();
  }

  remove(page: Page): void {
    if (!this.#pages.has(page)) return;
    this.#expected = { tabs: this.#tabs().length, deadline: Date.now() + RETURN_MS, afterHandover: false };
    this.#pages.delete(page);
    this.#changed();
  }

  /** Waits, if a tab has only just gone, until `isBack` holds or as many tabs are there as before. */
  async waitForReturn(isBack = (): boolean => this.#tabs().length >= this.#expected.tabs): Promise<void> {
    const { deadline } = this.#expected;
    while (Date.now() < deadline && !isBack()) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          this.#waiting.delete(wake);
          resolve();
        };
        const timer = setTimeout(wake, deadline - Date.now());
        this.#waiting.add(wake);
      });
    }
  }

  /** Lets those who wait look again. */
  wake(): void {
    for (const wake of this.#waiting) wake();
  }

  #changed(): void {
    this.#entries = undefined;
    this.wake();
    this.#onChange();
  }

  /** A tab that is reached both ways counts once: by its own socket, under Chrome's id for it. */
  #tabs(): Tab[] {
    const tabs = new Map<string, Tab>();
    for (const page of this.#pages) {
      const identity = identityOf(page);
      const twin = tabs.get(identity);
      const tabId = page.browserTabId ?? page.pageId;
      if (!twin && tabId !== undefined) tabs.set(identity, { page, tabId, identity });
      else if (twin && !twin.isMerged && hasOwnSocket(twin.page) !== hasOwnSocket(page)) {
        Object.assign(twin, hasOwnSocket(page) ? { page } : { tabId }, { isMerged: true });
      } else {
        const spareId = page.browserTabId ?? this.#spareIds.get(page) ?? randomInt(1e6, 1e7);
        this.#spareIds.set(page, spareId);
        tabs.set(`${page.origin} ${spareId}`, {
          page,
          tabId: spareId,
          identity: `${page.origin} ${spareId}`,
        });
      }
    }
    return [...tabs.values()];
  }

  #collect(): Map<string, Entry> {
    const claims = this.#tabs().flatMap(({ page, tabId, identity }) =>
      page.tools.map((tool) => ({ key: `${identity} ${tool.name}`, wanted: tool.name, tool, page, tabId })),
    );
    const names = this.#names.assign(claims);
    return new Map(
      claims.map(({ key, tool, page, tabId }) => {
        const name = names.get(key)!;
        return [name, { name, isSuffixed: this.#names.suffixed.has(key), tool, page, tabId }];
      }),
    );
  }
}
