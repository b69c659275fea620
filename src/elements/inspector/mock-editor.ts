import { html, nothing, type TemplateResult } from 'lit';
import { isMarkup } from '../../core/registry/markup.js';
import type { Tool } from '../../core/tool.js';
import { FAILED_OUTCOME, FAILED_RESULT, readMock } from './mock-rules.js';
import type { Workbench } from './view.js';
import { button, disclosure, prettyJson, problemLine, typedIn } from './widgets.js';

/** Sets what a tool answers, to every caller, in place of running. */
export class MockEditor {
  readonly #bench: Workbench;
  readonly #name: string;
  #text = '';
  #problem = '';
  #startsOpen: boolean;

  constructor(bench: Workbench, name: string) {
    this.#bench = bench;
    this.#name = name;
    this.#startsOpen = bench.registry.mocks.has(name);
  }

  propose(answer: unknown): void {
    this.#text = prettyJson(answer);
    this.#problem = '';
    this.#startsOpen = true;
    this.#bench.update('#mock');
  }

  render(tool: Tool): TemplateResult {
    const { mocks } = this.#bench.registry;
    const isMocked = mocks.has(this.#name);
    return disclosure(
      'Mock the answer',
      html`
        <label class="hint" for="mock">
          Text or JSON that every caller gets, until the page is left. The tool does not run.
        </label>
        <textarea id="mock" class="mono" spellcheck="false"
          placeholder=${isMarkup(tool) ? FAILED_OUTCOME : FAILED_RESULT} .value=${this.#text}
          @input=${(event: Event) => (this.#text = typedIn(event))}></textarea>
        ${problemLine(this.#problem)}
        <div class="actions">
          <button class="button" @click=${() => this.#apply(tool)}>
            ${isMocked ? 'Update mock' : 'Set mock'}
          </button>
          ${isMocked ? button('Remove mock', () => mocks.delete(this.#name)) : nothing}
        </div>
      `,
      this.#startsOpen,
    );
  }

  async #apply(tool: Tool): Promise<void> {
    const read = await readMock(tool, this.#text);
    this.#problem = 'problem' in read ? read.problem : '';
    if ('answer' in read) {
      this.#bench.registry.mocks.set(this.#name, read.answer);
      this.#bench.announce(`${this.#name} is mocked`);
    }
    this.#bench.update();
  }
}
