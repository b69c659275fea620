import type { EarlyWork } from './early-work.js';

/** What the loader leaves on the document for the library that it loads. */
export interface LoaderLink {
  /** The loader's tag, whose address and `data-webmcp-*` attributes stand for the library's. */
  script: HTMLScriptElement;
  /** Set if a call has taken the tab to this page. */
  earlyWork?: EarlyWork;
  /** Resolves once the library runs. A failed download rejects, and the next use tries again. */
  load(): Promise<unknown>;
  /** Withdraws the loader's stand-ins, and gives the MCP messages that it has kept. */
  handOver(): MessageEvent[];
}

export const LOADER_KEY = Symbol.for('webmcp-elements.loader');

/** The link, on a page that has the loader. */
export const loaderLink = (): LoaderLink | undefined =>
  (document as { [LOADER_KEY]?: LoaderLink })[LOADER_KEY];

/**
 * The running script's tag, or else the loader's.
 * From the prototype, since an `<img name="currentScript">` hides the document's member.
 */
export const ownScript = (): HTMLScriptElement | undefined =>
  (Reflect.get(Document.prototype, 'currentScript', document) as HTMLScriptElement | null) ??
  loaderLink()?.script;
