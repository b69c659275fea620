import { adoptStyles, html, nothing, render, type ReactiveController, type TemplateResult } from 'lit';
import { counted } from '../../audit/wording.js';
import { currentTools } from '../../core/registry/listing.js';
import { getRegistry } from '../../core/registry/registry.js';
import { auditedPage } from '../audited-page.js';
import { CallLog } from './call-log.js';
import { CallsView } from './calls-view.js';
import { Clearance } from './clearance.js';
import { contentStyles } from './content.styles.js';
import { controlStyles } from './controls.styles.js';
import { positionOf, renderDockButtons, type Position } from './docking.js';
import { DraftEditor } from './draft-editor.js';
import { frameStyles } from './frame.styles.js';
import { icons } from './icons.js';
import type { WebMCPInspector } from './inspector-element.js';
import { Marker } from './marker.js';
import { Picker, type Wanted } from './picker.js';
import { recall } from './preferences.js';
import { StatusView } from './status-view.js';
import { SuggestView } from './suggest-view.js';
import { CURRENT_TAB, renderTabs } from './tabs.js';
import { ToolsView } from './tools-view.js';
import type { Preset, View, Workbench } from './view.js';
import { WhyNotView } from './why-not-view.js';
import { button, iconButton, onFirstClick } from './widgets.js';

/** The page watcher holds state, so this chunk is handed the first script's instead of importing a copy. */
type PageWatcher = Pick<typeof import('../../dom/page-watcher.js'), 'pageRoots' | 'onPageChange'>;

/**
 * Outside the shadow root these seem to come from a plain element, so a page would take typing for its
 * keyboard shortcuts.
 */
const PRIVATE_EVENTS = ['keydown', 'keypress', 'keyup', 'beforeinput', 'input', 'paste', 'click'];
const REDRAWING_EVENTS = ['click', 'input', 'change', 'submit'];

