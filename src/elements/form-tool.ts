import type { PropertyDeclarations } from '@lit/reactive-element';
import { formTool } from '../actions/form-tool.js';
import type { Tool } from '../core/tool.js';
import { selectAll } from '../core/registry/declarations.js';
import { onceMade, type Made, type Watch } from '../core/registry/made.js';
import { selectorOf } from '../core/registry/select.js';
import { parentElementOf } from '../dom/tree.js';
import type { FormSpec } from '../forms/describe-form.js';
import { flag } from './flag.js';
import { paramsOf } from './params.js';
import { ToolElement } from './tool-element.js';

const CONTAINER_FIELDS =
  'input,select,textarea,[contenteditable],[role=combobox],[role=switch],[role=slider]';

const namesIn = (list: string | undefined): string[] => list?.match(/[^\s,]+/g) ?? [];

/**
 * The element itself if it is a form, else the forms inside it.
 * With none, it is itself a container of fields that a script sends.
 */
function formsAt(element: Element): HTMLElement[] {
  const forms = element instanceof HTMLFormElement ? [element] : [...element.querySelectorAll('form')];
  return forms.length || !element.querySelector(CONTAINER_FIELDS) ? forms : [element as HTMLElement];
}

/**
 * Turns a form, or a listing of forms, into a tool.
 * The schema comes from the fields, and the agent gets the site's answer.
 *
 * @tagname webmcp-form-tool
 * @attr {string} text-filled - Replaces the notice that an agent filled the form.
 * @attr {string} text-proposed - Replaces the notice that an agent asks to change a form that sends each change at once.
 * @attr {string} text-expired - Replaces the notice that the agent is no longer waiting.
 * @attr {string} text-undo - Replaces "Undo".
 * @attr {string} text-sending - Replaces "Sending…".
 * @attr {string} text-decline - Replaces "Decline".
 * @attr {string} text-send - Replaces "Send", offered when the form has no submit button.
 * @attr {string} text-ok - Replaces the heading of an answer that the site accepted.
 * @attr {string} text-sent - Replaces the heading of an answer with no verdict.
 * @attr {string} text-unsure - Replaces the heading of a lost answer, or of one that speaks against success.
 * @attr {string} text-rejected - Replaces the heading of a refusal.
 * @attr {string} text-open - Replaces the text of the link to a result page.
 * @attr {string} text-dismiss - Replaces "Dismiss".
 */
export class WebMCPFormTool extends ToolElement {
  static override properties: PropertyDeclarations = {
    for: {},
    autosubmit: flag,
    include: {},
    exclude: {},
    stay: flag,
  };

  /**
   * Selector of the form, or of a container of fields and a button.
   * It may appear later. Without it: the form inside, else the one right after.
   */
  declare for?: string;
  /** Submits at once. Without it, the call waits for the person to submit or decline. */
  declare autosubmit?: boolean;
  /**
   * Names of fields to offer although they are secret, hidden, read-only or disabled, separated by spaces.
   */
  declare include?: string;
  /** Names of fields not to offer, separated by spaces. */
  declare exclude?: string;
  /** Sends the form in the background, reads the answer from there, and leaves the tab where it is. */
  declare stay?: boolean;

  /** @internal */
  protected override findTargets(): HTMLElement[] {
    const selector = selectorOf(this, 'for', this.for);
    if (!selector) return this.querySelector('form') ? formsAt(this) : this.#formAfter();
    const matches = selectAll(this, selector);
    // A label's `for` takes a bare id, and authors carry the habit over.
    return (
      matches.length || !/^[a-z][\w-]*$/i.test(selector) ? matches : selectAll(this, `#${selector}`)
    ).flatMap(formsAt);
  }

  /** @internal */
  protected override explainNoTargets(): string {
    return this.for
      ? `finds no form at for="${this.for}". Correct the selector.`
      : 'has no form. Put one inside the element, or name it with for="selector".';
  }

  /** @internal */
  protected override toolOf(elements: this[], watch: Watch): Made<Tool> {
    const spec = {
      ...this.subjectOf(elements),
      kind: 'form',
      // Where elements of one name disagree, the careful one wins.
      autosubmit: elements.every((element) => element.autosubmit),
      exclude: [...new Set(elements.flatMap((element) => namesIn(element.exclude)))],
      include: namesIn(this.include),
      stay: this.stay,
    };
    return onceMade(paramsOf(this), (params) => formTool({ ...spec, params } as FormSpec, watch));
  }

  /** An editor wraps this element in a paragraph, and the parser then moves the form out to just after it. */
  #formAfter(): HTMLFormElement[] {
    const parent = parentElementOf(this);
    let next = this.nextElementSibling ?? (parent?.matches('p,span') ? parent.nextElementSibling : null);
    while (next?.matches('br,p:empty,webmcp-notice,webmcp-param')) next = next.nextElementSibling;
    return next instanceof HTMLFormElement ? [next] : [];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-form-tool': WebMCPFormTool;
  }
}
