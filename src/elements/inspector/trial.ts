import { html, nothing, type TemplateResult } from 'lit';
import { messageOf } from '../../core/errors.js';
import { isObject } from '../../core/json.js';
import { isMarkup } from '../../core/registry/markup.js';
import type { Outcome } from '../../core/outcome.js';
import type { Arguments, JsonSchema, Tool } from '../../core/tool.js';
import { FieldControls } from './field-controls.js';
import { makeFields, readFields, type Field } from './fields.js';
import { icons } from './icons.js';
import { renderResult, stateOf, type Finished } from './result.js';
import type { Workbench } from './view.js';
import { button, hint, onFirstClick, prettyJson, problemLine, spinner, typedIn } from './widgets.js';

interface Running {
  name: string;
  controller: AbortController;
  progress: string;
}

/** "Try it" for one tool: its arguments, as a form or as JSON, the call, and the answer. */
export class Trial {
  readonly #bench: Workbench;
  #schema: JsonSchema;
  #fields: Field[];
  /** Set while the arguments are edited as JSON. */
  #json?: string;
  #problem = '';
  #running?: Running;
  #finished?: Finished & Pick<Outcome, 'next'>;

  constructor(bench: Workbench, { descriptor }: Tool) {
    this.#bench = bench;
    this.#schema = descriptor.inputSchema;
    this.#fields = makeFields(this.#schema, {});
  }

  /** Types these arguments in, and moves the focus to the first field that they leave blank. */
  fill(input: Arguments, notice = ''): void {
    this.#fields = makeFields(this.#schema, input);
    this.#json = this.#finished = undefined;
    this.#problem = notice;
    const blank =
      this.#fields.find((field) => !(field.key in input) && field.required) ??
      this.#fields.find((field) => !(field.key in input));
    this.#bench.update(blank && notice ? `#${blank.id}` : '#run');
  }

  render(tool: Tool): TemplateResult {
    this.#follow(tool.descriptor.inputSchema);
    const isJson = this.#json !== undefined;
    const submit = (event: Event): void => {
      event.preventDefault();
      void this.#run(tool);
    };
    const submitOnShortcut = (event: KeyboardEvent): void => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event);
    };
    return html`
      <div class="columns">
        <form class="stack" novalidate @submit=${submit} @keydown=${submitOnShortcut}>
          ${isJson ? this.#renderJson() : this.#renderFields(tool)}
          ${problemLine(this.#problem)}
          <div class="actions">
            <button id="run" class="button primary" aria-disabled=${Boolean(this.#running)} @click=${onFirstClick()}>
              ${icons.run}Run
            </button>
            ${
              this.#running
                ? button(
                    'Cancel',
                    onFirstClick(() => this.#cancel()),
                  )
                : nothing
            }
            <div class="switch" role="group" aria-label="Edit the arguments as">
              <button type="button" aria-pressed=${!isJson} @click=${() => this.#editAs('form')}>Form</button>
              <button type="button" aria-pressed=${isJson} @click=${() => this.#editAs('json')}>JSON</button>
            </div>
          </div>
        </form>
        ${this.renderAnswer()}
      </div>
    `;
  }

  get wasRun(): boolean {
    return Boolean(this.#running ?? this.#finished);
  }

  /** The call under way or the last answer, which also make sense once the tool has gone. */
  renderAnswer(): unknown {
    if (this.#running) return this.#renderRunning(this.#running);
    if (!this.#finished) return nothing;
    const { next } = this.#finished;
    // If the tab does move, the log has the outcome there.
    // After a download it stays, and only `next` can tell.
    const goOn = html`<button class="button"
      @click=${() => this.#bench.openTool(next!, { input: {} })}>Go to ${next}</button>`;
    return html`<div class="stack">${renderResult(this.#finished, this.#bench)}${next ? goOn : nothing}</div>`;
  }

  #renderFields({ secretKeys }: Tool): unknown {
    if (!this.#fields.length) return hint('This tool declares no arguments.');
    return new FieldControls(this.#bench, secretKeys).render(this.#fields);
  }

  #renderJson(): TemplateResult {
    return html`<textarea id="json" class="mono tall" aria-label="Arguments as JSON" spellcheck="false"
      .value=${this.#json!}
      @input=${(event: Event) => (this.#json = typedIn(event))}></textarea>`;
  }

  #renderRunning({ name, progress }: Running): TemplateResult {
    const record = [...this.#bench.registry.running.keys()].find(
      (call) => call.caller === 'inspector' && call.toolName === name,
    );
    const text =
      record?.state === 'waiting' ? 'Waiting for the person. Submit or decline on the page.' : progress;
    return html`<p class="pending">${spinner}${text}</p>`;
  }

  /** A tool's schema changes with its form. What was typed stays. */
  #follow(schema: JsonSchema): void {
    if (schema === this.#schema) return;
    if (JSON.stringify(schema) !== JSON.stringify(this.#schema)) {
      this.#fields = makeFields(schema, readFields(this.#fields).input);
    }
    this.#schema = schema;
  }

  /** The arguments, or nothing after showing why they cannot be read. */
  #read(): Arguments | undefined {
    this.#problem = '';
    if (this.#json === undefined) {
      const { input, faulty } = readFields(this.#fields);
      if (!faulty[0]) return input;
      this.#bench.update(`#${faulty[0].id}`);
      return undefined;
    }
    try {
      const input: unknown = JSON.parse(this.#json.trim() || '{}');
      if (isObject(input)) return input;
      this.#problem = 'The arguments must be a JSON object, such as {"query": "text"}.';
    } catch (error) {
      this.#problem = `This is not valid JSON: ${messageOf(error)}`;
    }
    this.#bench.update('#json');
  }

  #editAs(mode: 'form' | 'json'): void {
    if ((mode === 'json') === (this.#json !== undefined)) return;
    const input = this.#read();
    if (!input) return;
    this.#json = mode === 'json' ? prettyJson(input) : undefined;
    this.#fields = makeFields(this.#schema, input);
  }

  #cancel(): void {
    this.#running?.controller.abort();
    this.#bench.update('#run');
  }

  async #run(tool: Tool): Promise<void> {
    const input = this.#running ? undefined : this.#read();
    if (!input) return;
    const bench = this.#bench;
    const { name } = tool.descriptor;
    const running = (this.#running = { name, controller: new AbortController(), progress: 'Running…' });
    const started = performance.now();
    const mocked = bench.registry.mocks.has(name);
    bench.reveal('.pending');
    const { result, value } = await bench.registry.call(name, input, {
      caller: 'inspector',
      signal: running.controller.signal,
      onProgress({ progress, total, message }) {
        running.progress = [message ?? 'Running…', total && `${progress} of ${total}`]
          .filter(Boolean)
          .join(' ');
        bench.update();
      },
    });
    this.#running = undefined;
    const { status, next } = (isMarkup(tool) ? value : {}) as Partial<Outcome>;
    this.#finished = { state: 'done', result, status, next, mocked, duration: performance.now() - started };
    bench.reveal('.result');
    bench.announce(`${name}: ${stateOf(this.#finished)}`);
  }
}
