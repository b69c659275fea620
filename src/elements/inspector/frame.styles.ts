import { css } from 'lit';

/**
 * The theme, the panel and its tabs. Sizes are in px, because a page may set its root font size to anything.
 */
export const frameStyles = css`
  :host { display: contents; }
  :host([hidden]) { display: none; }

  .theme {
    all: initial;
    display: contents;
    direction: ltr;
    color-scheme: var(--webmcp-inspector-color-scheme, light dark);
    --size: var(--webmcp-inspector-size, 440px);
    --background: var(--webmcp-inspector-background, light-dark(#fff, #17181f));
    --text: var(--webmcp-inspector-color, light-dark(#1b1c24, #ebecf2));
    --accent: var(--webmcp-inspector-accent, light-dark(#4f46e5, #a5b0ff));
    --mono: var(--webmcp-inspector-code-font, ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace);
    --muted: color-mix(in srgb, var(--text) 70%, var(--background));
    --edge: color-mix(in srgb, var(--text) 26%, var(--background));
    --line: color-mix(in srgb, var(--text) 11%, var(--background));
    --raised: color-mix(in srgb, var(--text) 4%, var(--background));
    --good: light-dark(#0f6f3f, #6fdca3);
    --warn: light-dark(#8a4d00, #f5c365);
    --bad: light-dark(#b42318, #ff9d94);
    --shadow: 0 0 32px light-dark(#1b1c241a, #0008);
    color: var(--text);
    font: 13px/1.5 var(--webmcp-inspector-font, Inter, system-ui, sans-serif);
  }

  .theme * { box-sizing: border-box; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }

  .layer {
    inset: 0 auto auto 0;
    width: 0;
    height: 0;
    padding: 0;
    border: 0;
    overflow: visible;
    color: inherit;
    background: none;
  }

  .marker {
    position: fixed;
    border-radius: 4px;
    outline: 2px solid var(--accent);
    outline-offset: 4px;
    background: color-mix(in srgb, var(--accent) 7%, transparent);
    pointer-events: none;
  }
  .marker::before {
    content: attr(data-label);
    position: absolute;
    right: -6px;
    bottom: calc(100% + 8px);
    padding: 1px 7px;
    border-radius: 5px;
    background: var(--accent);
    color: var(--background);
    font: 600 11px/18px var(--mono);
    white-space: nowrap;
  }

  .logo {
    display: grid;
    place-items: center;
    flex: none;
    width: 24px;
    height: 24px;
    border-radius: 7px;
    background: var(--accent);
    color: var(--background);
  }

  .corner {
    position: fixed;
    right: 16px;
    bottom: 16px;
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 7px 12px 7px 7px;
    border: 1px solid var(--edge);
    border-radius: 12px;
    background: var(--background);
    box-shadow: var(--shadow);
    font-weight: 600;
    white-space: nowrap;
  }
  .corner.left { right: auto; left: 16px; }
  .corner.top { top: 16px; bottom: auto; }
  .bar { max-width: calc(100vw - 32px); padding-right: 7px; white-space: normal; }

  .panel {
    position: fixed;
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 0 solid var(--line);
    background: var(--background);
    box-shadow: var(--shadow);
    container-type: inline-size;
  }
  .panel[hidden] { visibility: hidden; }
  .panel.right { inset: 0 0 0 auto; width: min(var(--size), 100vw); border-left-width: 1px; }
  .panel.left { inset: 0 auto 0 0; width: min(var(--size), 100vw); border-right-width: 1px; }
  .panel.bottom { inset: auto 0 0; height: min(var(--size), 100dvh); border-top-width: 1px; }
  .panel.inline {
    position: relative;
    width: 100%;
    min-width: 260px;
    height: var(--size);
    border-width: 1px;
    border-radius: 12px;
    box-shadow: none;
  }

  .header { display: flex; gap: 8px; align-items: center; flex: none; height: 46px; padding: 4px 10px 0 16px; }
  .header h2 {
    flex: 1;
    margin: 0;
    font-size: 14px;
    font-weight: 650;
    letter-spacing: -0.01em;
    white-space: nowrap;
  }
  .header h2 span { color: var(--muted); font-weight: 450; }
  .docks { display: flex; }

  .tabs {
    display: flex;
    flex: none;
    padding: 0 8px;
    overflow-x: auto;
    box-shadow: inset 0 -1px var(--line);
    scrollbar-width: none;
  }
  .tabs button {
    display: flex;
    gap: 5px;
    align-items: center;
    height: 38px;
    padding: 0 9px;
    color: var(--muted);
    font-weight: 550;
    white-space: nowrap;
    outline-offset: -4px;
  }
  .tabs button:hover { color: var(--text); }
  .tabs [aria-selected='true'] { color: var(--text); box-shadow: inset 0 -2px var(--accent); }

  .view {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    overscroll-behavior: contain;
    outline-offset: -2px;
    scroll-padding: 56px 0 16px;
    scrollbar-width: thin;
  }
  .inline .view { overscroll-behavior: auto; }

  @container (max-width: 400px) {
    .tabs { padding: 0 4px; }
    .tabs button { flex: auto; justify-content: center; gap: 4px; padding: 0 5px; }
    .tabs .count:not(.bad) { display: none; }
  }

  @media (max-width: 640px) {
    .panel:is(.right, .left, .bottom) {
      inset: auto 0 0;
      width: auto;
      height: 62dvh;
      border-width: 1px 0 0;
      border-radius: 16px 16px 0 0;
    }
    .docks { display: none; }
  }
  @media (forced-colors: active) {
    .tabs [aria-selected='true'], [aria-pressed='true'] { border-bottom: 2px solid; }
  }
  @media print {
    .layer { display: none; }
  }
`;
