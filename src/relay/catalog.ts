import type { Tool } from '@modelcontextprotocol/server';
import { RETURN_MS } from './limits.js';
import type { Page } from './page.js';
import { Changes, type Tab } from './tab.js';
import { Tabs } from './tabs.js';
import { portable, ToolNames, type Claim } from './tool-names.js';
import type { Handover } from './tool-source.js';

/** A tool that a page offers now. */
export interface Entry {
  claim: Claim;
  tool: Tool;
  page: Page;
  /** Whether the name alone leaves doubt about which page is meant. */
  clashes: boolean;
}

interface CatalogOptions {
  handover?: Handover;
  /** Whether all pages belong to one site, although their origins may differ. */
  isOneSite?: boolean;
}

/** A burst of changes is announced once. */
const ANNOUNCE_MS = 25;

/** The tools of all pages, under the names that clients see. */
export class Catalog {
  readonly tabs: Tabs;
  readonly changes = new Changes();
  readonly #names: ToolNames;
  readonly #onChange: () => void;
  #entries?: Map<string, Entry>;
  #isAnnouncing = false;
  /** Tabs that have just gone, with a navigation or the previous relay, are waited for until `deadline`. */
  #expected = { tabs: 0, deadline: 0, afterHandover: false };

  constructor(onChange: () => void, { handover, isOneSite = false }: CatalogOptions = {}) {
    this.#onChange = onChange;
    this.tabs = new Tabs(handover?.identities);
    const tabs = this.tabs.all;
    this.#names = new ToolNames(
      handover?.claims?.map(([name, index, wanted]) => ({ name, tab: tabs[index]!, wanted })),
      isOneSite,
    );
    if (handover) {
      this.#expected = { tabs: handover.tabs, deadline: Date.now() + RETURN_MS, afterHandover: true };
    }
  }

  /** By the name that clients see. */
  get entries(): Map<string, Entry> {
    return (this.#entries ??= this.#collect());
  }

  /** Collects first, so that every current tool has a claim. */
  get names(): ToolNames {
    this.#entries ??= this.#collect();
    return this.#names;
  }

  get handover(): Handover {
    const { claims } = this.names;
    const tabs = new Set([...this.tabs.open, ...claims.map(({ tab }) => tab)]);
    const indexOf = new Map([...tabs].map((tab, index) => [tab, index]));
    return {
      tabs: this.tabs.open.length,
      identities: [...tabs].map(({ identity }) => identity),
      claims: claims.map(({ name, tab, wanted }) => [name, indexOf.get(tab)!, wanted]),
    };
  }

  get isTakingOver(): boolean {
    return this.#expected.afterHandover;
  }

  /** The name under which clients can call a tool of this tab, which its page may not have listed yet. */
  nameIn(tab: Tab, wanted: string): string {
    const hasRival = this.tabs.open.some((other) => other !== tab && other.pageWith(wanted));
    const claim = this.names.claim(tab, wanted, hasRival);
    claim.isUnannounced = false;
    return claim.name;
  }

  update(page: Page): void {
    this.tabs.place(page);
    this.#changed();
  }

  /**
   * A page's URL or title changed. Only the descriptions of clashing tools include those, so only then are
   * clients told.
   */
  move(page: Page): void {
    if ([...this.entries.values()].some((entry) => entry.clashes && entry.page === page)) this.announce();
  }

  remove(page: Page): void {
    const tabs = this.tabs.open.length;
    if (!this.tabs.remove(page)) return;
    this.#expected = { tabs, deadline: Date.now() + RETURN_MS, afterHandover: false };
    this.#changed();
  }

  /** Waits, if a tab has only just gone, until `isBack` holds or as many tabs are there as before. */
  async waitForReturn(isBack = (): unknown => this.tabs.open.length >= this.#expected.tabs): Promise<void> {
    await this.changes.until(isBack, { deadline: this.#expected.deadline });
  }

  /** Wakes waiting calls now, and sends clients one `list_changed` after `ANNOUNCE_MS`. */
  announce(): void {
    this.changes.notify();
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    setTimeout(() => {
      this.#isAnnouncing = false;
      this.#onChange();
    }, ANNOUNCE_MS);
  }

  #changed(): void {
    this.#entries = undefined;
    this.announce();
  }

  #collect(): Map<string, Entry> {
    const offers = this.tabs.open.flatMap((tab) => tab.page!.tools.map((tool) => ({ tab, tool })));
    const counts = new Map<string, number>();
    for (const { tool } of offers) counts.set(tool.name, (counts.get(tool.name) ?? 0) + 1);
    const claimOf = ({ tab, tool }: (typeof offers)[number]): Claim =>
      this.#names.claim(tab, tool.name, counts.get(tool.name)! > 1);
    // "a_b" keeps its name even if "a.b" comes first.
    for (const offer of offers) if (portable(offer.tool.name) === offer.tool.name) claimOf(offer);
    const entries = new Map<string, Entry>();
    for (const offer of offers) {
      const { tab, tool } = offer;
      const claim = claimOf(offer);
      const clashes = counts.get(tool.name)! > 1 || claim.name !== portable(tool.name);
      entries.set(claim.name, { claim, tool, page: tab.page!, clashes });
    }
    this.#names.trim(entries);
    return entries;
  }
}
