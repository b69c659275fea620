import { setTimeout as delay } from 'node:timers/promises';
import type { Whereabouts } from '../core/wire/protocol.js';
import { LANDING_MS, RETURN_MS } from './limits.js';
import type { Page } from './page.js';

/** How often a browser is asked where its tab is, while the next page is awaited. */
const LOOK_MS = 100;
/** How long to wait for a tab on another origin, since a sign-in or payment service may redirect it back. */
const OTHER_ORIGIN_MS = 1000;

/** When a wait must end. */
export interface WaitLimit {
  /** As `Date.now()` gives it. */
  deadline: number;
  signal?: AbortSignal;
}

/** Lets callers wait for a condition that is looked at again after each `notify`. */
export class Changes {
  readonly #waiting = new Set<() => void>();

  notify(): void {
    for (const wake of this.#waiting) wake();
  }

  /** False if the deadline came first. Throws if the signal aborts. */
  async until(holds: () => unknown, { deadline, signal }: WaitLimit): Promise<boolean> {
    while (!holds()) {
      signal?.throwIfAborted();
      if (Date.now() >= deadline) return false;
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          this.#waiting.delete(wake);
          signal?.removeEventListener('abort', wake);
          resolve();
        };
        const timer = setTimeout(wake, deadline - Date.now());
        this.#waiting.add(wake);
        signal?.addEventListener('abort', wake);
      });
    }
    return true;
  }
}

/** Shortens a limit so that it ends within this many milliseconds. */
export const atMost = (milliseconds: number, { deadline, signal }: WaitLimit): WaitLimit => ({
  deadline: Math.min(deadline, Date.now() + milliseconds),
  signal,
});

export interface TabIdentity {
  /** The origin whose pages it shows. A browser's tab that moves to another origin becomes another `Tab`. */
  site: string;
  /** The first id that it was known by, which never changes. */
  firstId: number;
  /** Chrome's id for it, if the extension has linked it. */
  browserTabId?: number;
  /** The number that its pages pass on to each other, if they have sockets of their own. */
  pageId?: number;
}

/** One tab, from page to page of one site. */
export class Tab {
  readonly identity: TabIdentity;
  readonly key: string;
  readonly changes = new Changes();
  /** The present document, by its own socket and by the extension's link. Both may be there at once. */
  readonly links: { own?: Page; hosted?: Page } = {};
  /** When a page last came or went. */
  movedAt = Date.now();
  /** How many calls are being followed to this tab's next page. */
  following = 0;
  /** Where the last page said that the tab was going, for when no browser can be asked. */
  heading?: Whereabouts;
  locate?: () => Promise<Whereabouts | undefined>;

  constructor(identity: TabIdentity) {
    this.identity = identity;
    this.key = `${identity.site} ${identity.firstId}`;
  }

  get page(): Page | undefined {
    return this.links.own ?? this.links.hosted;
  }

  /** The `tabId` that agents see. */
  get id(): number {
    return this.identity.browserTabId ?? this.identity.firstId;
  }

  /** An agent may still use the `pageId` that it saw before the extension linked the tab. */
  hasId(id: number): boolean {
    return id === this.id || id === this.identity.pageId;
  }

  /** Asks the browser where the tab is. Undefined if there is none to ask, or it does not answer in time. */
  async whereabouts(): Promise<Whereabouts | undefined> {
    return this.locate && Promise.race([this.locate(), delay(RETURN_MS, undefined, { ref: false })]);
  }

  /** The present page, if it has this tool. */
  pageWith(toolName: string): Page | undefined {
    const { page } = this;
    return page?.tools.some(({ name }) => name === toolName) ? page : undefined;
  }

  /**
   * Waits for a page with this tool, for as long as one may still be on its way.
   * If none comes, `where` is what the browser last said of the tab, if it can be asked.
   */
  async awaitPageWith(
    toolName: string,
    limit: WaitLimit,
    milliseconds = LANDING_MS,
  ): Promise<{ page?: Page; where?: Whereabouts }> {
    const hasCome = (): Page | undefined => this.pageWith(toolName);
    let wait = atMost(milliseconds, limit);
    let where: Whereabouts | undefined;
    while (!(await this.changes.until(hasCome, atMost(LOOK_MS, wait)))) {
      where = await this.whereabouts();
      if (where?.isClosed || (where?.hasFailed && !where.isLoading)) break;
      if (where && URL.parse(where.url)?.origin !== this.identity.site) wait = atMost(OTHER_ORIGIN_MS, wait);
      else if (where?.isParsing) wait = atMost(LANDING_MS, limit);
      if (Date.now() >= wait.deadline) break;
    }
    return { page: hasCome(), where };
  }
}
