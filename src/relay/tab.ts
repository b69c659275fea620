import { setTimeout as delay } from 'node:timers/promises';
import type { Whereabouts } from '../core/wire/protocol.js';
import { LANDING_MS, RETURN_MS } from './limits.js';
import type { Page } from './page.js';

/** How often a browser is asked where its tab is, while the next page is awaited. */
const LOOK_MS = 100;
/** Another origin may only be passing the tab back, as a sign-in or payment service does. */
const ABROAD_MS = 1000;

/** When a wait must end. */
export interface Patience {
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
  async until(holds: () => unknown, { deadline, signal }: Patience): Promise<boolean> {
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

/** The same patience, for at most this many milliseconds. */
export const atMost = (milliseconds: number, { deadline, signal }: Patience): Patience => ({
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

  /** The page's own number stays valid when the extension brings Chrome's. */
  hasId(id: number): boolean {
    return id === this.id || id === this.identity.pageId;
  }

  /** Nothing if no browser can be asked, or if it is too busy to answer. */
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
    patience: Patience,
    milliseconds = LANDING_MS,
  ): Promise<{ page?: Page; where?: Whereabouts }> {
    const hasCome = (): Page | undefined => this.pageWith(toolName);
    let wait = atMost(milliseconds, patience);
    let where: Whereabouts | undefined;
    while (!(await this.changes.until(hasCome, atMost(LOOK_MS, wait)))) {
      where = await this.whereabouts();
      if (where?.isClosed || (where?.hasFailed && !where.isLoading)) break;
      if (where && URL.parse(where.url)?.origin !== this.identity.site) wait = atMost(ABROAD_MS, wait);
      else if (where?.isParsing) wait = atMost(LANDING_MS, patience);
      if (Date.now() >= wait.deadline) break;
    }
    return { page: hasCome(), where };
  }
}
