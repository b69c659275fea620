import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import { messageOf } from '../../core/errors.js';
import { maskUrl } from '../../core/secrets/mask.js';
import type { PageReport } from '../../injected/report.js';
import { log } from '../../relay/log.js';
import { allowedOrigins, toUrl, type Command } from '../arguments.js';
import { closeBrowsers, firstLine, launch } from '../browser/launch.js';
import { awaitIdle, openPage } from '../browser/open-page.js';
import { guardOrigins } from '../browser/origin-guard.js';
import { startOf } from '../injected-files.js';
import { printJson } from '../terminal.js';
import { printPage, printTotals, type Checked } from './print-report.js';
import { isFile, PageList } from './sitemap.js';
import { Snapshot } from './snapshot.js';

const TABS_AT_ONCE = 4;
const REPORT_SECONDS = 30;

async function reportOf(page: Page, url: URL): Promise<PageReport> {
  const fail = (cause: string): never => {
    throw new Error(`Cannot check ${maskUrl(url.href)}: ${cause}.`);
  };
  const read = async (): Promise<PageReport> => {
    await awaitIdle(page);
    const type = String(await page.evaluate('document.contentType'));
    if (!type.includes('html')) throw new Error(`it is ${type}, and not an HTML page`);
    return JSON.parse(await page.evaluate(`${startOf('command/report.js')}()`));
  };
  const late = delay(REPORT_SECONDS * 1000, undefined, { ref: false });
  const report = await Promise.race([read(), late]).catch((error: unknown) => fail(firstLine(error)));
  return report ?? fail(`it did not respond for ${REPORT_SECONDS} seconds`);
}

/** Checks a few pages at a time, and gives them in their order. */
async function* checkAll(
  context: BrowserContext,
  urls: URL[],
  allows: (url: string) => boolean,
): AsyncGenerator<[URL, PageReport | Error]> {
  const checkOne = async (url: URL): Promise<PageReport> => {
    const page = await context.newPage();
    try {
      await openPage(page, url, { allows, takesSignIn: true });
      return await reportOf(page, url);
    } finally {
      await page.close();
    }
  };
  const begin = (url?: URL): Promise<PageReport | Error>[] =>
    url ? [checkOne(url).catch((error: Error) => error)] : [];
  const underWay = urls.slice(0, TABS_AT_ONCE).flatMap(begin);
  for (const [index, url] of urls.entries()) {
    const report = await underWay.shift()!;
    underWay.push(...begin(urls[index + TABS_AT_ONCE]));
    yield [url, report];
  }
}

/** Gives the exit code: 2 if a page could not be checked, else 1 for a mistake or a change. */
export async function check({ operands, flags }: Command): Promise<number> {
  const { json, update = false, snapshot: file } = flags;
  if (update && !file) throw new Error('--update needs --snapshot FILE.');
  const snapshot = file ? new Snapshot(file, update) : undefined;
  const named = operands.filter((given) => !isFile(given)).map((given) => toUrl(given).origin);
  const origins = new Set([...named, ...allowedOrigins(flags)]);
  const allows = (url: string): boolean => origins.has(URL.parse(url)?.origin ?? '');
  const totals = { pages: 0, faults: 0, changes: 0, unchecked: 0 };
  const pages: Checked[] = [];

  try {
    const context = await launch(flags);
    const list = new PageList(context.pages()[0] ?? (await context.newPage()), allows);
    for (const given of operands) await list.add(given);
    const urls = [...list.urls.values()];
    if (!urls.length) throw new Error('The sitemaps list no page.');
    for (const { origin } of urls) origins.add(origin);
    if (snapshot) snapshot.home = urls[0]!.origin;
    await guardOrigins(context, { allows, onBlocked() {} });

    for await (const [address, report] of checkAll(context, urls, allows)) {
      const url = maskUrl(address.href);
      totals.pages++;
      if (urls.length > 1) log(`[${totals.pages}/${urls.length}] ${url}`);
      const page: Checked =
        report instanceof Error
          ? { url, error: messageOf(report) }
          : { url, ...report, changes: snapshot?.compare(address, report.tools) ?? [] };
      if ('error' in page) {
        totals.unchecked++;
        log(page.error);
      } else {
        totals.faults += page.faults;
        totals.changes += page.changes.length;
      }
      if (json) pages.push(page);
      else printPage(page);
    }
  } finally {
    await closeBrowsers();
  }

  if (update && totals.pages > totals.unchecked) snapshot!.write();
  if (json) printJson({ ...totals, pages });
  else printTotals(totals, file ? { file, isUpdated: update } : undefined);
  return totals.unchecked ? 2 : Number(totals.faults > 0 || (totals.changes > 0 && !update));
}
