import { html, nothing, type TemplateResult } from 'lit';
import { clip } from '../../audit/wording.js';
import type { Tool, ToolAnnotations } from '../../core/tool.js';
import { icons } from './icons.js';
import { MockEditor } from './mock-editor.js';
import { Trial } from './trial.js';
import type { Preset, View, Workbench } from './view.js';
import { findingsOn, lastAnswers, renderFindings } from './findings.js';
import {
  badge,
  button,
  codeBlock,
  disclosure,
  empty,
  matcher,
  Pager,
  prettyJson,
  searchBox,
  type Tone,
} from './widgets.js';

const HINTS: [keyof ToolAnnotations, string, Tone][] = [
  ['readOnlyHint', 'read-only', 'good'],
  ['consequentialHint', 'consequential', 'warn'],
  ['destructiveHint', 'destructive', 'bad'],
  ['idempotentHint', 'idempotent', 'plain'],
  ['openWorldHint', 'open world', 'plain'],
  ['untrustedContentHint', 'untrusted content', 'plain'],
];

function sourceOf({ source, element, window: owner = window }: Tool): string {
  const sources = {
    element: `<${element?.localName}>`,
    form: '<form toolname>',
    provideContext: 'provideContext()',
    registerTool: 'registerTool()',
    host: owner === window ? 'document.modelContext' : 'a frame',
  };
  return sources[source];
}

/** Every tool of the page. One at a time is open, to be read, run and mocked. */
export class ToolsView implements View {
  readonly label = 'Tools';
  readonly #bench: Workbench;
  readonly #pager = new Pager();
  /** By name, so that what was typed outlives a tool that is registered again. */
  readonly #drafts = new Map<string, { trial: Trial; mock: MockEditor }>();
  #query = '';
  #expanded?: string;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  count(): number {
    return this.#bench.registry.tools.size;
  }

  open(name: string, preset: Preset): void {
    const tool = this.#bench.registry.tools.get(name);
    if (!tool) return;
    this.#search('');
    if (this.#matches().indexOf(tool) >= this.#pager.limit) this.#search(name);
    this.#pager.limit = Math.max(this.#pager.limit, this.#matches().indexOf(tool) + 1);
    this.#expand(tool);
    const { trial, mock } = this.#draftsOf(tool);
    if ('mock' in preset) mock.propose(preset.mock);
    else trial.fill(preset.input, preset.notice);
  }

  render(): TemplateResult {
    const departed = this.#departed().map((name) => this.#renderDeparted(name));
    if (!this.count()) {
      const advice = 'Make one under Suggest. Why not lists the tools that failed to register.';
      return html`${departed}${empty('No tools on this page', advice)}`;
    }
    const tools = this.#matches();
    return html`
      <div class="toolbar">${searchBox('Search tools', this.#query, (query) => this.#search(query))}</div>
      ${departed}
      ${
        tools.length
          ? this.#pager.render(
              tools,
              (tool) => tool.descriptor.name,
              (tool) => this.#renderRow(tool),
            )
          : empty('No tool matches', 'The search covers names, titles, descriptions and sources.')
      }
    `;
  }

  /**
   * The names of tools that have left the page, but whose answer is being read or whose mock is still set.
   */
  #departed(): string[] {
    const { tools, mocks } = this.#bench.registry;
    const answered = this.#expanded && this.#drafts.get(this.#expanded)?.trial.wasRun ? [this.#expanded] : [];
    return [...new Set([...answered, ...mocks.keys()])].filter((name) => !tools.has(name));
  }

  #renderDeparted(name: string): TemplateResult {
    const { mocks } = this.#bench.registry;
    return html`
      <div class="block" part="tool">
        <div class="line">
          <h3 class="name">${name}</h3>
          ${badge('gone')} ${mocks.has(name) ? badge('mocked', 'warn') : nothing}
        </div>
        <p class="hint">
          The page no longer has this tool.
          ${mocks.has(name) ? 'If it comes back, the mock answers for it.' : nothing}
        </p>
        ${name === this.#expanded ? this.#drafts.get(name)?.trial.renderAnswer() : nothing}
        ${mocks.has(name) ? button('Remove mock', () => mocks.delete(name)) : nothing}
      </div>
    `;
  }

  #search(query: string): void {
    this.#query = query;
    this.#pager.reset();
  }

  #matches(): Tool[] {
    const tools = [...this.#bench.registry.tools.values()];
    if (!this.#query) return tools;
    const matches = matcher(this.#query);
    return tools.filter((tool) =>
      matches(
        `${tool.descriptor.name} ${tool.descriptor.title ?? ''} ${tool.descriptor.description} ${sourceOf(tool)}`,
      ),
    );
  }

  #expand(tool?: Tool): void {
    this.#expanded = tool?.descriptor.name;
    this.#bench.reveal('.open > .row');
    this.#bench.mark(tool ? this.#elementsOf(tool) : [], this.#expanded ?? '');
  }

  #elementsOf({ targets, element, descriptor }: Tool): Element[] {
    // A browser that handles <form toolname> itself does not say which form a tool came from.
    return (
      targets ??
      (element ? [element] : this.#bench.page.findAll(`form[toolname="${CSS.escape(descriptor.name)}"]`))
    );
  }

  #draftsOf(tool: Tool): { trial: Trial; mock: MockEditor } {
    const { name } = tool.descriptor;
    if (!this.#drafts.has(name)) {
      this.#drafts.set(name, {
        trial: new Trial(this.#bench, tool),
        mock: new MockEditor(this.#bench, name),
      });
    }
    return this.#drafts.get(name)!;
  }

  #renderRow(tool: Tool): TemplateResult {
    const { name, description } = tool.descriptor;
    const isOpen = name === this.#expanded;
    return html`
      <li part="tool" class=${isOpen ? 'open' : ''}>
        <button class="row" aria-expanded=${isOpen} @click=${() => this.#expand(isOpen ? undefined : tool)}>
          ${icons.chevron}
          <span class="line">
            <span class="name">${name}</span>
            ${this.#bench.registry.mocks.has(name) ? badge('mocked', 'warn') : nothing}
            <span class="aside source">${sourceOf(tool)}</span>
          </span>
          <span class="summary">${clip(description, isOpen ? 2000 : 200)}</span>
        </button>
        ${isOpen ? this.#renderDetail(tool) : nothing}
      </li>
    `;
  }

  #renderDetail(tool: Tool): TemplateResult {
    const bench = this.#bench;
    const { title, annotations, inputSchema, outputSchema } = tool.descriptor;
    const { trial, mock } = this.#draftsOf(tool);
    const hints = HINTS.filter(([hint]) => annotations?.[hint]).map(([, text, tone]) => badge(text, tone));
    const badges = [...(title ? [html`<strong>${title}</strong>`] : []), ...hints];
    const notes = findingsOn(tool, lastAnswers(bench));
    const notesTitle = html`Notes <span class="count">${notes.length}</span>`;
    const renderSchema = (label: string, schema?: object): unknown =>
      schema ? disclosure(label, codeBlock(bench, label.toLowerCase(), prettyJson(schema))) : nothing;
    return html`
      <div class="detail">
        ${badges.length ? html`<div class="badges">${badges}</div>` : nothing}
        ${trial.render(tool)}
        <div>
          ${renderSchema('Input schema', inputSchema)} ${renderSchema('Output schema', outputSchema)}
          ${notes.length ? disclosure(notesTitle, renderFindings(notes, bench)) : nothing}
          ${mock.render(tool)}
        </div>
      </div>
    `;
  }
}
