import { showNotice, type Notice, type NoticePlace } from './notice.js';

/** The notice that says "Sending…". */
export class UnderWayNotice {
  #notice?: Notice;

  show(place: NoticePlace): void {
    this.#notice ??= showNotice(place, { heading: 'sending', buttons: {} });
  }

  remove(): void {
    this.#notice?.remove();
    this.#notice = undefined;
  }

  /** Keeps it while the tab waits for the next page. It must not be in the page that Back restores. */
  keepUntilGone(stayed: AbortSignal): void {
    stayed.addEventListener('abort', () => this.remove());
    addEventListener('pagehide', () => this.remove(), { once: true });
  }
}
