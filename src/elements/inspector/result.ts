import { html, nothing, type TemplateResult } from 'lit';
import { counted } from '../../audit/wording.js';
import type { CallRecord, ContentBlock, ToolResult } from '../../core/tool.js';
import type { Workbench } from './view.js';
import { badge, codeBlock, disclosure, hint, prettyJson, type Tone } from './widgets.js';

type Progress = Pick<CallRecord, 'state' | 'status' | 'result'>;
export type Finished = Progress & Pick<CallRecord, 'duration' | 'mocked'> & { result: ToolResult };

const TONES: Record<string, Tone> = {
  ok: 'good',
  sent: 'warn',
  waiting: 'warn',
  running: 'info',
  cancelled: 'plain',
};
const MAX_BLOCKS = 50;

/** One word for where a call stands. A script's tool has no outcome, so it ends as `ok` or `error`. */
export const stateOf = ({ state, status, result }: Progress): string =>
  state === 'done' ? (status ?? (result?.isError ? 'error' : 'ok')) : state;

export const stateBadge = (call: Progress): TemplateResult =>
  badge(stateOf(call), TONES[stateOf(call)] ?? 'bad');

export const formatDuration = (ms: number): string =>
  ms < 999.5 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;

export const textOf = ({ content }: ToolResult): string =>
  content.flatMap(({ text }) => text ?? []).join('\n');

function renderBlock(block: ContentBlock, bench: Workbench): TemplateResult {
  const { type, text, mimeType, data } = block;
  if (type === 'text') return codeBlock(bench, 'text of the answer', String(text));
  if (type === 'image' && /^image\/[\w.+-]+$/.test(String(mimeType)) && typeof data === 'string') {
    return html`<img src="data:${mimeType};base64,${data}" alt="Image in the answer" />`;
  }
  return codeBlock(bench, `${type} in the answer`, prettyJson(block));
}

const rendered = new WeakMap<ToolResult, { bench: Workbench; content: TemplateResult }>();

function renderContent({ content, structuredContent }: ToolResult, bench: Workbench): TemplateResult {
  const blocks = content.slice(0, MAX_BLOCKS).map((block) => renderBlock(block, bench));
  const data = structuredContent && codeBlock(bench, 'data of the answer', prettyJson(structuredContent));
  const rest = content.length - MAX_BLOCKS;
  return html`
    ${blocks.length ? blocks : hint('The answer is empty.')}
    ${rest > 0 ? html`<p class="hint">${counted(rest, 'more block')} not shown.</p>` : nothing}
    ${data ? disclosure('Data', data) : nothing}
  `;
}

/** An answer as an MCP client gets it. */
export function renderResult(call: Finished, bench: Workbench): TemplateResult {
  const { result, duration, mocked } = call;
  // An answer may be megabytes, too much to serialise on each update.
  if (rendered.get(result)?.bench !== bench) {
    rendered.set(result, { bench, content: renderContent(result, bench) });
  }
  const facts = [
    counted(textOf(result).length, 'character'),
    ...(duration === undefined ? [] : [formatDuration(duration)]),
  ];
  return html`
    <div class="result stack" part="result">
      <div class="line">
        <h3>Answer</h3>
        ${stateBadge(call)} ${mocked ? badge('mocked', 'warn') : nothing}
        <span class="aside">${facts.join(' · ')}</span>
      </div>
      ${rendered.get(result)!.content}
    </div>
  `;
}