/** The frame around the views: docking, tabs, and keeping them current. */
export class Inspector implements ReactiveController, Workbench {
  readonly registry = getRegistry();
  readonly log = CallLog.of(this.registry);
  readonly page = auditedPage(() => this.#watcher.pageRoots());
  readonly #host: WebMCPInspector;
  readonly #root: ShadowRoot;
  readonly #watcher: PageWatcher;
  readonly #marker = new Marker();
  readonly #picker: Picker;
  readonly #editor = new DraftEditor(this);
  readonly #suggest = new SuggestView(this, this.#editor);
  readonly #tools = new ToolsView(this);
  readonly #calls = new CallsView(this);
  readonly #whyNot = new WhyNotView(this);
  readonly #views: View[] = [this.#tools, this.#calls, this.#whyNot, this.#suggest, new StatusView(this)];
  readonly #clearance = new Clearance(this.registry, {
    findAll: (selector) => this.page.findAll(selector),
    panel: () => this.#root.querySelector('.layer > .panel:not([hidden])'),
    badge: () => this.#root.querySelector('.corner'),
    update: () => this.update(),
  });
  #view: View = this.#tools;
  #announcement = '';
  #toFocus?: string;
  #awaitsFrame = false;
  #connection?: AbortController;

  constructor(host: WebMCPInspector, watcher: PageWatcher) {
    this.#host = host;
    this.#root = host.shadowRoot!;
    this.#watcher = watcher;
    this.#picker = new Picker(this, this.#marker, this.#root);
    adoptStyles(this.#root, [frameStyles, contentStyles, controlStyles]);
    for (const type of PRIVATE_EVENTS) {
      this.#root.addEventListener(type, (event) => this.#isOwn(event) && event.stopPropagation());
    }
    for (const type of REDRAWING_EVENTS) {
      this.#root.addEventListener(type, (event) => this.#isOwn(event) && this.update());
    }
    this.registry.diagnostics.withdraw(host);
    host.position = recall('position') ?? host.position;
    host.addController(this);
    this.#openWhereLeft();
  }

  /** Opens on the tool that was being made on the page before, or on the call that led here. */
  #openWhereLeft(): void {
    const call = this.log.unseenCall;
    this.#calls.expand(call);
    const draft = this.#editor.name;
    if (!call && draft === undefined) return;
    this.#view = call && call.toolName !== draft ? this.#calls : this.#suggest;
    this.#host.open = true;
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    const updateSoon = (): void => this.#updateInNextFrame();
    const reassess = (): void => {
      for (const view of this.#views) view.forget?.();
      updateSoon();
    };
    for (const type of ['record', 'status']) this.registry.addEventListener(type, updateSoon, { signal });
    this.registry.addEventListener('change', reassess, { signal });
    this.registry.diagnostics.addEventListener('change', reassess, { signal });
    this.log.keepAcrossPages(signal, updateSoon);
    this.#watcher.onPageChange(reassess, signal);
    this.#editor.resume();
    reassess();
    this.update();
  }

  hostDisconnected(): void {
    this.#connection?.abort();
    this.#clearance.stop();
    this.#picker.cancel();
    this.#editor.suspend();
    this.#marker.clear();
  }

  hostUpdated(): void {
    if (!this.#host.isConnected) return;
    const hadFocus = this.#root.activeElement;
    if (!this.#isShown) {
      this.#picker.cancel();
      this.#marker.clear();
    }
    // The marker's label would lie on the notice.
    if (this.#clearance.foldedFor) this.#marker.clear();
    render(this.#render(), this.#root);
    // In the top layer no z-index, transform or overflow of the page can hide or displace the panel.
    this.#root.querySelector<HTMLElement>('.layer')!.togglePopover(true);
    const lostFocus = hadFocus && (!hadFocus.isConnected || hadFocus.closest('.panel[hidden]'));
    const toFocus =
      this.#toFocus ?? (lostFocus ? '.panel:not([hidden]) .view, .corner button, .launcher' : undefined);
    this.#toFocus = undefined;
    if (toFocus) this.#root.querySelector<HTMLElement>(toFocus)?.focus();
    this.#clearance.watch();
  }

  update(focus?: string): void {
    this.#toFocus = focus ?? this.#toFocus;
    this.#host.requestUpdate();
  }

  reveal(selector: string): void {
    this.update();
    void this.#host.updateComplete.then(() =>
      this.#root.querySelector(selector)?.scrollIntoView({ block: 'nearest' }),
    );
  }

  announce(text: string): void {
    // A screen reader announces a live region only when its text changes.
    this.#announcement = text === this.#announcement ? `${text} ` : text;
    this.update();
  }

  mark(elements: Element[], label: string): void {
    this.#marker.show(elements, label);
  }

  pick(wanted: Wanted, question: string): Promise<Element | undefined> {
    return this.#picker.pick(wanted, question);
  }

  openTool(name: string, preset: Preset): void {
    this.#show(this.#tools);
    this.#tools.open(name, preset);
  }

  get #isShown(): boolean {
    return Boolean(this.#host.open || this.#host.inline);
  }

  /** If the author left the tag unclosed, the rest of the page is inside it and its events pass here too. */
  #isOwn(event: Event): boolean {
    return (event.target as Node).getRootNode() !== this.#host.getRootNode();
  }

  /** Batches redraws, since an agent can make thousands of calls in a second. */
  #updateInNextFrame(): void {
    if (this.#awaitsFrame) return;
    this.#awaitsFrame = true;
    requestAnimationFrame(() => {
      this.#awaitsFrame = false;
      this.update();
    });
  }

  #show(view: View): void {
    this.#view = view;
    this.#marker.clear();
    void currentTools(this.registry).then(() => this.update());
    this.#root.querySelector('.view')?.scrollTo(0, 0);
  }

  #setOpen(open: boolean): void {
    this.#host.open = open;
    this.update(open ? CURRENT_TAB : '.launcher');
  }

  #closeOnEscape(event: KeyboardEvent): void {
    const clearsSearch = (event.target as Element).matches('[type=search]:not(:placeholder-shown)');
    if (event.key === 'Escape' && !event.isComposing && !clearsSearch && !this.#host.inline) {
      this.#setOpen(false);
    }
  }

  #render(): TemplateResult {
    const { inline, open } = this.#host;
    const position = positionOf(this.#host);
    const corner = this.#clearance.corner ?? (position === 'left' ? 'bottom left' : 'bottom right');
    const bar = this.#picker.render() ?? (open ? this.#renderWaiting() : undefined);
    return html`
      <div class="theme">
        <div class="layer" popover="manual">
          ${this.#marker.element} ${!inline && open ? this.#renderPanel(position, Boolean(bar)) : nothing}
          ${bar ? html`<div class="corner bar ${corner}" part="bar" lang="en">${icons.logo}${bar}</div>` : nothing}
          ${inline || open ? nothing : this.#renderLauncher(corner)}
        </div>
        ${inline ? this.#renderPanel('inline', false) : nothing}
        <div class="unseen" role="status">${this.#announcement}</div>
      </div>
      <slot></slot>
    `;
  }

  /** Stands in for the panel while that would cover what the person is asked to confirm. */
  #renderWaiting(): TemplateResult | undefined {
    const call = this.#clearance.foldedFor;
    return (
      call &&
      html`
      <span>Waiting for you</span>
      ${button(
        'Show panel',
        onFirstClick(() => this.#clearance.unfold()),
      )}
      ${button('Cancel call', onFirstClick(this.registry.running.get(call)))}
    `
    );
  }

  #renderLauncher(corner: string): TemplateResult {
    const problems = this.#whyNot.count();
    return html`
      <button class="corner launcher ${corner}" part="launcher" @click=${() => this.#setOpen(true)}>
        ${icons.logo}<span class="unseen">Open the WebMCP inspector:</span>
        ${counted(this.registry.tools.size, 'tool')}
        ${problems ? html`<span class="badge bad">${counted(problems, 'problem')}</span>` : nothing}
        ${this.registry.mocks.size ? html`<span class="badge warn">mocked</span>` : nothing}
      </button>
    `;
  }

  #renderPanel(position: Position | 'inline', isFolded: boolean): TemplateResult {
    const show = (view: View, byKey: boolean): void => {
      this.#show(view);
      if (byKey) this.update(CURRENT_TAB);
    };
    const close = iconButton(icons.close, 'Close the inspector', () => this.#setOpen(false));
    return html`
      <section class="panel ${position}" part="panel" lang="en" aria-label="WebMCP inspector"
        ?hidden=${isFolded}
        @keydown=${(event: KeyboardEvent) => this.#closeOnEscape(event)}>
        <div class="header" part="header">
          ${icons.logo}
          <h2>WebMCP <span>inspector</span></h2>
          ${position === 'inline' ? nothing : [renderDockButtons(this.#host, position), close]}
        </div>
        ${renderTabs(this.#views, this.#view, show)}
      </section>
    `;
  }
}
