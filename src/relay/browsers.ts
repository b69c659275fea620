import { z } from 'zod';
import { browserTools } from './browser-tools.js';
import type { Catalog } from './catalog.js';
import type { OwnTool } from './own-tool.js';
import { Page } from './page.js';
import { Peer, type Params, type RequestOptions } from '../core/wire/peer.js';
import type { Surroundings } from './router.js';
import type { BrowserTab, Whereabouts } from '../core/wire/protocol.js';

const NOT_CONNECTED =
  'The webmcp-elements Chrome extension is not connected. If it is set up and Chrome is open, it joins within 30 seconds. ' +
  'If it has never been set up, ask the person to enter in its options the token that `webmcp-elements token` prints.';
const DISCONNECTED =
  'The webmcp-elements Chrome extension has lost its connection. It returns by itself within 30 seconds, ' +
  'unless Chrome was closed or the extension was turned off. Try again then.';

const NO_PAGES =
  'No page offers tools now. Ask the person to open a page whose script tag has data-webmcp-relay, to press Connect in its inspector, ' +
  'or to allow the site in the extension. Outside localhost, the first two need the relay to be started with --allow-origin.';

const openedSchema = z.object({ tabId: z.int(), origin: z.string() });

/** The connected extensions: one for each browser profile. */
export class Browsers implements Surroundings {
  readonly whenEmpty = NO_PAGES;
  readonly tools = browserTools(this);
  readonly #extensions = new Set<Peer>();
  readonly #catalog: Catalog;
  #wasConnected = false;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  get offered(): OwnTool[] {
    return this.#extensions.size ? this.tools : [];
  }

  /**
   * Returns the function to call when the extension has gone.
   * The messages of its tabs pass through it unread.
   */
  add(extension: Peer): () => void {
    const tabs = new Map<unknown, { peer: Peer; page: Page }>();
    const closeTab = (tabId: unknown): void => {
      tabs
        .get(tabId)
        ?.peer.close(
          'The tab was closed, left the page or lost its link to the extension before it answered.',
        );
      tabs.get(tabId)?.page.leave();
      tabs.delete(tabId);
    };
    extension.handle('tab/opened', (params) => {
      const { tabId, origin } = openedSchema.parse(params);
      const peer = new Peer((text) => extension.notify('tab/message', { tabId, text }));
      closeTab(tabId);
      const locate = (): Promise<Whereabouts | undefined> =>
        (extension.request('browser/locate', { tabId }) as Promise<Whereabouts>).catch(() => undefined);
      tabs.set(tabId, { peer, page: new Page(peer, origin, this.#catalog, { tabId, locate }) });
    });
    extension.handle('tab/message', ({ tabId, text }) => tabs.get(tabId)?.peer.receive(String(text)));
    extension.handle('tab/closed', ({ tabId }) => closeTab(tabId));
    this.#extensions.add(extension);
    this.#wasConnected = true;
    this.#catalog.announce();
    return () => {
      for (const tabId of tabs.keys()) closeTab(tabId);
      this.#extensions.delete(extension);
      this.#catalog.announce();
    };
  }

  async tabs(): Promise<BrowserTab[]> {
    return (await Promise.all((await this.#connected()).map(tabsOf))).flat();
  }

  /** Asks the extension that has this tab. If none has, any of them can say so. */
  async ask(method: string, params: Params & { tabId: number }, options: RequestOptions): Promise<unknown> {
    const [first, ...others] = await this.#connected();
    for (const other of others) {
      if ((await tabsOf(other)).some(({ id }) => id === params.tabId)) {
        return other.request(method, params, options);
      }
    }
    return first!.request(method, params, options);
  }

  async #connected(): Promise<Peer[]> {
    await this.#catalog.waitForReturn(() => this.#extensions.size > 0);
    if (!this.#extensions.size) throw new Error(this.#wasConnected ? DISCONNECTED : NOT_CONNECTED);
    return [...this.#extensions];
  }
}

const tabsOf = (extension: Peer): Promise<BrowserTab[]> =>
  extension.request('browser/tabs') as Promise<BrowserTab[]>;
