import { maskUrl, maskUrlsIn } from '../core/secrets/mask.js';
import { messageOf } from '../core/errors.js';
import { MAX_BYTES } from '../core/limits.js';
import type { Params, Peer } from '../core/wire/peer.js';
import { unanswered, type BrowserTab, type Whereabouts } from '../core/wire/protocol.js';
import type { ScriptReport } from './run-script.js';
import { isAllowed, loadSettings, siteOf, type Settings } from './settings.js';
import { allowedDocument } from './site-access.js';
import { wrapScript } from './wrap-script.js';

const READ_SECONDS = 30;
const SCRIPTS_OFF =
  'User scripts are switched off, so nothing ran. Ask the person to open chrome://extensions, choose Details under webmcp-elements, ' +
  'and switch on "Allow User Scripts". browser_read and the pages\' own tools work without it.';

/** A page's address and title can be as private as its text, so a site that is not allowed shows neither. */
function describeTab(
  { id, url: loaded, pendingUrl = '', title = '', active }: chrome.tabs.Tab,
  settings: Settings,
): BrowserTab {
  const url = loaded || pendingUrl;
  const site = siteOf(url);
  if (site ? isAllowed(settings, site) : settings.allowAllSites) {
    // Chrome titles a page that has no title with its address.
    return { id: id!, url: maskUrl(url), title: maskUrlsIn(title), active };
  }
  const { protocol = '', host } = URL.parse(url) ?? {};
  return { id: id!, url: host ? `${protocol}//${host}/` : protocol, title: '(not allowed)', active };
}

async function listTabs(): Promise<BrowserTab[]> {
  const [tabs, settings] = await Promise.all([chrome.tabs.query({}), loadSettings()]);
  return tabs.map((tab) => describeTab(tab, settings));
}

async function locate(tabId: number): Promise<Whereabouts> {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (!tab) return { url: '', isClosed: true };
  const isLoading = tab.status === 'loading';
  const found = await allowedDocument(tabId).catch(messageOf);
  const { url } = describeTab(tab, await loadSettings());
  // Chrome's refusal to inject is its only sign that a load has failed.
  if (typeof found === 'string') return { url, isLoading, hasFailed: found.includes('showing error page') };
  return { url, isLoading, isParsing: found.isParsing };
}

/** A frozen or looping page never answers, and Chrome has no time limit of its own. */
async function within<Value>(
  seconds: number,
  explain: () => string,
  work: (late: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const late = AbortSignal.timeout(seconds * 1000);
  const timeUp = new Promise<never>(
    (_, reject) =>
      (late.onabort = () => reject(new Error(`Timed out after ${seconds} seconds. ${explain()}`))),
  );
  try {
    return await Promise.race([work(late), timeUp]);
  } finally {
    late.onabort = null;
  }
}

const BUSY = 'The page is still loading, busy or showing a dialog.';

async function readTab(tabId: number, offset: number): Promise<Params> {
  const { site, target } = await allowedDocument(tabId);
  const read = async (): Promise<Params | null | undefined> => {
    await chrome.scripting.executeScript({ target, files: ['read-page.js'] });
    const [frame] = await chrome.scripting.executeScript({
      target,
      func: (allowed: string, from: number) => (location.origin === allowed ? window.readPage!(from) : null),
      args: [site, offset],
    });
    return frame?.result;
  };
  const page = await read().catch(() => undefined);
  if (!page) {
    throw new Error(
      `Tab ${tabId} was closed or navigated while it was being read. Call browser_tabs and try again.`,
    );
  }
  return { tabId, ...page };
}

function canRunScripts(): boolean {
  try {
    // Once the switch has been on, the API stays in place when it is off, and throws.
    chrome.userScripts.getScripts().catch(() => {});
    return true;
  } catch {
    return false;
  }
}

function execute(tabId: number, script: string, seconds: number, cancelled?: AbortSignal): Promise<Params> {
  let started = false;
  const explain = (): string =>
    started ? unanswered('The script may still be running.') : `${BUSY} Nothing ran.`;
  return within(seconds, explain, async (late) => {
    const notAfter = Date.now() + seconds * 1000;
    const { site, target } = await allowedDocument(tabId);
    const code = wrapScript(script, { site, notAfter, maxLength: MAX_BYTES });
    if (!canRunScripts()) throw new Error(SCRIPTS_OFF);
    late.throwIfAborted();
    cancelled?.throwIfAborted();
    started = true;
    const [frame] = await chrome.userScripts
      .execute<string>({ target, world: 'MAIN', js: [{ code }] })
      .catch(() => []);
    if (typeof frame?.result !== 'string') {
      throw new Error(unanswered('The tab was closed or navigated before the script ended.'));
    }
    const { result, error } = JSON.parse(frame.result) as ScriptReport;
    if (error !== undefined) throw new Error(error);
    return { result };
  });
}

/** The relay has checked the arguments. */
export function serveBrowserTools(relay: Peer): void {
  relay.handle('browser/tabs', listTabs);
  relay.handle('browser/locate', ({ tabId }) => locate(tabId as number));
  relay.handle('browser/read', ({ tabId, offset = 0 }) =>
    within(
      READ_SECONDS,
      () => BUSY,
      () => readTab(tabId as number, offset as number),
    ),
  );
  relay.handle('browser/execute', (input, { signal }) =>
    execute(input.tabId as number, input.script as string, input.timeout as number, signal),
  );
}
