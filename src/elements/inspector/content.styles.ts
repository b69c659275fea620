import { css } from 'lit';

/** What the views are made of. */
export const contentStyles = css`
  h3, p, ul, dl, dd, pre { margin: 0; padding: 0; list-style: none; }
  h3 { font-size: 13px; font-weight: 600; }
  p { overflow-wrap: anywhere; }
  button, input, select, textarea { margin: 0; color: inherit; font: inherit; }
  button { padding: 0; border: 0; background: none; cursor: pointer; }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  /* Text */
  .mono, .name, .type, .source, code, pre { font-family: var(--mono); font-size: 12px; }
  .name { min-width: 0; font-size: 12.5px; font-weight: 600; overflow-wrap: anywhere; }
  .hint, .type, .summary, .aside { color: var(--muted); }
  .hint, .problem { font-size: 12px; }
  .problem { color: var(--bad); }
  .aside { flex: none; margin-left: auto; font-size: 11.5px; font-variant-numeric: tabular-nums; }
  .type, .source { font-size: 11px; }

  .plain { --tone: var(--muted); }
  .good { --tone: var(--good); }
  .warn { --tone: var(--warn); }
  .bad { --tone: var(--bad); }
  .info { --tone: var(--accent); }
  .badge, .count {
    flex: none;
    padding: 0 6px;
    border-radius: 5px;
    font-size: 11px;
    font-weight: 600;
    line-height: 18px;
    white-space: nowrap;
  }
  .badge, .count.bad { background: color-mix(in srgb, var(--tone) 11%, var(--background)); color: var(--tone); }
  .count {
    border-radius: 9px;
    background: var(--line);
    color: var(--text);
    font-variant-numeric: tabular-nums;
  }

  /* Layout */
  .line { display: flex; gap: 8px; align-items: center; min-width: 0; }
  .stack, .block, .detail, .nested, .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    align-content: start;
  }
  .block { padding: 14px 16px; border-bottom: 1px solid var(--line); }
  .block.tight { gap: 4px; }
  .badges, .actions, .ticks { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
  .toolbar {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    gap: 6px;
    align-items: center;
    padding: 10px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--background);
  }
  .toolbar select { width: auto; }
  .empty { max-width: 340px; margin: auto; padding: 48px 20px; text-align: center; }
  .empty p { margin-top: 4px; color: var(--muted); }

  /* Lists */
  .rows > li { border-bottom: 1px solid var(--line); }
  .row {
    display: grid;
    grid-template-columns: 16px minmax(0, 1fr);
    gap: 2px 6px;
    align-items: center;
    width: 100%;
    padding: 10px 16px 10px 10px;
    text-align: left;
    outline-offset: -2px;
  }
  .row:hover { background: var(--raised); }
  .row > :not(.icon) { grid-column: 2; }
  .row > .icon, summary .icon { color: var(--muted); transition: rotate 0.12s; }
  .open > .row > .icon, [open] > summary .icon { rotate: 90deg; }
  .open > .row .name { color: var(--accent); }
  .summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .open > .row > .summary { white-space: normal; overflow-wrap: anywhere; }
  .detail { gap: 14px; padding: 6px 16px 14px 32px; }
  .columns { gap: 16px 24px; }
  .more { width: 100%; padding: 12px; color: var(--accent); font-weight: 600; outline-offset: -2px; }

  summary {
    display: flex;
    gap: 4px;
    align-items: center;
    min-height: 26px;
    margin-left: -4px;
    border-radius: 6px;
    color: var(--muted);
    font-weight: 550;
    list-style: none;
    cursor: pointer;
  }
  summary:hover { color: var(--text); }
  details > .stack { padding: 4px 0 8px; }

  /* Answers */
  .code { position: relative; }
  pre {
    max-height: 280px;
    padding: 9px 36px 9px 11px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--raised);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    scrollbar-width: thin;
  }
  .code .icon-button { position: absolute; top: 5px; right: 6px; }
  [data-feedback]::before {
    content: attr(data-feedback);
    position: absolute;
    right: 100%;
    padding: 1px 7px;
    border-radius: 5px;
    background: var(--text);
    color: var(--background);
    font-size: 11px;
    white-space: nowrap;
  }
  .result img {
    justify-self: start;
    max-width: 100%;
    max-height: 240px;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  .pending {
    display: flex;
    gap: 8px;
    align-items: center;
    align-self: start;
    padding: 9px 11px;
    border: 1px dashed var(--edge);
    border-radius: 8px;
  }
  .spinner {
    display: block;
    flex: none;
    width: 12px;
    height: 12px;
    border: 2px solid var(--line);
    border-top-color: var(--accent);
    border-radius: 50%;
    animation: spin 0.8s linear infinite;
  }
  @keyframes spin { to { rotate: 1turn; } }

  /* Why not, and Status */
  .notes { display: grid; gap: 12px; }
  .note {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    padding-left: 10px;
    border-left: 2px solid color-mix(in srgb, var(--tone) 55%, var(--background));
  }
  .note .line { margin-bottom: 2px; }
  .relay { gap: 12px; margin-top: 6px; }
  .relay .tick input { width: 72px; }
  .figure { color: var(--muted); }
  .figure strong {
    margin-right: 2px;
    color: var(--text);
    font-size: 18px;
    font-weight: 650;
    letter-spacing: -0.02em;
  }
  .shares { display: grid; grid-template-columns: fit-content(55%) 1fr auto; gap: 4px 12px; }
  .shares li { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; }
  .shares .name { font-size: 12px; font-weight: 400; }
  progress {
    width: 100%;
    height: 5px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
    appearance: none;
  }
  progress::-webkit-progress-bar { background: none; }
  progress::-webkit-progress-value { border-radius: 3px; background: var(--accent); }
  progress::-moz-progress-bar { border-radius: 3px; background: var(--accent); }

  @container (min-width: 760px) {
    .columns { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  }
  @container (max-width: 400px) {
    .detail { padding-left: 16px; }
  }
  @media (prefers-reduced-motion: reduce) {
    .spinner { animation: none; }
    .row > .icon, summary .icon { transition: none; }
  }
`;
