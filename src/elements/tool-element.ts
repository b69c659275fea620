import type { PropertyDeclarations } from '@lit/reactive-element';
import type { Declaration } from '../core/registry/declarations.js';
import type { Made, Watch } from '../core/registry/made.js';
import { positiveNumber, selectorOf } from '../core/registry/select.js';
import type { Tool } from '../core/tool.js';
import type { Subject } from '../engine/subject.js';
import { DeclaringElement } from './declaring-element.js';
import { flag } from './flag.js';

/**
 * What `<webmcp-form-tool>` and `<webmcp-tool>` share.
 *
 * @fires {ToolCallEvent} webmcp-call - Before the tool runs. `respondWith` answers in its place; `preventDefault()` alone cancels the call.
 * @fires {ToolResultEvent} webmcp-result - After a call, with its `outcome`.
 * @cssstate active - A call is running.
 * @cssstate waiting - A call waits for the person.
 */
export abstract class ToolElement extends DeclaringElement {
  static override properties: PropertyDeclarations = {
    name: {},
    description: {},
    label: {},
    disabled: flag,
    optional: flag,
    readOnly: { converter: flag.converter, attribute: 'read-only' },
    consequential: flag,
    result: {},
    error: {},
    timeout: {},
    maxLength: { attribute: 'max-length' },
    itemLabel: { attribute: 'item-label' },
  };

  /** The tool's name: 1 to 128 of A-Z, a-z, 0-9, `_`, `-` and `.`. */
  declare name?: string;
  /** Tells an agent what the tool does and when to use it. */
  declare description?: string;
  /** The tool's title, for people. */
  declare label?: string;
  /** Withdraws the tool. */
  declare disabled?: boolean;
  /** Its target is only on some pages, so its absence is no mistake. */
  declare optional?: boolean;
  /** Tells agents that the tool changes nothing. */
  declare readOnly?: boolean;
  /** Tells agents that the tool does something that is hard to undo. */
  declare consequential?: boolean;
  /** Selector of the part of the answer that shows success. */
  declare result?: string;
  /** Selector of the part of the answer that shows a refusal. */
  declare error?: string;
  /** Seconds that a call may take. By default 60, or 300 while it waits for a person. */
  declare timeout?: string | number;
  /** Characters at which the answer's text is cut. By default 4,000. */
  declare maxLength?: string | number;
  /** Selector, looked up near each of several forms or buttons, of the label of its `item`. */
  declare itemLabel?: string;

  /** @internal What the tool acts on. */
  protected abstract findTargets(): Element[];
  /** @internal Completes "Tool "name" ...", when there are no targets. */
  protected abstract explainNoTargets(): string;
  /** @internal */
  protected abstract toolOf(elements: this[], watch: Watch): Made<Tool>;

  /** @internal */
  protected override declaration(): Omit<Declaration, 'element'> {
    return {
      name: this.name?.trim() ?? '',
      findTargets: () => this.findTargets(),
      noTargets: this.optional ? undefined : this.explainNoTargets(),
      makeTool: (group, watch) =>
        this.toolOf(
          group.map(({ declaration }) => declaration.element as this),
          watch,
        ),
    };
  }

  /**
   * @internal What the spec of every kind says.
   * `elements` share this one's name. Throws an authoring mistake.
   */
  protected subjectOf(elements: ToolElement[]): Subject {
    const targetsOf = (element: ToolElement): Element[] =>
      element.isConnected && !element.disabled ? element.findTargets() : [];
    return {
      name: this.name?.trim() ?? '',
      description: this.description?.trim() ?? '',
      title: this.label?.trim() || undefined,
      element: this,
      findTargets: () => [...new Set(elements.flatMap(targetsOf))],
      itemLabel: selectorOf(this, 'item-label', this.itemLabel),
      readOnly: this.readOnly,
      consequential: this.consequential,
      timeout: positiveNumber('timeout', this.timeout),
      result: selectorOf(this, 'result', this.result),
      error: selectorOf(this, 'error', this.error),
      maxLength: positiveNumber('max-length', this.maxLength),
    };
  }
}
