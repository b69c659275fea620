import { html, nothing, type TemplateResult } from 'lit';
import type { CallRecord, OmittedField, Tool } from '../../core/tool.js';
import { keysFor } from '../../forms/model/keys.js';
import { ADVISED_OUTPUT_LENGTH, reviewOf, type Finding, type Severity } from './provider-rules.js';
import { textOf } from './result.js';
import type { Workbench } from './view.js';
import { badge, counted, locateButton, type Tone } from './widgets.js';

/** Something that an author may not expect, with what to do about it. */
export interface Note {
  label: string;
  tone: Tone;
  /** The field or tool that it is about. */
  subject?: string;
  problem: string;
  fix?: string;
  element?: Element;
}

const MAX_NOTES = 100;

const SEVERITIES: Record<Severity, [label: string, tone: Tone]> = {
  refused: ['refused', 'bad'],
  advice: ['advice', 'warn'],
  strict: ['strict mode', 'plain'],
};

const REASONS: Record<OmittedField['reason'], string> = {
  secret: 'Left out because it holds a password, a card number or a one-time code.',
  hidden: 'Left out because it is a hidden input. Its own value is still sent.',
  invisible: 'Left out because a person cannot see it, as with a spam trap. It is sent as it stands.',
  'read-only': 'Left out because it is read-only. Its own value is still sent.',
  disabled: 'Left out because it is disabled, so the browser does not send it.',
  excluded: 'Left out because the exclude attribute names it. It is sent as it stands.',
};

export function noteFrom({ severity, problem, fix }: Finding): Note {
  const [label, tone] = SEVERITIES[severity];
  return { label, tone, problem, fix };
}

function fixFor({ name, reason }: OmittedField, { source, element }: Tool): string {
  if (reason === 'excluded') return `To offer it, take ${name} out of exclude.`;
  // The list is split at spaces and commas, and takes a field's key as well as its name.
  const entry = /[\s,"]/.test(name) ? keysFor([name], [])[0] : name;
  const included = [element?.getAttribute('include')?.trim(), entry].filter(Boolean).join(' ');
  return `To offer it, set include="${included}" on ${source === 'form' ? 'a <webmcp-form-tool> in place of toolname' : 'the tool'}.`;
}

/** By tool name, the last call that was answered. */
export const lastAnswers = ({ registry }: Workbench): Map<string, CallRecord> =>
  new Map(registry.history.filter(({ result }) => result).map((call) => [call.toolName, call]));

export function notesOn(tool: Tool, answers: Map<string, CallRecord>): Note[] {
  const findings = [...reviewOf(tool.descriptor).findings];
  const answer = answers.get(tool.descriptor.name)?.result;
  const length = answer ? textOf(answer).length : 0;
  if (length > ADVISED_OUTPUT_LENGTH) {
    const problem = `Its last answer had ${counted(length, 'character')}. Chrome advises about 1,500.`;
    findings.push({
      severity: 'advice',
      problem,
      fix: tool.element ? 'Narrow it with result, or set max-length.' : 'Return less, or in pages.',
    });
  }
  // The forms of one tool often leave out the same field.
  const omitted = new Map(tool.omitted?.map((field) => [`${field.reason} ${field.name}`, field]));
  const fields = [...omitted.values()].map((field): Note => {
    const { name, reason, element } = field;
    return {
      label: reason,
      tone: 'info',
      subject: name,
      problem: REASONS[reason],
      fix: fixFor(field, tool),
      element,
    };
  });
  return [...fields, ...findings.map(noteFrom)];
}

const renderNote = (
  { label, tone, subject, problem, fix, element }: Note,
  bench: Workbench,
): TemplateResult => html`
  <li class="note ${tone}">
    <div>
      <div class="line">${subject ? html`<span class="name">${subject}</span>` : nothing}${badge(label, tone)}</div>
      <p>${problem}</p>
      ${fix ? html`<p class="hint">${fix}</p>` : nothing}
    </div>
    ${element?.isConnected ? locateButton(bench, element, subject ?? label) : nothing}
  </li>
`;

export const renderNotes = (notes: Note[], bench: Workbench): TemplateResult => html`
  <ul class="notes">${notes.slice(0, MAX_NOTES).map((note) => renderNote(note, bench))}</ul>
  ${notes.length > MAX_NOTES ? html`<p class="hint">And ${counted(notes.length - MAX_NOTES, 'more note')}.</p>` : nothing}
`;
