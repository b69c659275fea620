import { z } from 'zod';
import { browserTools } from './browser-tools.js';
import type { Catalog } from './catalog.js';
import type { OwnTool } from './own-tool.js';
import { Page } from './page.js';
import { Peer, type Params, type RequestOptions } from '../core/wire/peer.js';
import type { BrowserTab } from '../core/wire/protocol.js';

const NOT_CONNECTED =
  'The webmcp-elements Chrome extension is not connected. Ask the person to open its options, ' +
  'enter the token that `npx webmcp-elements token` prints, and press Connect.';

const openedSchema = z.object({ tabId: z.int(), origin: z.string() });

/** The connected extensions: one for each browser profile. */
export class Browsers {
  readonly tools = browserTools(this);
  readonly #extensions = new Set<Peer>();
  readonly #catalog: Catalog;
  readonly #onChange: () => void;

  constructor(catalog: Catalog, onChange: () => void) {
    this.#catalog = catalog;
    this.#onChange = onChange;
  }

  get offered(): OwnTool[] {
    return this.#extensions.size ? this.tools : [];
  }

  /** Returns the function to call when the extension has gone. The messages of its tabs pass through it unread. */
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
      tabs.set(tabId, { peer, page: new Page(peer, origin, this.#catalog, tabId) });
    });
    extension.handle('tab/message', ({ tabId, text }) => tabs.get(tabId)?.peer.receive(String(text)));
    extension.handle('tab/closed', ({ tabId }) => closeTab(tabId));
    this.#extensions.add(extension);
    this.#catalog.wake();
    this.#onChange();
    return () => {
      for (const tabId of tabs.keys()) closeTab(tabId);
      this.#extensions.delete(extension);
      this.#onChange();
    };
  }

  async tabs(): Promise<BrowserTab[]> {
    return (await Promise.all((await this.#connected()).map(tabsOf))).flat();
  }

  /** Asks the extension that has this tab. If none has, any of them can say so. */
  async ask(method: string, params: Params & { tabId: number }, options: RequestOptions): Promise<unknown> {
    const [first, ...others] = await this.#connected();
    for (const other of others) {
      if ((await tabsOf(other)).some(({ id }) => id === params.tabId))
        {return other.request(method, params, options);}
    }
    return first!.request(method, params, options);
  }

  async #connected(): Promise<Peer[]> {
    await this.#catalog.waitForReturn(() => this.#extensions.size > 0);
    if (!this.#extensions.size) throw new Error(NOT_CONNECTED);
    return [...this.#extensions];
  }
}

const tabsOf = (extension: Peer): Promise<BrowserTab[]> =>
  extension.request('browser/tabs') as Promise<BrowserTab[]>;
