// The browser that shows the site:
// its tabs, each linked to the catalogue, and starting it again when it is lost.
import type { BrowserContext, Page as DriverPage } from 'playwright-core';
import { maskUrl } from '../../core/secrets/mask.js';
import type { Catalog } from '../../relay/catalog.js';
import { log } from '../../relay/log.js';
import { allowedOrigins, type Flags } from '../arguments.js';
import { openPage, SignInNeeded } from '../browser/open-page.js';
import { guardOrigins } from '../browser/origin-guard.js';
import { Approvals } from './approvals.js';
import { Downloads } from './downloads.js';
import { Happenings } from './happenings.js';
import { pageScript } from './page-script.js';
import { TabLink } from './tab-link.js';

/**
 * The tab in which the site is opened. It keeps this id in a new browser, and so its tools keep their names.
 */
const MAIN_TAB = 1;

export class SiteBrowser {
  readonly url: URL;
  readonly approvals: Approvals;
  readonly downloads: Downloads;
  readonly happenings = new Happenings();
  /** Set while the site waits for the person to sign in, in the window. */
  awaitsSignIn = false;
  readonly #origins: string[];
  readonly #flags: Flags;
  readonly #catalog: Catalog;

  readonly #launch: () => Promise<BrowserContext>;
  #context?: BrowserContext;
  #main?: TabLink;
  #lastTabId = MAIN_TAB;

  constructor(url: URL, flags: Flags, catalog: Catalog, launch: () => Promise<BrowserContext>) {
    this.url = url;
    this.approvals = new Approvals(flags);
    this.#origins = [url.origin, ...allowedOrigins(flags)];
    this.#flags = flags;
    this.#catalog = catalog;
    this.downloads = new Downloads(flags.downloads);
    this.#launch = launch;
  }

  get main(): TabLink | undefined {
    return this.#main;
  }

  /**
   * Whether the main tab has gone, or shows something that has no tools and that nobody will move it away
   * from.
   */
  get isLost(): boolean {
    const where = this.#main?.whereabouts;
    if (!where || where.isClosed) return true;
    const hasNoTools = !this.#main!.page || this.#main!.isViewingFile;
    return hasNoTools && !where.isParsing && (Boolean(where.hasFailed) || !this.#flags.headed);
  }

  readonly allows = (url: string): boolean => this.#origins.includes(URL.parse(url)?.origin ?? '');

  /** Takes the main tab to a page, in a new tab or a new browser if need be. */
  async open(url = this.url): Promise<void> {
    if (this.#main?.whereabouts.isClosed !== false) await this.#openMainTab();
    this.awaitsSignIn = false;
    try {
      await openPage(this.#main!.driver, url, { allows: this.allows, takesSignIn: url !== this.url });
    } catch (error) {
      if (!(error instanceof SignInNeeded && this.#flags.headed)) throw error;
      this.awaitsSignIn = true;
      log(`Sign in to ${url.origin} in the browser's window.`);
    }
  }

  async #openMainTab(): Promise<void> {
    const crashed = this.#main?.driver;
    const isNew = !this.#context?.browser()?.isConnected();
    const context = isNew ? await this.#start() : this.#context!;
    this.#context = context;
    const driver = (isNew && context.pages()[0]) || (await context.newPage());
    // Only now, so that the tab's first blank page is spared the script.
    if (isNew) await context.addInitScript(pageScript(this.#origins, this.#flags.autosubmit));
    this.#main = await this.#link(driver, MAIN_TAB);
    await crashed?.close().catch(() => {});
  }

  async #start(): Promise<BrowserContext> {
    const context = await this.#launch();
    context.on('dialog', async (dialog) => {
      const note = await this.approvals.answerDialog(dialog);
      if (note) this.happenings.notes.push(note);
    });
    // The person may go anywhere in the window, to sign in for example. No tools are offered there.
    const isPersonsTurn = (): boolean => Boolean(this.#flags.headed) && !this.approvals.hasOpenCall;
    await guardOrigins(context, {
      allows: (url) => this.allows(url) || isPersonsTurn(),
      onBlocked: (blocked) => {
        this.happenings.blocked.splice(0, 1, blocked);
        this.#catalog.changes.notify();
      },
    });
    return context;
  }

  async #link(driver: DriverPage, tabId: number): Promise<TabLink> {
    const link = new TabLink(driver, tabId, {
      catalog: this.#catalog,
      approvals: this.approvals,
      origins: this.#origins,
    });
    driver.on('download', (download) => {
      this.happenings.downloads.push(this.downloads.save(download));
      link.noteStay();
    });
    driver.on('popup', (popup) => {
      const popupId = ++this.#lastTabId;
      if (this.allows(popup.url())) {
        this.happenings.notes.push(
          `The page opened ${maskUrl(popup.url())} in a new tab, with tabId ${popupId}.`,
        );
      }
      // It may close again at once, as one does that was opened for a download.
      this.#link(popup, popupId).catch(() => {});
    });
    await link.attach();
    return link;
  }
}
