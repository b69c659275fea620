import { html, nothing, type TemplateResult } from 'lit';
import { drafter, markupOf, messageSelector } from '../../audit/suggestions.js';
import { clip } from '../../audit/wording.js';
import { findingFor } from '../../discover/discover.js';
import { parentOf } from '../../dom/tree.js';
import { loadDraft, saveDraft, type PlacedDraft } from './draft-store.js';
import { icons } from './icons.js';
import { LiveDraft } from './live-draft.js';
import { withoutSecrets } from './log-secrets.js';
import { renderResult } from './result.js';
import { Trial } from './trial.js';
import type { Workbench } from './view.js';
import { badge, button, codeBlock, hint, iconButton, problemLine, typedIn } from './widgets.js';

type TextKey = 'name' | 'description' | 'target' | 'result' | 'error';

export const KIND_LABELS: Record<PlacedDraft['kind'], string> = {
  form: 'fills a form',
  read: 'reads',
  click: 'presses',
  open: 'opens a page',
};

export const LOCAL_HINT = hint(
  'No selector tells this from its like in another component. Paste the markup inside its component.',
);
const MESSAGES_HELP = 'Both are optional. Try the tool, then pick what the site shows.';

/** The one tool that the author is making: its words and selectors, a trial of it, and its markup. */
export class DraftEditor {
  readonly #bench: Workbench;
  readonly #live: LiveDraft;
  #draft?: PlacedDraft;
  #problem?: string;
  #trial?: Trial;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#live = new LiveDraft(bench.page);
  }

  /** The draft's name, while there is one. */
  get name(): string | undefined {
    return this.#draft?.name;
  }

  /** Takes up the draft of an earlier page, unless the page now has that tool itself. */
  resume(): void {
    const stored = loadDraft();
    this.#set(stored && !this.#live.takenNames.has(stored.name) ? stored : undefined);
  }

  suspend(): void {
    this.#live.remove();
  }

  async point(): Promise<void> {
    const element = await this.#bench.pick('part', 'Pick a form, table, button, link or region.');
    if (element) this.begin(element);
    else this.#bench.update('#point');
  }

  begin(element: Element): void {
    const discovery = findingFor(element, this.#live.takenNames);
    this.#trial = undefined;
    this.#set({ ...drafter()(discovery), path: location.pathname });
    this.#bench.mark(discovery.targets, discovery.name);
    this.#bench.update('#draft-name');
    this.#bench.reveal('.draft > .line');
  }

  render(): TemplateResult | undefined {
    const draft = this.#draft;
    if (!draft) return undefined;
    const acts = draft.kind === 'form' || draft.kind === 'click';
    return html`
      <div class="block draft">
        <div class="line">
          <h3>New tool</h3>
          ${badge(KIND_LABELS[draft.kind], 'info')}
          <button class="button aside" @click=${() => this.#close()}>Discard</button>
        </div>
        ${this.#renderField(draft, 'name', 'Name')}
        ${this.#renderField(draft, 'description', 'Description', 'An agent chooses tools by this. Say what it is for.')}
        ${this.#renderTarget(draft)}
        ${acts ? this.#renderActing(draft) : nothing}
        ${problemLine(this.#problem)}
      </div>
      <div class="block"><h3>Try it</h3>${this.#renderTrial(draft)}</div>
      <div class="block">
        <h3>Markup</h3>
        <p class="hint">
          Paste this anywhere in the page's template. Until then the tool exists only in this tab.
        </p>
        ${codeBlock(this.#bench, 'markup of the new tool', markupOf(draft))} ${draft.isLocal ? LOCAL_HINT : nothing}
      </div>
    `;
  }

  #set(draft?: PlacedDraft): void {
    saveDraft((this.#draft = draft));
    this.#live.remove();
    this.#problem = draft && this.#live.place(draft);
  }

  #edit(change: Partial<PlacedDraft>): void {
    this.#set({ ...this.#draft!, ...change });
  }

  #close(): void {
    this.#set();
    this.#bench.mark([], '');
    this.#bench.update('#point');
  }

  async #pickMessage(key: 'result' | 'error'): Promise<void> {
    const meaning = key === 'result' ? 'success' : 'a refusal';
    const element = await this.#bench.pick('message', `Pick the message that shows ${meaning}.`);
    if (element) this.#edit({ [key]: messageSelector(element) });
    this.#bench.update(`#draft-${key}`);
  }

  #renderField(
    draft: PlacedDraft,
    key: TextKey,
    label: string,
    help?: string,
    buttons?: unknown,
  ): TemplateResult {
    const id = `draft-${key}`;
    const keep = (event: Event): void => this.#edit({ [key]: typedIn(event) });
    const control =
      key === 'description'
        ? html`<textarea id=${id} aria-describedby="${id}-help" .value=${draft[key]} @input=${keep}></textarea>`
        : html`<input id=${id} class="mono" aria-describedby="${id}-help" autocomplete="off"
          autocapitalize="off" spellcheck="false"
            .value=${draft[key] ?? ''} @input=${keep} />`;
    return html`
      <div class="field">
        <label for=${id}>${label}</label>
        <div class="line">${control}${buttons}</div>
        <div class="help" id="${id}-help">${help ? hint(help) : nothing}</div>
      </div>
    `;
  }

  #renderTarget(draft: PlacedDraft): TemplateResult {
    if (draft.kind === 'open') {
      return this.#renderField(
        draft,
        'target',
        'Address',
        'Write {name} for a part that the agent supplies.',
      );
    }
    const targets = this.#live.tool?.targets ?? [];
    const container =
      draft.kind === 'read' && targets[0] !== document.body && targets[0] && parentOf(targets[0]);
    const locate = (): void => this.#bench.mark(targets, draft.name);
    const buttons = html`
      ${container ? button('Wider', () => this.begin(container)) : nothing}
      ${targets.length ? iconButton(icons.locate, 'Show it on the page', locate) : nothing}
    `;
    const use = draft.kind === 'read' ? 'All are read.' : 'The agent chooses one as its item.';
    return this.#renderField(
      draft,
      'target',
      'Selector',
      targets.length > 1 ? `It has ${targets.length} matches. ${use}` : '',
      buttons,
    );
  }

  #renderActing(draft: PlacedDraft): TemplateResult {
    const pickButton = (key: 'result' | 'error', label: string): TemplateResult =>
      button([icons.point, 'Pick'], () => this.#pickMessage(key), `Pick the ${label}`);
    return html`
      <label class="tick">
        <input type="checkbox" .checked=${draft.isUnasked}
          @change=${(event: Event) => this.#edit({ isUnasked: (event.target as HTMLInputElement).checked })} />
        Run without asking the person
      </label>
      ${this.#renderField(draft, 'result', 'Success message', '', pickButton('result', 'success message'))}
      ${this.#renderField(draft, 'error', 'Error message', MESSAGES_HELP, pickButton('error', 'error message'))}
    `;
  }

  #renderTrial({ name, path }: PlacedDraft): unknown {
    const { tool } = this.#live;
    if (tool) this.#trial ??= new Trial(this.#bench, tool);
    // A trial that moved the tab was answered here, and only the log has that.
    const logged = this.#trial?.wasRun
      ? undefined
      : this.#bench.log.calls.findLast((call) => call.page && call.toolName === name);
    const earlier = logged && withoutSecrets(logged);
    return html`
      ${tool ? this.#trial!.render(tool) : this.#trial?.renderAnswer()}
      ${earlier?.result ? renderResult({ ...earlier, result: earlier.result }, this.#bench) : nothing}
      ${
        path === location.pathname
          ? nothing
          : html`<p
        class="hint">Go back to ${clip(path, 60)} to try it again.</p>`
      }
    `;
  }
}
