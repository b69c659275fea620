// A site in the command's own browser, behind the relay's catalogue and router.
import type { ListToolsResult } from '@modelcontextprotocol/server';
import type { BrowserContext } from 'playwright-core';
import { isObject } from '../../core/json.js';
import { cancelled } from '../../core/outcome.js';
import { maskUrl } from '../../core/secrets/mask.js';
import type { Arguments, ToolResult } from '../../core/tool.js';
import { Catalog } from '../../relay/catalog.js';
import { outcomeIn } from '../../relay/follow-call.js';
import { LANDING_MS } from '../../relay/limits.js';
import type { CallRequest } from '../../relay/page.js';
import { failureFrom, outcomeResult } from '../../relay/results.js';
import { Router } from '../../relay/router.js';
import type { Flags } from '../arguments.js';
import { whyUnasked, type Ask, type Ticket } from './approvals.js';
import { SiteBrowser } from './site-browser.js';

/** A page is given this long to list its tools, once it has been parsed. */
const LISTING_MS = 15_000;
const OPEN_PAGE = 'open_page';

export type SiteCallOptions = Omit<CallRequest, 'ticket'> & { ask?: Ask };

/** The tool and its arguments, whether it is called directly or through the fixed pair. */
const unwrapped = (name: string, input: Arguments): { tool: unknown; given: Arguments } =>
  name === 'webmcp_call_tool'
    ? { tool: input.name, given: isObject(input.arguments) ? input.arguments : {} }
    : { tool: name, given: input };

export class Site {
  readonly catalog: Catalog;
  readonly browser: SiteBrowser;
  readonly #router: Router;
  #opening?: Promise<void>;
  #calls = 0;
  /** The page that the agent last knew the main tab to be on. */
  #knownUrl?: string;
  /** Where the site was opened again, until the agent has been told. */
  #reopenedAt?: string;
  /** Calls that were answered with `pending`, whose questions still count. */
  readonly #unfinished: Ticket[] = [];

  constructor(url: URL, flags: Flags, launch: () => Promise<BrowserContext>, onChange = (): void => {}) {
    const whenEmpty = `The tab is not on a page of ${url.origin}. The person may be signing in.`;
    this.catalog = new Catalog(onChange, { isOneSite: true });
    this.browser = new SiteBrowser(url, flags, this.catalog, launch);
    this.#router = new Router(this.catalog, { tools: [], offered: [], whenEmpty });
  }

  /** Opens the site, the first time and whenever its tab or browser has been lost. */
  ready(): Promise<void> | undefined {
    // A call that is under way may still be reading the page, or finding out what became of it.
    if (!this.#opening && !this.#calls && this.browser.isLost) {
      this.#opening = this.#reopen().finally(() => (this.#opening = undefined));
    }
    return this.#opening;
  }

  async list(cursor?: string): Promise<ListToolsResult> {
    // If the site cannot be opened, the fixed pair is still listed, and says why.
    await this.ready()?.catch(() => {});
    return this.#router.list(cursor);
  }

  async call(name: string, input: Arguments, { ask, ...options }: SiteCallOptions): Promise<ToolResult> {
    const { approvals, happenings } = this.browser;
    const { tool, given } = unwrapped(name, input);
    let ticket: Ticket | undefined;
    try {
      const reopening = this.ready();
      if (reopening) await reopening;
      const refusal = this.#refuseIfMoved(tool);
      if (refusal) return refusal;
      if (!this.#calls++) happenings.beginCall();
      ticket = approvals.open(ask);
      if (tool === OPEN_PAGE) await this.#enterOriginOf(given.url);
      const result = await this.#router.call(name, input, { ...options, ticket: ticket.id });
      if (outcomeIn(result).pending) this.#unfinished.push(ticket);
      else if (tool === 'last_outcome') for (const each of this.#unfinished.splice(0)) approvals.close(each);
      // The page has been told "no", and would say that the person declined.
      if (ticket.unasked && outcomeIn(result).status === 'cancelled') {
        return outcomeResult(cancelled(whyUnasked(ticket)));
      }
      if (ticket.unasked) happenings.notes.push(whyUnasked(ticket));
      return await happenings.tell(result, await this.#hasLeft(result));
    } catch (error) {
      return failureFrom(error);
    } finally {
      if (ticket) this.#calls--;
      if (ticket && !this.#unfinished.includes(ticket)) approvals.close(ticket);
      this.#knownUrl = this.browser.main?.page?.url ?? this.#knownUrl;
    }
  }

  async #reopen(): Promise<void> {
    const wasOpen = Boolean(this.browser.main);
    await this.open();
    if (wasOpen) this.#reopenedAt = this.browser.main!.whereabouts.url;
  }

  /** Takes the main tab to a page, and waits for its tools. */
  async open(url?: URL): Promise<void> {
    await this.browser.open(url);
    if (this.browser.awaitsSignIn) return;
    const isListed = (): boolean =>
      this.catalog.tabs.open.some(({ page }) => page === this.browser.main!.page);
    if (!(await this.catalog.changes.until(isListed, { deadline: Date.now() + LISTING_MS }))) {
      throw new Error(
        `${maskUrl((url ?? this.browser.url).href)} is not a page that can offer tools, or it is not responding.`,
      );
    }
  }

  /**
   * After a crash the tab is back on the first page, whose tools may have the names of those that the agent
   * means.
   */
  #refuseIfMoved(tool: unknown): ToolResult | undefined {
    const reopenedAt = this.#reopenedAt;
    if (reopenedAt === undefined) return undefined;
    this.#reopenedAt = undefined;
    const notice = `The tab had crashed or had no tools, so the site has been opened again at ${reopenedAt}.`;
    const isHarmless =
      tool === OPEN_PAGE ||
      tool === 'webmcp_list_tools' ||
      this.catalog.entries.get(String(tool))?.tool.annotations?.readOnlyHint;
    if (!isHarmless && (this.#knownUrl ?? reopenedAt) !== reopenedAt) return outcomeResult(cancelled(notice));
    this.browser.happenings.notes.push(notice);
    return undefined;
  }

  /**
   * `open_page` stays on its own origin.
   * For another that is allowed, the tab first goes to that one's front page.
   */
  async #enterOriginOf(given: unknown): Promise<void> {
    const url = URL.parse(String(given));
    if (url && this.browser.allows(url.href) && url.origin !== this.browser.main?.page?.origin) {
      await this.open(new URL(url.origin === this.browser.url.origin ? this.browser.url : url.origin));
    }
  }

  /**
   * Whether the call's own navigation came to nothing.
   * One to another origin is answered before the guard has seen it.
   */
  async #hasLeft(result: ToolResult): Promise<boolean> {
    const { status, stayed, url } = outcomeIn(result);
    if (stayed) return true;
    if (status !== 'sent' || typeof url !== 'string' || !/^https?:/.test(url) || this.browser.allows(url)) {
      return false;
    }
    const { blocked } = this.browser.happenings;
    return this.catalog.changes.until(() => blocked.length, { deadline: Date.now() + LANDING_MS });
  }
}
