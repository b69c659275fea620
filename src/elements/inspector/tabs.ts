import { html, nothing, type TemplateResult } from 'lit';
import type { View } from './view.js';

export const CURRENT_TAB = '[role=tab][aria-selected=true]';

/** The row of tabs, and the view of the current one. `show` hears whether the choice came by an arrow key. */
export function renderTabs(
  views: View[],
  current: View,
  show: (view: View, byKey: boolean) => void,
): TemplateResult {
  const currentIndex = views.indexOf(current);
  const move = (event: KeyboardEvent): void => {
    const next = { ArrowLeft: currentIndex - 1, ArrowRight: currentIndex + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    show(views.at(next % views.length)!, true);
  };
  const renderTab = (view: View, index: number): TemplateResult => {
    const count = view.count?.();
    return html`
      <button id="tab-${index}" part="tab" role="tab" aria-controls="view" aria-selected=${view === current}
        tabindex=${view === current ? 0 : -1} @click=${() => show(view, false)}>
        ${view.label} ${count ? html`<span class="count ${view.countsFaults ? 'bad' : ''}">${count}</span>` : nothing}
      </button>
    `;
  };
  return html`
    <div class="tabs" role="tablist" aria-label="Views" @keydown=${move}>${views.map(renderTab)}</div>
    <div class="view" part="view" id="view" role="tabpanel" tabindex="0" aria-labelledby="tab-${currentIndex}">
      ${current.render()}
    </div>
  `;
}
