import { messageOf } from '../core/errors.js';
import { isAllowed, loadSettings, siteOf } from './settings.js';

export interface AllowedDocument {
  site: string;
  isParsing: boolean;
  /**
   * Chrome may run an injection that is aimed at this document in the tab's next one, which can be any site.
   * So every injection first compares `location.origin`, which no page can forge, with `site`.
   */
  target: { tabId: number; documentIds: [string] };
}

async function requireAllowed(tabId: number, url = ''): Promise<string> {
  const site = siteOf(url);
  if (!site) {
    const kind = url ? `a ${url.split(':')[0]}: page` : 'no page yet';
    throw new Error(
      `Tab ${tabId} shows ${kind}, which extensions cannot reach. Choose an http or https tab from browser_tabs.`,
    );
  }
  if (isAllowed(await loadSettings(), site)) return site;
  throw new Error(
    `The site ${site} is not allowed. Ask the person to open that tab, press the webmcp-elements button in Chrome's toolbar ` +
      'and choose "Allow this site", or to switch on "Allow all sites" in the extension\'s options.',
  );
}

/** The document in a tab, if the person has allowed its site. Otherwise it throws what to do. */
export async function allowedDocument(tabId: number): Promise<AllowedDocument> {
  // Chrome throws at once for a number that cannot be an id, and rejects for one that is unknown.
  const tab = await Promise.resolve(tabId)
    .then((id) => chrome.tabs.get(id))
    .catch(() => undefined);
  if (!tab) {
    throw new Error(
      `There is no tab ${tabId}; it may have been closed. Call browser_tabs for the current ids.`,
    );
  }
  await requireAllowed(tabId, tab.url);
  if (tab.discarded || tab.frozen) {
    throw new Error(`Chrome has put tab ${tabId} to sleep. Ask the person to switch to it.`);
  }
  const asked = chrome.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    func: () => ({ url: location.href, isParsing: document.readyState === 'loading' }),
  });
  const [found] = await asked.catch((error: unknown) => {
    throw new Error(
      `Chrome keeps the extension out of tab ${tabId} (${messageOf(error)}). Ask the person to reload it, or choose another.`,
    );
  });
  return {
    site: await requireAllowed(tabId, found?.result?.url),
    isParsing: found!.result!.isParsing,
    target: { tabId, documentIds: [found!.documentId] },
  };
}
