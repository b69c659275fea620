import { ReactiveElement, type PropertyDeclarations } from '@lit/reactive-element';
import { lazy } from '../../core/lazy.js';
import { onPageChange, pageRoots } from '../../dom/page-watcher.js';
import { getRegistry } from '../../core/registry/registry.js';
import { flag } from '../flag.js';

const loadPanel = lazy(() => import('./inspector.js'));
const toggle = { ...flag, type: Boolean, reflect: true };

/**
 * A panel that lists the page's tools, runs them, shows every call, and explains what is missing.
 *
 * @tag webmcp-inspector
 * @attr {boolean} open - Shows the panel. Without it there is only the button that opens it.
 * @attr {'right' | 'left' | 'bottom'} position - The edge that the panel docks to. On a narrow screen it is always the bottom.
 * @attr {boolean} inline - Shows the panel where the tag is, in the flow of the page.
 * @csspart launcher - The button that opens the panel.
 * @csspart bar - What stands in for the panel while that would be in the way.
 * @csspart panel - The whole panel.
 * @csspart header - The panel's title bar.
 * @csspart tab - Each tab.
 * @csspart view - The content of the current tab.
 * @csspart tool - Each tool in the list.
 * @csspart call - Each call in the log.
 * @csspart result - A call's answer.
 * @csspart marker - The outline around an element of the page.
 * @cssprop [--webmcp-inspector-size=440px] - The panel's width at a side, or its height at the bottom or inline.
 * @cssprop [--webmcp-inspector-color-scheme=light dark] - `light` or `dark` overrides the system's theme.
 * @cssprop --webmcp-inspector-accent - The colour of buttons, the current tab and the marker.
 * @cssprop --webmcp-inspector-background - The panel's background.
 * @cssprop --webmcp-inspector-color - The colour of text.
 * @cssprop --webmcp-inspector-font - The font family of text.
 * @cssprop --webmcp-inspector-code-font - The font family of names and code.
 */
export class WebMCPInspector extends ReactiveElement {
  static override properties: PropertyDeclarations = {
    open: toggle,
    inline: toggle,
    position: { reflect: true },
  };

  declare open?: boolean;
  declare position?: string;
  declare inline?: boolean;

  #panel?: object;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#load(500);
  }

  #load(retryMs: number): void {
    if (!this.isConnected) return;
    loadPanel().then(
      ({ Inspector }) => (this.#panel ??= new Inspector(this, { pageRoots, onPageChange })),
      () => {
        getRegistry().diagnostics.report(
          'load-failed',
          'The inspector failed to load. Keep all of dist/ together.',
          this,
        );
        setTimeout(() => this.#load(retryMs * 2), retryMs);
      },
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-inspector': WebMCPInspector;
  }
}
