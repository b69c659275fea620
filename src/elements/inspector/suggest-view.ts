import { html, nothing, type TemplateResult } from 'lit';
import { formsWithoutTool, type Suggestion, type Survey } from '../../audit/suggestion.js';
import type { View, Workbench } from './view.js';
import { badge, codeBlock, empty, locateButton, Pager } from './widgets.js';

/** The forms that have no tool yet, each with markup to paste. */
export class SuggestView implements View {
  readonly label = 'Suggest';
  readonly #bench: Workbench;
  readonly #pager = new Pager();
  #survey?: Survey;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  /** To be called when the page or its tools have changed. */
  forget(): void {
    this.#survey = undefined;
  }

  render(): TemplateResult {
    const { forms, suggestionFor } = (this.#survey ??= formsWithoutTool(this.#bench.page));
    if (!forms.length) return empty('Nothing to suggest', 'There is no form on this page without a tool.');
    return html`
      <p class="block hint">These forms have no tool. Paste the markup anywhere in the page, then say in the description what the form is for.</p>
      ${this.#pager.render(
        forms,
        (form) => form,
        (form) => this.#renderRow(suggestionFor(form)),
      )}
    `;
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
