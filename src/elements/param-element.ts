import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { flag } from './flag.js';
import { MarkupElement } from './markup-element.js';
import { noteParam } from './params.js';

/**
 * Declares a parameter of a `<webmcp-tool>`, or overrides the form field of this `name` in a
 * `<webmcp-form-tool>`.
 *
 * @tagname webmcp-param
 */
export class WebMCPParam extends MarkupElement {
  static override properties: PropertyDeclarations = {
    name: {},
    for: {},
    type: {},
    description: {},
    required: flag,
    options: {},
    min: {},
    max: {},
    pattern: {},
    default: {},
  };

  /** The parameter's name. */
  declare name?: string;
  /** The id of its tool element, if it is not inside that element. */
  declare for?: string;
  /** `string` (the default), `number`, `integer`, `boolean`, `array` or `object`. */
  declare type?: string;
  /** Tells an agent what to pass. */
  declare description?: string;
  /** Every call must give it. */
  declare required?: boolean;
  /** The allowed values, separated by `|`, commas, semicolons or spaces. */
  declare options?: string | string[];
  /** The lowest number, or the least length of a string or an array. */
  declare min?: string | number;
  /** The highest number, or the greatest length of a string or an array. */
  declare max?: string | number;
  /** A regular expression that the whole value must match. */
  declare pattern?: string;
  /** The value used when a call gives none. */
  declare default?: string | number | boolean;

  override connectedCallback(): void {
    super.connectedCallback();
    noteParam(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    noteParam(this);
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    noteParam(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-param': WebMCPParam;
  }
}
