import { html, nothing, type TemplateResult } from 'lit';
import { drafter, markupOf, partsWithoutTool, type Draft } from '../../audit/suggestions.js';
import type { Finding as Discovery } from '../../discover/finding.js';
import { KIND_LABELS, LOCAL_HINT, type DraftEditor } from './draft-editor.js';
import { icons } from './icons.js';
import type { View, Workbench } from './view.js';
import { badge, button, codeBlock, empty, iconButton, Pager } from './widgets.js';

/** Making tools: by pointing at the page, or from the list of its parts that have none. */
export class SuggestView implements View {
  readonly label = 'Suggest';
  readonly #bench: Workbench;
  readonly #editor: DraftEditor;
  readonly #pager = new Pager();
  /** The page at one moment. */
  #survey?: { parts: Discovery[]; draftOf(part: Discovery): Draft };

  constructor(bench: Workbench, editor: DraftEditor) {
    this.#bench = bench;
    this.#editor = editor;
  }

  forget(): void {
    this.#survey = undefined;
  }

  render(): TemplateResult {
    return this.#editor.render() ?? this.#renderList();
  }

  #renderList(): TemplateResult {
    const { parts, draftOf } = (this.#survey ??= {
      parts: partsWithoutTool(this.#bench.page),
      draftOf: drafter(),
    });
    return html`
      <div class="block">
        <button id="point" class="button primary" @click=${() => this.#editor.point()}>
          ${icons.point}Point to make a tool
        </button>
        <p class="hint">
          Pick any form, table, button, link or region of the page. You can try the tool before you copy its
          markup.
        </p>
      </div>
      ${
        parts.length
          ? this.#pager.render(
              parts,
              ({ targets }) => targets[0],
              (part) => this.#renderRow(part, draftOf(part)),
            )
          : empty(
              'Nothing to suggest',
              'No form, table or button of the main content lacks a tool. You can still point at anything.',
            )
      }
    `;
  }

  #renderRow({ targets }: Discovery, draft: Draft): TemplateResult {
    const { kind, name, isUnasked, isLocal } = draft;
    const locate = (): void => this.#bench.mark(targets, name);
    return html`
      <li class="block">
        <div class="line">
          <h3 class="name">${name}</h3>
          ${badge(isUnasked ? 'sends at once' : KIND_LABELS[kind], isUnasked ? 'good' : 'plain')}
          ${targets.length > 1 ? badge(`${targets.length} items`) : nothing}
          <span class="aside">${iconButton(icons.locate, `Show ${name} on the page`, locate)}</span>
        </div>
        ${codeBlock(this.#bench, `markup for ${name}`, markupOf(draft))} ${isLocal ? LOCAL_HINT : nothing}
        ${button('Edit and try', () => this.#editor.begin(targets[0]!), `Edit and try ${name}`)}
      </li>
    `;
  }
}
