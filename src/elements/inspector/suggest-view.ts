import { html, nothing, type TemplateResult } from 'lit';
import { isUsable, suggestFor, type Suggestion } from './suggestion.js';
import type { View, Workbench } from './view.js';
import { declaredName } from './why-not-view.js';
import { badge, codeBlock, empty, locateButton, Pager } from './widgets.js';

/** The page at one moment. */
interface Survey {
  forms: HTMLFormElement[];
  /** Finding a selector searches the whole page, so each suggestion is made only when its row is shown, and once. */
  suggestionFor(form: HTMLFormElement): Suggestion;
}

function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

function survey(bench: Workbench): Survey {
  const { tools } = bench.registry;
  const findAll = remembering((selector: string) => bench.findAll(selector));
  const covered = new Set([...tools.values()].flatMap(({ targets }) => targets ?? []));
  const forms = findAll('form:not([toolname])').filter((form) => form instanceof HTMLFormElement);
  // An element that has no tool now also holds its name, since elements of one name merge.
  const declared = findAll('webmcp-form-tool, webmcp-tool, form[toolname]').flatMap(
    (element) => declaredName(element) ?? [],
  );
  const takenNames = new Set([...tools.keys(), ...declared]);
  return {
    forms: forms.filter((form) => !covered.has(form) && isUsable(form)),
    suggestionFor: remembering((form) => suggestFor(form, takenNames, findAll)),
  };
}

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
    const { forms, suggestionFor } = (this.#survey ??= survey(this.#bench));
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
