import { html, nothing, type TemplateResult } from 'lit';
import type { Finding, Severity } from '../../audit/finding.js';
import { checkTool } from '../../audit/tool-checks.js';
import { counted } from '../../audit/wording.js';
import type { CallRecord, Tool } from '../../core/tool.js';
import { textOf } from './result.js';
import type { Workbench } from './view.js';
import { badge, hint, locateButton, type Tone } from './widgets.js';

const MAX_SHOWN = 100;
const ADVISED_ANSWER_LENGTH = 1500;

const TONES: Record<Severity, Tone> = {
  mistake: 'bad',
  refused: 'bad',
  advice: 'warn',
  strict: 'plain',
  info: 'info',
};

/** By tool name, the last call that was answered. */
export const lastAnswers = ({ registry }: Workbench): Map<string, CallRecord> =>
  new Map(registry.history.filter(({ result }) => result).map((call) => [call.toolName, call]));

/** The checks of a tool, and one that only the inspector can make, since it needs an answer. */
export function findingsOn(tool: Tool, answers: Map<string, CallRecord>): Finding[] {
  const answer = answers.get(tool.descriptor.name)?.result;
  const length = answer ? textOf(answer).length : 0;
  if (length <= ADVISED_ANSWER_LENGTH) return checkTool(tool);
  const problem = `Its last answer had ${counted(length, 'character')}. Chrome advises about 1,500.`;
  const fix = tool.element ? 'Set max-length, or use a narrower selector.' : 'Return less, or in pages.';
  return [...checkTool(tool), { severity: 'advice', code: 'provider', problem, fix }];
}

function renderFinding(finding: Finding, subject: string | undefined, bench: Workbench): TemplateResult {
  const { severity, code, problem, fix, element } = finding;
  const label = code !== 'provider' ? code : severity === 'strict' ? 'strict mode' : severity;
  return html`
    <li class="note ${TONES[severity]}">
      <div>
        <div class="line">
          ${subject ? html`<span class="name">${subject}</span>` : nothing}${badge(label, TONES[severity])}
        </div>
        <p>${problem}</p>
        ${fix ? hint(fix) : nothing}
      </div>
      ${element?.isConnected ? locateButton(bench, element, subject ?? label) : nothing}
    </li>
  `;
}

/** Each finding is headed by its field, or by its tool where the list is not about one tool. */
export function renderFindings(
  findings: Finding[],
  bench: Workbench,
  heading: 'field' | 'tool' = 'field',
): TemplateResult {
  const shown = findings.slice(0, MAX_SHOWN);
  const rest = findings.length - MAX_SHOWN;
  return html`
    <ul class="notes">${shown.map((finding) => renderFinding(finding, finding[heading], bench))}</ul>
    ${rest > 0 ? html`<p class="hint">And ${counted(rest, 'more note')}.</p>` : nothing}
  `;
}
