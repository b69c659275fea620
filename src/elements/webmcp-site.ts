import type { PropertyDeclarations } from '@lit/reactive-element';
import { formTool } from '../actions/form-tool.js';
import { lazy } from '../core/lazy.js';
import { declare, retract, type Declaration } from '../core/registry/declarations.js';
import { pageRoots } from '../dom/page-watcher.js';
import { DeclaringElement } from './declaring-element.js';
import { flag } from './flag.js';

const loadSite = lazy(() => import('./site-tools.js'));

/** The parts of the first script that the lazy code must share with it, because they hold state. */
const shared = { declare, retract, formTool, pageRoots };
export type Shared = typeof shared;

/**
 * Makes a whole site usable: `read_page`, `open_page`, `press_button`, and a tool for each form of the page.
 *
 * @tagname webmcp-site
 * @attr {string} text-press - Replaces "The agent wants to press this on the page."
 * @attr {string} text-visit - Replaces "The agent wants to open this address, which may change something."
 * @fires {ToolCallEvent} webmcp-call - Before one of its tools runs. `respondWith` answers in its place; `preventDefault()` alone cancels the call.
 * @fires {ToolResultEvent} webmcp-result - After a call, with its `outcome`.
 */
export class WebMCPSite extends DeclaringElement {
  static override properties: PropertyDeclarations = {
    autosubmit: {},
    exclude: {},
    tools: {},
    maxLength: { attribute: 'max-length' },
    disabled: flag,
  };

  /**
   * Lets forms, buttons and links run without the person:
   * all, or those that its selector matches. Never a form with a password or a card.
   */
  declare autosubmit?: string | boolean;
  /** Selector of what to leave alone: it is not read, pressed, followed or filled in. */
  declare exclude?: string;
  /** Offers only these, of `read_page`, `open_page`, `press_button` and `forms`, separated by spaces. */
  declare tools?: string;
  /** Characters at which an answer's text is cut. By default 4,000. */
  declare maxLength?: string | number;
  /** Withdraws its tools. */
  declare disabled?: boolean;

  /** @internal */
  protected override withdraw(): void {
    super.withdraw();
    loadSite.loaded?.release();
  }

  /** @internal */
  protected override declaration(): Omit<Declaration, 'element'> {
    // It has no tool of its own.
    // As a declaration it hears when the page's forms change, and listings wait for its download.
    return {
      name: '<webmcp-site>',
      findTargets: () => loadSite.loaded?.targetsOf(this, shared) ?? [this],
      makeTool: (group, watch) =>
        loadSite.loaded ? loadSite.loaded.offer(group, watch, shared) : loadSite(),
    };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-site': WebMCPSite;
  }
}
