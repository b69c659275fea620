import { DEFAULT_PORT } from '../core/wire/protocol.js';

/** Kept in `chrome.storage.local`, one key each. Every release must read what an earlier one wrote. */
export interface Settings {
  port: number;
  /** Empty while the extension is off. */
  token: string;
  allowAllSites: boolean;
  /** Origins, such as "https://shop.example". */
  allowedSites: string[];
  /** Whether an allowed page that has no tools is given those of `<webmcp-site>`. */
  siteTools: boolean;
}

const defaults: Settings = {
  port: DEFAULT_PORT,
  token: '',
  allowAllSites: false,
  allowedSites: [],
  siteTools: true,
};

export const loadSettings = (): Promise<Settings> => chrome.storage.local.get<Settings>(defaults);
export const saveSettings = (changes: Partial<Settings>): Promise<void> => chrome.storage.local.set(changes);

/** Calls back now, and after every change. */
export function watchSettings(show: (settings: Settings) => void): void {
  const refresh = (): void => void loadSettings().then(show);
  chrome.storage.local.onChanged.addListener(refresh);
  refresh();
}

export async function setSiteAllowed(site: string, allowed: boolean): Promise<void> {
  const others = (await loadSettings()).allowedSites.filter((known) => known !== site);
  await saveSettings({ allowedSites: allowed ? [...others, site].sort() : others });
}

/** The origin of a web page. Other pages, such as chrome:// ones, have none that could be allowed. */
export const siteOf = (url = ''): string | undefined =>
  /^https?:/.test(url) ? URL.parse(url)?.origin : undefined;

export const isAllowed = ({ allowAllSites, allowedSites }: Settings, site: string): boolean =>
  allowAllSites || allowedSites.includes(site);
