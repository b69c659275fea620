import { html, nothing, type TemplateResult } from 'lit';
import { attributeOf } from '../../core/registry/select.js';
import type { Tool } from '../../core/tool.js';
import type { ToolElement } from '../tool-element.js';
import { reviewList, reviewOf, type Finding } from './provider-rules.js';
import { lastAnswers, noteFrom, notesOn, renderNotes, type Note } from './tool-notes.js';
import type { View, Workbench } from './view.js';
import { counted, empty, formatNumber, Pager } from './widgets.js';

const CHARACTERS_PER_TOKEN = 4;
const LARGEST_SHOWN = 3;

const sizeOf = ({ descriptor }: Tool): number => reviewOf(descriptor).characters;
const totalSize = (tools: Tool[]): number => tools.reduce((sum, tool) => sum + sizeOf(tool), 0);
const refusals = (findings: Finding[]): number =>
  findings.filter(({ severity }) => severity === 'refused').length;

const urgencyOf = (notes: Note[]): number =>
  notes.some(({ tone }) => tone === 'bad') ? 2 : Number(notes.some(({ tone }) => tone !== 'plain'));

export const declaredName = (element: Element): string | undefined =>
  attributeOf(element, element.localName === 'form' ? 'toolname' : 'name');

function whyNoTool(element: Element): Pick<Note, 'label' | 'problem' | 'fix'> {
  if (!element.matches(':defined')) {
    return {
      label: 'unknown tag',
      problem: `There is no element <${element.localName}>.`,
      fix: 'Write <webmcp-form-tool> or <webmcp-tool>.',
    };
  }
  if ((element as ToolElement).disabled) {
    return { label: 'disabled', problem: 'Its element is disabled.', fix: 'Remove the disabled attribute.' };
  }
  return {
    label: 'no target',
    problem: 'What it acts on is not on the page.',
    fix: 'It registers when that appears.',
  };
}

/** What is missing, what a provider would refuse, and what the tools cost. */
export class WhyNotView implements View {
  readonly label = 'Why not';
  readonly #bench: Workbench;
  readonly #pager = new Pager();

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  /** Only what breaks something counts. A hidden field is left out of nearly every form. */
  count(): number {
    const { diagnostics, tools } = this.#bench.registry;
    const all = [...tools.values()];
    const inTools = all.reduce((sum, { descriptor }) => sum + refusals(reviewOf(descriptor).findings), 0);
    return diagnostics.list.length + inTools + refusals(reviewList(all.length, totalSize(all)));
  }

  render(): TemplateResult {
    const bench = this.#bench;
    const tools = [...bench.registry.tools.values()];
    const mistakes = this.#mistakes();
    const answers = lastAnswers(bench);
    const noted = tools
      .map((tool) => ({ name: tool.descriptor.name, notes: notesOn(tool, answers) }))
      .filter(({ notes }) => notes.length)
      .sort((one, other) => urgencyOf(other.notes) - urgencyOf(one.notes));
    const renderTool = ({ name, notes }: (typeof noted)[number]): TemplateResult =>
      html`<li class="block"><h3 class="name">${name}</h3>${renderNotes(notes, bench)}</li>`;
    return html`
      ${mistakes.length ? html`<div class="block"><h3>Mistakes and missing tools</h3>${renderNotes(mistakes, bench)}</div>` : nothing}
      ${tools.length ? this.#renderCost(tools) : nothing}
      ${noted.length ? this.#pager.render(noted, ({ name }) => name, renderTool) : nothing}
      ${noted.length || mistakes.length ? nothing : empty('Nothing is missing', 'No field is left out, and no tool has failed to register.')}
    `;
  }

  /** The reported mistakes, and the tool elements that have no tool though nothing was reported. */
  #mistakes(): Note[] {
    const { diagnostics, tools } = this.#bench.registry;
    const notes = diagnostics.list.map(({ code, message, element }): Note => {
      return {
        label: code,
        tone: 'bad',
        subject: element && declaredName(element),
        problem: message,
        element,
      };
    });
    const explained = new Set(diagnostics.list.map(({ element }) => element));
    for (const element of this.#bench.findAll('webmcp-form-tool, webmcp-tool, [name]:not(:defined)')) {
      const subject = declaredName(element);
      if (!/^web-?mcp/.test(element.localName) || explained.has(element) || tools.has(subject ?? ''))
        continue;
      notes.push({ ...whyNoTool(element), tone: 'warn', subject, element });
    }
    return notes;
  }

  #renderCost(tools: Tool[]): TemplateResult {
    const characters = totalSize(tools);
    const largest = tools.toSorted((one, other) => sizeOf(other) - sizeOf(one)).slice(0, LARGEST_SHOWN);
    const findings = reviewList(tools.length, characters);
    const renderShare = (tool: Tool): TemplateResult => html`
      <li>
        <span class="name">${tool.descriptor.name}</span>
        <progress aria-hidden="true" max=${sizeOf(largest[0]!)} value=${sizeOf(tool)}></progress>
        <span class="aside">${formatNumber(sizeOf(tool))}</span>
      </li>
    `;
    return html`
      <div class="block">
        <h3>What the tool list costs an agent</h3>
        <p class="figure">
          <strong>${counted(characters, 'character')}</strong>
          for ${counted(tools.length, 'tool')}, roughly ${counted(Math.round(characters / CHARACTERS_PER_TOKEN), 'token')}
        </p>
        <ul class="shares" aria-label="The largest tools">${largest.map(renderShare)}</ul>
        ${findings.length ? renderNotes(findings.map(noteFrom), this.#bench) : nothing}
      </div>
    `;
  }
}
