import { randomInt } from 'node:crypto';
import { MAX_CLOSED_TABS } from './limits.js';
import type { Page } from './page.js';
import { Tab, type TabIdentity } from './tab.js';

/**
 * Knows which tab each page is in.
 * A tab is remembered after its page has gone, since the next may be loading.
 */
export class Tabs {
  /** Oldest first. */
  readonly #all: Set<Tab>;
  readonly #ofPage = new Map<Page, Tab>();

  constructor(known: TabIdentity[] = []) {
    this.#all = new Set(known.map((identity) => new Tab(identity)));
  }

  get all(): Tab[] {
    return [...this.#all];
  }

  /** Those that have a page now. */
  get open(): Tab[] {
    return this.all.filter(({ page }) => page);
  }

  /** Puts a page in its tab, or notes what has changed about it. */
  place(page: Page): void {
    const tab = this.#ofPage.get(page) ?? this.#admit(page);
    if (page.host && page.pageId !== undefined) this.#learnPageId(tab, page.pageId);
    tab.changes.notify();
  }

  /** False if the page was in no tab. */
  remove(page: Page): boolean {
    const tab = this.#ofPage.get(page);
    if (!tab) return false;
    this.#ofPage.delete(page);
    tab.links[page.host ? 'hosted' : 'own'] = undefined;
    tab.heading = page.heading;
    tab.movedAt = Date.now();
    tab.changes.notify();
    const closed = this.all.filter((other) => !other.page);
    if (closed.length > MAX_CLOSED_TABS) this.#all.delete(closed[0]!);
    return true;
  }

  #find(site: string, kind: 'pageId' | 'browserTabId', id?: number): Tab | undefined {
    if (id === undefined) return undefined;
    return this.all.find(({ identity }) => identity.site === site && identity[kind] === id);
  }

  /**
   * Finds a tab by `pageId`, but not one that the extension has linked: those are found by `browserTabId`.
   */
  #unlinked(site: string, pageId?: number): Tab | undefined {
    const tab = this.#find(site, 'pageId', pageId);
    return tab?.identity.browserTabId === undefined ? tab : undefined;
  }

  #admit(page: Page): Tab {
    const tab = page.host ? this.#tabOfHosted(page, page.host.tabId) : this.#tabOfOwn(page);
    tab.links[page.host ? 'hosted' : 'own'] = page;
    tab.locate = page.host?.locate ?? tab.locate;
    tab.movedAt = Date.now();
    this.#all.add(tab);
    this.#ofPage.set(page, tab);
    return tab;
  }

  #tabOfHosted({ origin: site, pageId }: Page, browserTabId: number): Tab {
    const tab =
      this.#find(site, 'browserTabId', browserTabId) ??
      this.#unlinked(site, pageId) ??
      new Tab({ site, firstId: browserTabId });
    tab.identity.browserTabId = browserTabId;
    return tab;
  }

  #tabOfOwn({ origin: site, pageId }: Page): Tab {
    const known = this.#find(site, 'pageId', pageId);
    if (known && !known.links.own) return known;
    // A page that brings no number, or that of an open tab, gets one from outside the pages' range.
    const isUsable = !known && pageId !== undefined;
    return new Tab(isUsable ? { site, firstId: pageId, pageId } : { site, firstId: randomInt(1e6, 1e7) });
  }

  /**
   * A page that came through the extension has reported its `pageId`. If the same document also has a socket
   * of its own, this merges the two `Tab`s.
   */
  #learnPageId(tab: Tab, pageId: number): void {
    const { site } = tab.identity;
    const twin = this.#unlinked(site, pageId);
    if (twin && !tab.links.own) {
      this.#all.delete(twin);
      tab.links.own = twin.links.own;
      if (twin.links.own) this.#ofPage.set(twin.links.own, tab);
      // A running call still holds `twin`, so it must see the merged links and changes.
      Object.assign(twin, { links: tab.links, changes: tab.changes });
    }
    if (!this.#find(site, 'pageId', pageId)) tab.identity.pageId = pageId;
  }
}
