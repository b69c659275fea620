import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { clip, counted, formatNumber } from '../../audit/wording.js';
import { icons } from './icons.js';
import type { Workbench } from './view.js';

export type Tone = 'plain' | 'good' | 'warn' | 'bad' | 'info';

const PAGE_SIZE = 40;
/** Laying out more than this stalls the page. Copying still takes all of it. */
const MAX_SHOWN_CHARACTERS = 20_000;
const COPIED_MS = 1500;

export const prettyJson = (value: unknown): string => JSON.stringify(value, null, 2) ?? '';
export const typedIn = (event: Event): string => (event.target as HTMLInputElement).value;

/** Ignores the second click of a double click, which would send again or land on the new Cancel button. */
export const onFirstClick =
  (action?: () => unknown) =>
  (event: MouseEvent): void =>
    void (event.detail > 1 ? event.preventDefault() : action?.());

/** Whether every word of the query is in the text. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => {
    const lowered = text.toLowerCase();
    return words.every((word) => lowered.includes(word));
  };
}

export const badge = (text: string, tone: Tone = 'plain'): TemplateResult =>
  html`<span class="badge ${tone}">${text}</span>`;

export const empty = (title: string, advice: unknown): TemplateResult =>
  html`<div class="empty"><strong>${title}</strong><p>${advice}</p></div>`;

export const hint = (text: unknown): TemplateResult => html`<p class="hint">${text}</p>`;

export const problemLine = (text?: string): unknown =>
  text ? html`<p class="problem" role="alert">${text}</p>` : nothing;

export const spinner = html`<span class="spinner"></span>`;

/** `label` names it for a screen reader, where `content` alone would not tell it from its like. */
export const button = (
  content: unknown,
  action: (event: MouseEvent) => unknown,
  label?: string,
): TemplateResult => html`
  <button type="button" class="button" aria-label=${label ?? nothing} @click=${action}>${content}</button>
`;

export const iconButton = (
  icon: TemplateResult,
  label: string,
  action: () => unknown,
  pressed?: boolean,
): TemplateResult => html`
  <button type="button" class="icon-button" title=${label} aria-label=${label}
    aria-pressed=${pressed ?? nothing} @click=${action}>
    ${icon}
  </button>
`;

export const locateButton = (bench: Workbench, element: Element, label: string): TemplateResult =>
  iconButton(icons.locate, `Show ${label} on the page`, () => bench.mark([element], label));

export const searchBox = (
  label: string,
  value: string,
  onInput: (value: string) => void,
): TemplateResult => html`
  <div class="search">
    ${icons.search}
    <input type="search" aria-label=${label} placeholder=${label} spellcheck="false" .value=${value}
      @input=${(event: Event) => onInput(typedIn(event))} />
  </div>
`;

async function copy(bench: Workbench, control: HTMLElement, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    control.dataset.feedback = 'Copied';
  } catch {
    // Plain http: pages have no clipboard, and a browser may deny it.
    getSelection()?.selectAllChildren(control.parentElement!.querySelector('pre')!);
    control.dataset.feedback = 'Selected: copy it with the keyboard';
  }
  bench.announce(control.dataset.feedback);
  setTimeout(() => delete control.dataset.feedback, COPIED_MS);
}

/** Text as it is, with a button that copies it. */
export function codeBlock(bench: Workbench, label: string, text: string): TemplateResult {
  const rest = text.length - MAX_SHOWN_CHARACTERS;
  return html`
    <div class="code">
      <pre role="group" tabindex="0" aria-label=${label}>${clip(text, MAX_SHOWN_CHARACTERS)}</pre>
      <button type="button" class="icon-button" title="Copy" aria-label="Copy ${label}"
        @click=${(event: Event) => copy(bench, event.currentTarget as HTMLElement, text)}>${icons.copy}</button>
    </div>
    ${rest > 0 ? html`<p class="hint">${counted(rest, 'more character')} not shown. Copy takes them all.</p>` : nothing}
  `;
}

export const disclosure = (title: unknown, content: unknown, open = false): TemplateResult =>
  html`<details ?open=${open}><summary>${icons.chevron}${title}</summary><div
    class="stack">${content}</div></details>`;

/** Draws the start of a long list, so that an update costs the same however long the list is. */
export class Pager {
  limit = PAGE_SIZE;

  reset(): void {
    this.limit = PAGE_SIZE;
  }

  render<Item>(
    items: Item[],
    keyOf: (item: Item) => unknown,
    renderItem: (item: Item) => unknown,
  ): TemplateResult {
    const rest = items.length - this.limit;
    const showMore = (): number => (this.limit += PAGE_SIZE);
    const more = html`<button class="more" @click=${showMore}>Show more (${formatNumber(rest)} left)</button>`;
    return html`
      <ul class="rows">${repeat(items.slice(0, this.limit), keyOf, renderItem)}</ul>
      ${rest > 0 ? more : nothing}
    `;
  }
}
