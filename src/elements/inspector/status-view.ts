import { html, nothing, type TemplateResult } from 'lit';
import { clip } from '../../audit/wording.js';
import { messageOf } from '../../core/errors.js';
import { lazy } from '../../core/lazy.js';
import type { HostKind, TransportName, TransportStatus } from '../../core/registry/status.js';
import { recall, remember } from './preferences.js';
import type { View, Workbench } from './view.js';
import { badge, problemLine, typedIn, type Tone } from './widgets.js';

const loadDialler = lazy(() => import('../../transports/relay-dialler.js'));

const HOSTS: Record<HostKind, [label: string, tone: Tone, meaning: string]> = {
  native: ['native', 'good', "This browser has WebMCP built in, so its own agent can call the page's tools."],
  polyfill: [
    'polyfill',
    'info',
    'This browser has no WebMCP, so the polyfill stands in. Extensions and MCP clients can call the tools.',
  ],
  other: [
    'from the page',
    'info',
    'The page or its agent brought its own, and the tools are registered on that.',
  ],
  none: [
    'absent',
    'warn',
    'There is none, as on a page that is neither https: nor localhost. MCP clients can still call the tools.',
  ],
};

const TRANSPORTS: Record<TransportName, [label: string, purpose: string]> = {
  tab: ['Tab', 'For MCP clients in this window, such as an extension.'],
  iframe: ['Iframe', 'For an MCP client in the page that embeds this one.'],
  relay: ['Relay', 'For desktop clients that run the relay on this machine.'],
  custom: ['Custom', 'The transport that this page supplied.'],
};

const STATES: Record<TransportStatus['state'], Tone> = {
  listening: 'info',
  connecting: 'warn',
  connected: 'good',
  failed: 'bad',
};

/** How agents can reach this page. */
export class StatusView implements View {
  readonly label = 'Status';
  readonly #bench: Workbench;
  #port = recall('port') ?? '';
  #problem = '';

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  render(): TemplateResult {
    const { host, transports } = this.#bench.registry.status;
    const [label, tone, meaning] = HOSTS[host];
    const names = (Object.keys(TRANSPORTS) as TransportName[]).filter(
      (name) => name !== 'custom' || transports.custom,
    );
    return html`
      <div class="block tight">
        <div class="line"><h3 class="name">document.modelContext</h3>${badge(label, tone)}</div>
        <p class="hint">${meaning}</p>
      </div>
      ${names.map((name) => this.#renderTransport(name, transports[name]))}
    `;
  }

  #renderTransport(name: TransportName, status?: TransportStatus): TemplateResult {
    const [label, purpose] = TRANSPORTS[name];
    const state = status ? badge(status.state, STATES[status.state]) : badge('off');
    const lead = name === 'tab' || name === 'iframe' ? 'Channel: ' : '';
    const clients = status?.clients?.map((client) => clip(client, 80)).join(', ');
    return html`
      <div class="block tight">
        <div class="line"><h3>${label} transport</h3>${state}</div>
        <p class="hint">${purpose}</p>
        ${status?.detail ? html`<p>${lead}${status.detail}</p>` : nothing}
        ${clients ? html`<p>Clients: ${clients}</p>` : nothing}
        ${name === 'relay' ? this.#renderRelayControls() : nothing}
      </div>
    `;
  }

  #renderRelayControls(): TemplateResult {
    const { relay } = this.#bench.registry;
    const submit = (event: Event): void => {
      event.preventDefault();
      void this.#toggleRelay();
    };
    return html`
      <form class="actions relay" @submit=${submit}>
        <button class="button ${relay ? '' : 'primary'}">${relay ? 'Disconnect' : 'Connect'}</button>
        <label class="tick">
          Port
          <input inputmode="numeric" autocomplete="off" placeholder="9420"
            .value=${String(relay?.port ?? this.#port)} ?disabled=${Boolean(relay)}
            @input=${(event: Event) => (this.#port = typedIn(event))} />
        </label>
      </form>
      ${problemLine(this.#problem)}
    `;
  }

  async #toggleRelay(): Promise<void> {
    const { registry } = this.#bench;
    const port = this.#port.trim();
    this.#problem =
      !port || (/^\d+$/.test(port) && Number(port) >= 1 && Number(port) <= 65535)
        ? ''
        : 'A port is a number from 1 to 65535.';
    if (this.#problem) return;
    remember({ port });
    const wasJoined = registry.relay;
    try {
      const { joinRelay, leaveRelay } = await loadDialler();
      if (wasJoined) leaveRelay(registry);
      else joinRelay(registry, port);
    } catch (error) {
      this.#problem = messageOf(error);
    }
    this.#bench.update();
  }
}
