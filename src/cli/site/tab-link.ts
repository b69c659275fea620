// Joins each document of one tab to the relay's catalogue, as the extension does for the person's own
// browser.
import type { CDPSession, Page as DriverPage } from 'playwright-core';
import { maskUrl } from '../../core/secrets/mask.js';
import { Peer } from '../../core/wire/peer.js';
import type { Whereabouts } from '../../core/wire/protocol.js';
import type { Catalog } from '../../relay/catalog.js';
import { Page } from '../../relay/page.js';
import type { Approvals } from './approvals.js';
import { CHANNEL } from './page-script.js';

const BINDING = '__webmcpCommand';
const CONNECT = `{ const send = ${BINDING}; delete window.${BINDING}; window[Symbol.for('${CHANNEL}')](send); }`;
const DELIVER = `(detail) => void dispatchEvent(new CustomEvent('${CHANNEL}:in', { detail }))`;
/** A page cannot tell a navigation that came to nothing from a slow one. This event ends its wait. */
const SAY_STAYED = `void navigation.dispatchEvent(new ErrorEvent('navigateerror'))`;

/** Left to itself, the browser keeps the remains of a hundred pages or more, at over a megabyte each. */
const PAGES_BETWEEN_COLLECTIONS = 10;

interface Surroundings {
  catalog: Catalog;
  approvals: Approvals;
  origins: string[];
}

interface ContextDetails {
  id: number;
  uniqueId: string;
  /** As the browser knows it, whatever the page says. */
  origin: string;
  auxData?: Record<string, unknown>;
}

export class TabLink {
  readonly driver: DriverPage;
  readonly tabId: number;
  /** The browser shows XML, SVG and PDF in viewers that cannot hold the site tools. */
  isViewingFile = false;
  readonly #surroundings: Surroundings;
  #session?: CDPSession;
  #frameId?: string;
  #pagesLoaded = 0;
  #document?: { contextId: number; peer: Peer; page: Page };
  #state = { isNavigating: false, isParsing: false, hasCrashed: false };
  /** The address that the browser's error page stands in for. */
  #unreachable?: string;

  constructor(driver: DriverPage, tabId: number, surroundings: Surroundings) {
    this.driver = driver;
    this.tabId = tabId;
    this.#surroundings = surroundings;
    driver.on('close', () => this.#leave('The tab or the browser was closed before the page answered.'));
    driver.on('crash', () => {
      this.#state.hasCrashed = true;
      this.#leave('The page crashed before it answered.');
    });
  }

  /** The present document, once it has been admitted. It may not have listed its tools yet. */
  get page(): Page | undefined {
    return this.#document?.page;
  }

  get whereabouts(): Whereabouts {
    const { isNavigating: isLoading, isParsing, hasCrashed } = this.#state;
    if (hasCrashed || this.driver.isClosed()) return { url: '', isClosed: true };
    const url = maskUrl(this.#unreachable ?? this.driver.url());
    return { url, isLoading, isParsing: isLoading || isParsing, hasFailed: Boolean(this.#unreachable) };
  }

  async attach(): Promise<void> {
    const session = (this.#session = await this.driver.context().newCDPSession(this.driver));
    this.#frameId = (await session.send('Target.getTargetInfo')).targetInfo.targetId;
    this.#watchNavigations(session);
    session.on('Runtime.executionContextCreated', ({ context }) => this.#admit(session, context));
    session.on('Runtime.executionContextsCleared', () =>
      this.#leave('The tab left the page before it answered.'),
    );
    session.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      if (name === BINDING && executionContextId === this.#document?.contextId) {
        this.#document.peer.receive(payload);
      }
    });
    await Promise.all([
      session.send('Page.enable'),
      session.send('Runtime.addBinding', { name: BINDING }),
      session.send('Runtime.enable'),
    ]);
  }

  /** For a navigation that ended in a download, an empty answer or the guard's refusal. */
  noteStay(): void {
    if (!this.#state.isNavigating) return;
    this.#state.isNavigating = false;
    this.#session?.send('Runtime.evaluate', { expression: SAY_STAYED }).catch(() => {});
  }

  #watchNavigations(session: CDPSession): void {
    const state = this.#state;
    session.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
      if (frameId === this.#frameId && !/samedocument/i.test(navigationType)) state.isNavigating = true;
    });
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== this.#frameId) return;
      Object.assign(state, { isNavigating: false, isParsing: !frame.unreachableUrl });
      this.#unreachable = frame.unreachableUrl;
      this.isViewingFile = /[/+](?<!xhtml\+)xml$|pdf$/.test(frame.mimeType);
    });
    session.on('Page.domContentEventFired', () => (state.isParsing = false));
    session.on('Page.loadEventFired', () => {
      if (++this.#pagesLoaded % PAGES_BETWEEN_COLLECTIONS === 0) {
        session.send('HeapProfiler.collectGarbage').catch(() => {});
      }
    });
    session.on('Page.frameStoppedLoading', ({ frameId }) => frameId === this.#frameId && this.noteStay());
  }

  #admit(session: CDPSession, { id, uniqueId: uniqueContextId, origin, auxData }: ContextDetails): void {
    if (!auxData?.isDefault || auxData.frameId !== this.#frameId) return;
    const { catalog, approvals, origins } = this.#surroundings;
    this.#leave('The tab left the page before it answered.');
    if (!origins.includes(origin)) return;
    // The unique id names this one document, so a message that comes too late fails and does not reach the
    // next.
    const write = (value: string): void => {
      const message = { functionDeclaration: DELIVER, uniqueContextId, arguments: [{ value }] };
      session.send('Runtime.callFunctionOn', message).catch(() => {});
    };
    const peer = new Peer(write);
    approvals.serve(peer, this.driver);
    const host = { tabId: this.tabId, locate: async () => this.whereabouts };
    this.#document = { contextId: id, peer, page: new Page(peer, origin, catalog, host) };
    session.send('Runtime.evaluate', { expression: CONNECT, uniqueContextId }).catch(() => {});
  }

  #leave(reason: string): void {
    this.#document?.peer.close(reason);
    this.#document?.page.leave();
    this.#document = undefined;
  }
}
