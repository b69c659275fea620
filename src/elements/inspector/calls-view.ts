import { html, nothing, type TemplateResult } from 'lit';
import { clip } from '../../audit/wording.js';
import type { Caller } from '../../core/tool.js';
import { isAnswerWhole, keyOf, type LoggedCall } from './call-log.js';
import { icons } from './icons.js';
import { replayableArguments, withoutSecrets } from './log-secrets.js';
import { formatDuration, renderResult, stateBadge, stateOf } from './result.js';
import type { View, Workbench } from './view.js';
import {
  badge,
  button,
  codeBlock,
  empty,
  hint,
  iconButton,
  matcher,
  onFirstClick,
  Pager,
  prettyJson,
  searchBox,
  spinner,
  typedIn,
} from './widgets.js';

const CALLERS: Record<Caller, string> = {
  browser: 'browser agent',
  tab: 'MCP (tab)',
  iframe: 'MCP (iframe)',
  relay: 'MCP (relay)',
  custom: 'MCP (custom)',
  inspector: 'inspector',
  testing: 'testing API',
};

const FILTERS: Record<string, (call: LoggedCall) => boolean> = {
  All: () => true,
  Running: ({ state }) => state !== 'done',
  Failed: ({ result }) => Boolean(result?.isError),
};

const PREVIEW_LENGTH = 300;
const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });
const callerOf = ({ caller }: LoggedCall): string => CALLERS[caller] ?? caller;

const argumentTexts = new WeakMap<LoggedCall, string>();

function argumentsOf(call: LoggedCall): string {
  if (!argumentTexts.has(call)) {
    argumentTexts.set(call, JSON.stringify(withoutSecrets({ ...call, result: undefined }).arguments));
  }
  return argumentTexts.get(call)!;
}

/** The log: every call from every caller, newest first. */
export class CallsView implements View {
  readonly label = 'Calls';
  #expanded?: string;
  readonly #bench: Workbench;
  readonly #pager = new Pager();
  #query = '';
  #filter = 'All';

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  expand(call?: LoggedCall): void {
    this.#expanded = call && keyOf(call);
  }

  count(): number {
    return this.#bench.log.calls.length;
  }

  render(): TemplateResult {
    if (!this.count()) {
      return empty(
        'No calls yet',
        'Each call appears here as it happens, whoever makes it. Run one from Tools.',
      );
    }
    const calls = this.#matches();
    return html`
      <div class="toolbar">
        ${searchBox('Filter calls', this.#query, (query) => (this.#query = query))}
        <select aria-label="Calls to show" @change=${(event: Event) => (this.#filter = typedIn(event))}>
          ${Object.keys(FILTERS).map((name) => html`<option .selected=${name === this.#filter}>${name}</option>`)}
        </select>
        ${iconButton(icons.download, 'Export as JSON', () => this.#export())}
        ${iconButton(icons.clear, 'Clear the log', () => this.#bench.registry.clearHistory())}
      </div>
      ${
        calls.length
          ? this.#pager.render(calls.reverse(), keyOf, (call) => this.#renderRow(call))
          : empty('No call matches', 'The filter covers the tool, the caller, the state and the arguments.')
      }
    `;
  }

  #matches(): LoggedCall[] {
    const calls = this.#bench.log.calls.filter(FILTERS[this.#filter]!);
    if (!this.#query) return calls;
    const matches = matcher(this.#query);
    return calls.filter((call) =>
      matches(`${call.toolName} ${callerOf(call)} ${stateOf(call)} ${argumentsOf(call)}`),
    );
  }

  #export(): void {
    // Each page numbers its calls from 1, so they are numbered again by their place in the whole log.
    const places = new Map(this.#bench.log.calls.map((call, index) => [call, index + 1]));
    const calls = this.#matches().map((call) => ({ ...withoutSecrets(call), id: places.get(call) }));
    const file = new Blob([prettyJson(calls)], { type: 'application/json' });
    const link = Object.assign(document.createElement('a'), {
      href: URL.createObjectURL(file),
      download: 'webmcp-calls.json',
    });
    link.click();
    URL.revokeObjectURL(link.href);
  }

  async #replay(call: LoggedCall): Promise<void> {
    const { registry } = this.#bench;
    const { toolName } = call;
    const { input, isComplete } = replayableArguments(call);
    const notice = 'The log did not keep some of these arguments. Type them again, then run.';
    if (!isComplete) return this.#bench.openTool(toolName, { input, notice });
    const show = (event: Event): void => this.expand((event as CustomEvent<LoggedCall>).detail);
    registry.addEventListener('record', show, { once: true });
    const { result } = await registry.call(toolName, input, { caller: 'inspector' });
    registry.removeEventListener('record', show);
    this.#bench.announce(`${toolName} ${result.isError ? 'failed' : 'answered'}`);
  }

  #renderRow(call: LoggedCall): TemplateResult {
    const isOpen = keyOf(call) === this.#expanded;
    const duration = call.duration === undefined ? spinner : formatDuration(call.duration);
    return html`
      <li part="call" class=${isOpen ? 'open' : ''}>
        <button class="row" aria-expanded=${isOpen} @click=${() => this.expand(isOpen ? undefined : call)}>
          ${icons.chevron}
          <span class="line">
            <span class="name">${call.toolName}</span>
            ${stateBadge(call)} ${call.mocked ? badge('mocked', 'warn') : nothing}
            <span class="aside">${duration}</span>
          </span>
          <span class="line">
            <span class="summary mono">${clip(argumentsOf(call), PREVIEW_LENGTH)}</span>
            <span class="aside">${callerOf(call)} · ${clock.format(call.timestamp)}</span>
          </span>
        </button>
        ${isOpen ? this.#renderDetail(withoutSecrets(call), this.#bench.registry.running.get(call)) : nothing}
      </li>
    `;
  }

  #renderDetail(call: LoggedCall, cancel?: () => void): TemplateResult {
    const bench = this.#bench;
    const { result, page, state } = call;
    const progress = state === 'waiting' ? 'Waiting for the person.' : 'Running…';
    return html`
      <div class="detail">
        <div class="columns">
          <div class="stack">
            <div class="line">
              <h3>Arguments</h3>
              <span class="aside">${page ? `on an earlier page, ${clip(String(page.path), 24)}` : nothing}</span>
            </div>
            ${codeBlock(bench, 'arguments', prettyJson(call.arguments))}
          </div>
          ${
            result
              ? renderResult({ ...call, result }, bench)
              : html`<p
            class="pending">${spinner}${progress}</p>`
          }
        </div>
        <div class="actions">
          ${cancel ? button('Cancel', onFirstClick(cancel)) : this.#renderActions(call)}
        </div>
      </div>
    `;
  }

  #renderActions(call: LoggedCall): TemplateResult {
    const bench = this.#bench;
    const { toolName, result, status } = call;
    const mock = (status && result?.structuredContent) ?? result;
    if (!bench.registry.tools.has(toolName)) {
      return hint('This page has no tool of that name to replay it on.');
    }
    return html`
      <button class="button" @click=${onFirstClick(() => this.#replay(call))}>${icons.run}Replay</button>
      ${button('Edit and run', () => bench.openTool(toolName, replayableArguments(call)))}
      ${
        isAnswerWhole(call)
          ? button('Use as mock', () => bench.openTool(toolName, { mock }))
          : hint('The log has hidden or cut part of this answer, so it cannot be a mock.')
      }
    `;
  }
}
