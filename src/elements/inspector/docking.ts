import { html, type TemplateResult } from 'lit';
import { getRegistry } from '../../core/registry/registry.js';
import { icons } from './icons.js';
import type { WebMCPInspector } from './inspector-element.js';
import { remember } from './preferences.js';
import { iconButton } from './widgets.js';

const POSITIONS = ['left', 'bottom', 'right'] as const;
export type Position = (typeof POSITIONS)[number];

/** The edge that the `position` attribute names. An unknown one is reported, and counts as the right. */
export function positionOf(host: WebMCPInspector): Position {
  const { diagnostics } = getRegistry();
  const given = host.position?.trim().toLowerCase() || 'right';
  // "bottom-right" means the right.
  const position = (['right', 'left', 'bottom'] as const).find((known) => given.includes(known));
  if (position) diagnostics.withdraw(host);
  else diagnostics.report('bad-position', `position="${given}" is unknown. Use right, left or bottom.`, host);
  return position ?? 'right';
}

export function renderDockButtons(host: WebMCPInspector, current: Position): TemplateResult {
  const dock = (position: Position): void => remember({ position: (host.position = position) });
  const buttons = POSITIONS.map((edge) =>
    iconButton(icons[edge], `Dock to the ${edge}`, () => dock(edge), edge === current),
  );
  return html`<div class="docks">${buttons}</div>`;
}
