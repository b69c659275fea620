import { existsSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { maskUrl } from '../../core/secrets/mask.js';
import { toUrl } from '../arguments.js';
import { networkCause } from '../browser/open-page.js';
import { readGiven } from '../files.js';

/** The limits that sitemaps.org sets for one file. */
const MAX_PAGES = 50_000;
const MAX_BYTES = 52_428_800;
const XML_FILE = /\.xml(\.gz)?$/i;

/** Without a scheme, "sitemap.xml" is a file and "shop.example/sitemap.xml" is a URL. */
export const isFile = (given: string): boolean =>
  XML_FILE.test(given) &&
  !/^https?:/i.test(given) &&
  (existsSync(given) || !/^[\w-]+([.:][\w-]+)+\//.test(given));

/** Runs in a blank page, for its XML parser. Extensions have a `loc` too, for images, but deeper down. */
function parse(text: string): { kind: string; addresses: string[] } {
  const xml = new DOMParser().parseFromString(text.trimStart(), 'application/xml');
  const addresses = [...xml.querySelectorAll(':root > * > loc')].map((loc) => loc.textContent.trim());
  return { kind: xml.querySelector('parsererror') ? '' : xml.documentElement.localName, addresses };
}

/** Turns what `check` was given into the addresses of pages. */
export class PageList {
  readonly urls = new Map<string, URL>();
  readonly #parser: Page;
  readonly #allows: (url: string) => boolean;
  readonly #seen = new Set<string>();

  constructor(parser: Page, allows: (url: string) => boolean) {
    this.#parser = parser;
    this.#allows = allows;
  }

  async add(given: string): Promise<void> {
    if (isFile(given)) return this.#addSitemap(given, readGiven(given, 'sitemap'), () => true);
    const url = toUrl(given);
    if (XML_FILE.test(url.pathname)) return this.#addSitemap(given, await this.#fetch(url), this.#allows);
    // Such as "/?sitemap=index", though "/sitemap" may as well be a page for people.
    const bytes = /sitemap/i.test(url.pathname + url.search) && (await this.#fetch(url));
    if (bytes && /<(urlset|sitemapindex)\b/.test(bytes.toString('latin1', 0, 2000))) {
      return this.#addSitemap(given, bytes, this.#allows);
    }
    this.urls.set(url.href, url);
  }

  async #fetch(url: URL): Promise<Buffer> {
    const shown = maskUrl(url.href);
    const response = await this.#parser.request.get(url.href).catch((error: unknown) => {
      throw new Error(`Cannot open ${shown}: ${networkCause(error)}.`, { cause: error });
    });
    if (!response.ok()) throw new Error(`${shown} answers HTTP ${response.status()}.`);
    return response.body();
  }

  async #addSitemap(name: string, bytes: Buffer, allows: (url: string) => boolean): Promise<void> {
    const fault = (problem: string): Error => new Error(`The sitemap ${maskUrl(name)} ${problem}.`);
    let xml = bytes;
    try {
      if (bytes[0] === 0x1f) xml = gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
    } catch {
      throw fault('is damaged, or is larger than 50 MB when unpacked');
    }
    const { kind, addresses } = await this.#parser.evaluate(parse, new TextDecoder().decode(xml));
    if (kind !== 'urlset' && kind !== 'sitemapindex') {
      throw fault('is not XML with a <urlset> or a <sitemapindex>');
    }
    if (!addresses.length && !this.#seen.size) throw fault('lists no page');
    for (const address of addresses) {
      const url = URL.parse(address, URL.canParse(name) ? name : undefined);
      if (!url || !/^https?:$/.test(url.protocol)) {
        throw fault(`lists "${address}", which is not an http or https URL`);
      }
      if (!allows(url.href)) {
        throw fault(`lists pages of another origin. To check them, add --allow-origin ${url.origin}`);
      }
      if (kind === 'urlset') this.urls.set(url.href, url);
      else if (!this.#seen.has(url.href)) {
        this.#seen.add(url.href);
        await this.#addSitemap(url.href, await this.#fetch(url), allows);
      }
      if (this.urls.size + this.#seen.size > MAX_PAGES) {
        throw fault(`lists more than the limit of ${MAX_PAGES} pages`);
      }
    }
  }
}
