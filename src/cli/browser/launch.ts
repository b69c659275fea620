import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import type { BrowserContext, BrowserContextOptions, LaunchOptions } from 'playwright-core';
import { messageOf } from '../../core/errors.js';
import { isObject } from '../../core/json.js';
import type { Flags } from '../arguments.js';
import { causeOf, readJson } from '../files.js';
import { findBrowser } from './find-browser.js';

type StorageState = Exclude<BrowserContextOptions['storageState'], string>;

/**
 * The browser heeds only its last such switch, so those of the driver's own list that matter here are
 * repeated.
 */
const DISABLED_FEATURES = [
  // The address bar's pop-ups are web pages, which are kept up to date even where there is no window.
  ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  // It makes a new frame for each page, to which the library's source would be copied again.
  ['RenderDocument'],
  // These change which requests go out, or when the driver hears of them.
  ['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'ThirdPartyStoragePartitioning', 'PaintHolding'],
  [
    'AvoidUnnecessaryBeforeUnloadCheckSync',
    'AvoidCorsURLLoaderRestartOnRedirect',
    'DestroyProfileOnBrowserClose',
  ],
  // These contact the browser's maker.
  ['AimEnabled', 'LensOverlay', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints'],
  ['PreconnectToSearch', 'msForceBrowserSignIn', 'msEdgeUpdateLaunchServicesPreferredVersion'],
].flat();

const require = createRequire(import.meta.url);
const running = new Set<Promise<BrowserContext | void>>();

/** The driver's errors go on with a log of many lines. */
export const firstLine = (error: unknown): string =>
  messageOf(error)
    .split('\n')[0]!
    .replace(/^[\w.]+: /, '');

function readStorageState(file: string): StorageState {
  const state = readJson(file, 'storage state');
  const { cookies = [], origins = [] } = Object(state);
  const isKnown = isObject(state) && ('cookies' in state || 'origins' in state);
  if (isKnown && Array.isArray(cookies) && Array.isArray(origins)) return { cookies, origins };
  throw new Error(
    `The storage state ${file} must be an object with the lists "cookies" and "origins", as Playwright saves it.`,
  );
}

function makeProfile(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Error(`Cannot keep a profile in ${folder}: ${causeOf(error)}.`, { cause: error });
  }
}

function whyNotStarted(error: unknown, program: string, { profile }: Flags): Error {
  const log = messageOf(error);
  const explain = (message: string): Error => new Error(message, { cause: error });
  if (profile && /ProcessSingleton|SingletonLock|existing browser session|already in use/i.test(log)) {
    return explain(`Another browser is using the profile ${profile}. Close it, or choose another folder.`);
  }
  if (/No usable sandbox|sandboxing failed|new namespace/i.test(log)) {
    return explain(`${program} cannot start its sandbox here. For sites that you trust, add --no-sandbox.`);
  }
  if (/X ?Server|\$DISPLAY/i.test(log)) {
    return explain('--headed needs a display, and there is none. Set DISPLAY, or leave the flag out.');
  }
  return explain(`${program} did not start as a Chromium, Chrome or Edge does: ${firstLine(error)}`);
}

async function start(flags: Flags): Promise<BrowserContext> {
  const { profile, headed, 'storage-state': stateFile } = flags;
  if (profile && stateFile) throw new Error('Give either --profile or --storage-state, but not both.');
  const storageState = stateFile === undefined ? undefined : readStorageState(stateFile);
  if (profile) makeProfile(profile);
  const executablePath = findBrowser(flags.browser);
  // By `require`, which spares Node a scan of the driver's few megabytes for the names that it exports.
  const { chromium } = require('playwright-core') as typeof import('playwright-core');
  const options: LaunchOptions = {
    executablePath,
    headless: !headed,
    args: headed ? [] : [`--disable-features=${DISABLED_FEATURES.join()}`],
    // Chromium refuses to start as root with its sandbox on.
    chromiumSandbox: !flags['no-sandbox'] && process.getuid?.() !== 0,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: 30_000,
  };
  const viewport = headed ? null : { width: 1280, height: 900 };
  const fail = (error: unknown): never => {
    throw whyNotStarted(error, executablePath, flags);
  };
  if (profile) return chromium.launchPersistentContext(profile, { ...options, viewport }).catch(fail);
  // This kind of context keeps its cookies in memory, so none is left behind if the command is killed.
  const browser = await chromium.launch(options).catch(fail);
  return browser.newContext({ viewport, storageState }).catch(async (error: unknown) => {
    await browser.close();
    throw new Error(`The storage state ${stateFile} cannot be used: ${firstLine(error)}`, { cause: error });
  });
}

/** Closes every browser in good order, which is when a profile's cookies are written. */
export async function closeBrowsers(): Promise<void> {
  await Promise.allSettled([...running].map(async (context) => (await context)?.browser()?.close()));
}

/** Starts a browser. It is driven through a pipe, so it also ends if this process is killed outright. */
export async function launch(flags: Flags): Promise<BrowserContext> {
  const starting = start(flags);
  const entry = starting.catch(() => {});
  running.add(entry);
  const context = await starting;
  context.browser()!.once('disconnected', () => running.delete(entry));
  return context;
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.once(signal, () => void closeBrowsers().then(() => process.exit(128 + constants.signals[signal])));
}
