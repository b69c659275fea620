import type { PropertyDeclarations } from '@lit/reactive-element';
import type { Execute } from '../actions/spec.js';
import { selectAll } from '../core/registry/declarations.js';
import { mistake } from '../core/errors.js';
import { lazy } from '../core/lazy.js';
import { onceMade, type Made, type Watch } from '../core/registry/made.js';
import { selectorOf } from '../core/registry/select.js';
import type { Tool } from '../core/tool.js';
import { flag } from './flag.js';
import { paramsOf } from './params.js';
import { ToolElement } from './tool-element.js';

const loadSpecReader = lazy(() => import('./action-spec.js'));

const KINDS = ['read', 'click', 'open', 'src'] as const;

/**
 * A tool that reads content, presses a button, opens a page, calls an endpoint, or runs the page's own
 * function.
 *
 * @tagname webmcp-tool
 * @attr {string} click - Selector of what to press. Several matches give an `item` parameter.
 * @attr {string} text-confirm-title - Replaces the confirmation's heading.
 * @attr {string} text-allow - Replaces "Allow".
 * @attr {string} text-decline - Replaces "Decline".
 */
export class WebMCPTool extends ToolElement {
  static override properties: PropertyDeclarations = {
    read: {},
    click: { noAccessor: true },
    open: {},
    src: {},
    method: {},
    headers: {},
    enctype: {},
    inputSchema: { attribute: 'input-schema' },
    outputSchema: { attribute: 'output-schema' },
    autorun: flag,
    confirm: {},
    execute: { attribute: false },
  };

  static {
    // `click` is also a method of every element, and frameworks assign to any property that exists.
    Object.defineProperty(this.prototype, 'click', {
      get: () => HTMLElement.prototype.click,
      set(this: WebMCPTool, selector: string | undefined) {
        this.#click = selector;
        this.requestUpdate();
      },
    });
  }

  /** Selector of the content to return. */
  declare read?: string;
  /** The URL of a page to take the tab to. Each `{placeholder}` is a required parameter. */
  declare open?: string;
  /** The URL to request. Each `{placeholder}` is a required parameter. */
  declare src?: string;
  /** The request's method. By default GET. */
  declare method?: string;
  /** The request's headers: a JSON object, or one `Name: value` on each line. */
  declare headers?: string | Record<string, string>;
  /** Sends a form body, `application/x-www-form-urlencoded` or `multipart/form-data`, in place of JSON. */
  declare enctype?: string;
  /** JSON Schema of the arguments. The property also takes Zod or another Standard Schema. */
  declare inputSchema?: string | object;
  /** JSON Schema of the outcome's `data`. The property also takes Zod or another Standard Schema. */
  declare outputSchema?: string | object;
  /** Presses, or sends a request that changes data, without asking the person. */
  declare autorun?: boolean;
  /** Asks the person before any call. Its text, if it has any, is shown as the question. */
  declare confirm?: string | boolean;
  /** Runs the tool if it has no `read`, `click`, `open` or `src`. */
  declare execute?: Execute;

  #click?: string;

  get #kind(): (typeof KINDS)[number] | 'execute' {
    const values = [this.read, this.#click, this.open, this.src];
    const [kind = 'execute', other] = KINDS.filter((_, index) => typeof values[index] === 'string');
    if (other) {
      throw mistake(
        'two-actions',
        `Tool "${this.name}" has both ${kind} and ${other}. Keep one; result="…" says what to read afterwards.`,
      );
    }
    return kind;
  }

  /** @internal */
  protected override findTargets(): Element[] {
    const kind = this.#kind;
    if (kind !== 'read' && kind !== 'click') return [this];
    const selector = selectorOf(this, kind, this.read ?? this.#click);
    return selector ? selectAll(this, selector) : [];
  }

  /** @internal */
  protected override explainNoTargets(): string {
    return `finds nothing at "${this.read ?? this.#click}". Correct the selector.`;
  }

  /** @internal */
  protected override toolOf(elements: this[], watch: Watch): Made<Tool> {
    if (!loadSpecReader.loaded) return loadSpecReader();
    const { actionSpec, actionTool } = loadSpecReader.loaded;
    const members = elements.map((element) => ({ element, kind: element.#kind }));
    return onceMade(paramsOf(this), (params) =>
      actionTool(
        actionSpec(members, params, (pooled) => this.subjectOf(pooled)),
        watch,
      ),
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-tool': WebMCPTool;
  }
}
