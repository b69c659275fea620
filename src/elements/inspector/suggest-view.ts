import { html, nothing, type TemplateResult } from 'lit';
import { isUsable, suggestFor, type Suggestion } from './suggestion.js';
import type { View, Workbench } from './view.js';
import { declaredName } from './why-not-view.js';
import { badge, codeBlock, empty, locateButton, Pager } from './widgets.js';

/** The forms that have no tool yet, each with markup to paste. */
export class SuggestView implements View {
  readonly label = 'Suggest';
  readonly #bench: Workbench;
  readonly #pager = new Pager();
  /** Finding a selector searches the whole page, so suggestions are made only for the rows shown, and kept until `forget`. */
  #found?: { forms: HTMLFormElement[]; takenNames: Set<string>; suggestions: Suggestion[] };

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  /** To be called when the page or its tools have changed. */
  forget(): void {
    this.#found = undefined;
  }

  render(): TemplateResult {
    const { forms, takenNames, suggestions } = (this.#found ??= { forms: this.#forms(), takenNames: this.#takenNames(), suggestions: [] });
    if (!forms.length) return empty('Nothing to suggest', 'There is no form on this page without a tool.');
    const renderRow = (form: HTMLFormElement, index: number): TemplateResult =>
      this.#renderRow((suggestions[index] ??= suggestFor(form, takenNames, (selector) => this.#bench.findAll(selector))));
    return html`
      <p class="block hint">These forms have no tool. Paste the markup anywhere in the page, then say in the description what the form is for.</p>
      ${this.#pager.render(forms, (form) => form, renderRow)}
    `;
  }

  #forms(): HTMLFormElement[] {
    const covered = new Set([...this.#bench.registry.tools.values()].flatMap(({ targets }) => targets ?? []));
    return this.#bench.findAll('form:not([toolname])').filter((form) => form instanceof HTMLFormElement).filter((form) => !covered.has(form) && isUsable(form));
  }

  /** Also those of elements that have no tool now, since elements of one name merge. */
  #takenNames(): Set<string> {
    const declared = this.#bench.findAll('webmcp-form-tool, webmcp-tool, form[toolname]').flatMap((element) => declaredName(element) ?? []);
    return new Set([...this.#bench.registry.tools.keys(), ...declared]);
  }

  #renderRow({ form, name, markup, autosubmit, isLocal }: Suggestion): TemplateResult {
    return html`
      <li class="block">
        <div class="line">
          <h3 class="name">${name}</h3>
          ${autosubmit ? badge('sends at once', 'good') : badge('the person submits', 'plain')}
          <span class="aside">${locateButton(this.#bench, form, name)}</span>
        </div>
        ${codeBlock(this.#bench, `markup for ${name}`, markup)}
        ${isLocal ? html`<p class="hint">No selector tells this form from one in another component. Paste this inside its component.</p>` : nothing}
      </li>
    `;
  }
}
