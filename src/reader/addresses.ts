import { maskUrl } from '../core/secrets/mask.js';

/** From this many links on, a text may count as an index, whose addresses outweigh its words. */
const INDEX_LINKS = 30;
/** An index is written more briefly if its Markdown is more than this many times as long as its words. */
const INDEX_RATIO = 2.5;

/**
 * `path` starts at the site's root.
 * `relative` starts at the page's folder, and `page` also drops the fragment.
 */
type Style = 'path' | 'relative' | 'page';

/** The shortest way to `path` from the folder of `from`. */
function relativePath(path: string, from: string): string {
  const [steps, folders] = [path.split('/'), from.split('/').slice(0, -1)];
  const differing = folders.findIndex(
    (folder, index) => index === steps.length - 1 || folder !== steps[index],
  );
  const shared = differing < 0 ? folders.length : differing;
  const relative = '../'.repeat(folders.length - shared) + steps.slice(shared).join('/');
  // A colon in the first step would read as a scheme.
  return shared > 1 && /^[^:/]+(\/|$)/.test(relative) && relative.length < path.length ? relative : path;
}

/** Writes the addresses of one reading's links. */
export class Addresses {
  readonly #base: string;
  /** The page that is being read. */
  readonly #page: URL | null;
  readonly #isLive: boolean;
  readonly #written: URL[] = [];
  #style: Style = 'path';

  /** A fetched document needs the URL that it came from. */
  constructor(owner: Document, fetchedFrom?: string) {
    const declared =
      fetchedFrom && URL.parse(owner.querySelector('base[href]')?.getAttribute('href') ?? '', fetchedFrom);
    this.#base = declared ? declared.href : (fetchedFrom ?? owner.baseURI);
    this.#isLive = !!owner.defaultView;
    this.#page = URL.parse(owner.defaultView?.location.href ?? this.#base);
    if (this.#page) this.#page.hash = '';
  }

  /** How to write a link. Nothing if an agent cannot follow it. */
  of(href: string | null): string | undefined {
    const url = href === null || /^\s*#?\s*$/.test(href) ? null : URL.parse(href, this.#base);
    if (!url || /^(javascript|vbscript|data|blob|about):$/.test(url.protocol)) return undefined;
    url.password = '';
    this.#written.push(url);
    return maskUrl(this.#inStyle(url, this.#style)).replace(
      /[ ()]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16)}`,
    );
  }

  /**
   * If the text turned out to be an index, switches to a shorter style, and gives the line that explains it.
   */
  shortenFor({ markdown, plain }: { markdown: string; plain: string }): string | undefined {
    const excess = markdown.length - plain.length * INDEX_RATIO;
    if (this.#written.length < INDEX_LINKS || excess <= 0 || !this.#page) return undefined;
    const savingOf = (style: Style): number =>
      this.#written.reduce(
        (sum, url) => sum + this.#inStyle(url, 'path').length - this.#inStyle(url, style).length,
        0,
      );
    const style = savingOf('relative') > excess ? 'relative' : 'page';
    if (savingOf(style) < markdown.length / 10) return undefined;
    this.#style = style;
    return `[Links are relative to ${this.#page.pathname.replace(/[^/]*$/, '')}]`;
  }

  #inStyle({ href, origin, pathname, search, hash }: URL, style: Style): string {
    if (hash && this.#isLive && href === this.#page!.href + hash) return hash;
    // A path that begins with two slashes would read as another host.
    const isOwn = origin === location.origin && /^https?:\/\/[^/@]*\/(?!\/)/.test(href);
    if (!isOwn) return href;
    const path =
      style !== 'path' && this.#page?.origin === origin
        ? relativePath(pathname, this.#page.pathname)
        : pathname;
    // A fragment with a slash is the route of a single-page app.
    return path + search + (style === 'page' && !hash.includes('/') ? '' : hash);
  }
}
