// The command runs this from its source text at the start of every document, so it can use nothing from
// outside itself.
import type { Injection, Readiness, watchForTools } from './watch.js';

export interface CommandSettings extends Injection {
  origins: string[];
  /** In `sessionStorage` while a call is being carried to this page. */
  carriedCallKey: string;
}

type Start = (injection: Injection) => Promise<void>;

/**
 * Makes a page ready to be served.
 * The command then calls `window[Symbol.for(channel)]` with its end of the link.
 */
export function preparePage(
  settings: CommandSettings,
  siteTools: Start,
  server: Start,
  watch: typeof watchForTools,
): void {
  const { origins, channel, carriedCallKey } = settings;
  if (top !== window || !origins.includes(location.origin)) return;

  const hosts = [document, navigator];
  const standIns = new Map<object, () => unknown>();
  const withdrawStandIns = (): void => {
    for (const [host, get] of standIns) {
      if (Object.getOwnPropertyDescriptor(host, 'modelContext')?.get === get) {
        Reflect.deleteProperty(host, 'modelContext');
      }
    }
  };
  let library: Promise<void> | undefined;
  const startLibrary = (): Promise<void> => {
    withdrawStandIns();
    return (library ??= siteTools(settings));
  };
  // A script that registers tools only where the browser has WebMCP must find it here.
  for (const host of hosts.some((each) => 'modelContext' in each) ? [] : hosts) {
    const get = (): unknown => {
      // The page's own copy of the library is looking for the browser's WebMCP, and will bring its own.
      if (Symbol.for('webmcp-elements.registry') in document) withdrawStandIns();
      else void startLibrary();
      return Reflect.get(host, 'modelContext');
    };
    const set = (value: unknown): void => {
      withdrawStandIns();
      Reflect.set(host, 'modelContext', value);
    };
    standIns.set(host, get);
    Object.defineProperty(host, 'modelContext', { get, set, configurable: true });
  }
  try {
    // To know when this page has settled, the library must see the requests of its first scripts.
    if (sessionStorage.getItem(carriedCallKey)) void startLibrary();
  } catch {
    // Storage is blocked, so nothing was carried.
  }

  const readiness = new Promise<Readiness>((resolve) => {
    addEventListener(`${channel}:out`, (event) => resolve((event as CustomEvent).detail), { once: true });
  });
  const look = (): void => {
    withdrawStandIns();
    watch(location.origin, channel, true);
  };
  addEventListener('DOMContentLoaded', look, { once: true });

  const connect = async (send: (text: string) => void): Promise<void> => {
    if ((await readiness) === 'has-none') await startLibrary();
    addEventListener(`${channel}:out`, (event) => send((event as CustomEvent<string>).detail));
    await server(settings);
  };
  Object.defineProperty(window, Symbol.for(channel), { value: connect });
}
