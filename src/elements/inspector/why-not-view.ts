import { html, nothing, type TemplateResult } from 'lit';
import { checkCost, costOf, type Cost } from '../../audit/cost.js';
import { isFault, type Finding } from '../../audit/finding.js';
import { checkMarkup } from '../../audit/markup-checks.js';
import { reviewOf } from '../../audit/provider-rules.js';
import { counted, formatNumber } from '../../audit/wording.js';
import { findingsOn, lastAnswers, renderFindings } from './findings.js';
import type { View, Workbench } from './view.js';
import { empty, Pager } from './widgets.js';

const LARGEST_SHOWN = 3;

/** Tools with a fault come first, and those with only notes on strict mode last. */
const urgencyOf = (findings: Finding[]): number =>
  findings.some(isFault) ? 2 : Number(findings.some(({ severity }) => severity !== 'strict'));

/** What is missing, what a provider would refuse, and what the tools cost. */
export class WhyNotView implements View {
  readonly label = 'Why not';
  readonly countsFaults = true;
  readonly #bench: Workbench;
  readonly #pager = new Pager();
  /** The checks search the whole page, so they run once for each change of it and not for each drawing. */
  #checked?: { markup: Finding[]; cost: Cost; faults: number };

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  forget(): void {
    this.#checked = undefined;
  }

  count(): number {
    return this.#check().faults;
  }

  render(): TemplateResult {
    const bench = this.#bench;
    const { markup, cost } = this.#check();
    const answers = lastAnswers(bench);
    const noted = [...bench.registry.tools.values()]
      .map((tool) => ({ name: tool.descriptor.name, findings: findingsOn(tool, answers) }))
      .filter(({ findings }) => findings.length)
      .sort((one, other) => urgencyOf(other.findings) - urgencyOf(one.findings));
    const renderTool = ({ name, findings }: (typeof noted)[number]): TemplateResult =>
      html`<li class="block"><h3 class="name">${name}</h3>${renderFindings(findings, bench)}</li>`;
    const mistakes = html`
      <div class="block"><h3>Mistakes and missing tools</h3>${renderFindings(markup, bench, 'tool')}</div>
    `;
    const isClear = !noted.length && !markup.length && !checkCost(cost).length;
    return html`
      ${markup.length ? mistakes : nothing}
      ${cost.tools.length ? this.#renderCost(cost) : nothing}
      ${noted.length ? this.#pager.render(noted, ({ name }) => name, renderTool) : nothing}
      ${isClear ? empty('Nothing is missing', 'No field is left out, and no tool has failed to register.') : nothing}
    `;
  }

  #check(): { markup: Finding[]; cost: Cost; faults: number } {
    if (this.#checked) return this.#checked;
    const { page, registry } = this.#bench;
    const tools = [...registry.tools.values()];
    const [markup, cost] = [checkMarkup(page), costOf(tools)];
    const all = [...markup, ...checkCost(cost), ...tools.flatMap((tool) => reviewOf(tool).findings)];
    return (this.#checked = { markup, cost, faults: all.filter(isFault).length });
  }

  #renderCost(cost: Cost): TemplateResult {
    const findings = checkCost(cost);
    const renderShare = ({ name, characters }: Cost['tools'][number]): TemplateResult => html`
      <li>
        <span class="name">${name}</span>
        <progress aria-hidden="true" max=${cost.tools[0]!.characters} value=${characters}></progress>
        <span class="aside">${formatNumber(characters)}</span>
      </li>
    `;
    return html`
      <div class="block">
        <h3>What the tool list costs an agent</h3>
        <p class="figure">
          <strong>${counted(cost.characters, 'character')}</strong>
          for ${counted(cost.tools.length, 'tool')}, roughly ${counted(cost.tokens, 'token')}
        </p>
        <ul class="shares" aria-label="The largest tools">${cost.tools.slice(0, LARGEST_SHOWN).map(renderShare)}</ul>
        ${findings.length ? renderFindings(findings, this.#bench) : nothing}
      </div>
    `;
  }
}
