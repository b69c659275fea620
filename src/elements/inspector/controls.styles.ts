import { css } from 'lit';

/** Buttons and fields. */
export const controlStyles = css`
  .button {
    display: inline-flex;
    gap: 4px;
    align-items: center;
    justify-self: start;
    height: 30px;
    padding: 0 12px;
    border: 1px solid var(--edge);
    border-radius: 7px;
    font-weight: 550;
    white-space: nowrap;
  }
  .line > .button { flex: none; }
  .button:has(.icon) { padding-left: 8px; }
  .button:hover, .icon-button:hover { background: var(--raised); color: var(--text); }
  .button.primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--background);
    font-weight: 600;
  }
  .button.primary .icon { fill: currentColor; }
  .button[aria-disabled='true'] { opacity: 0.55; cursor: default; }
  .icon-button {
    display: grid;
    place-items: center;
    flex: none;
    width: 28px;
    height: 28px;
    border-radius: 7px;
    color: var(--muted);
  }
  .icon-button[aria-pressed='true'] { color: var(--accent); }
  .line .icon-button { margin-block: -4px; }
  .switch { display: flex; margin-left: auto; padding: 2px; border-radius: 8px; background: var(--line); }
  .switch button { height: 24px; padding: 0 10px; border-radius: 6px; font-size: 12px; font-weight: 550; }
  .switch [aria-pressed='true'] { background: var(--background); }

  input:not([type='checkbox']), select, textarea {
    width: 100%;
    min-width: 0;
    min-height: 32px;
    padding: 5px 9px;
    border: 1px solid var(--edge);
    border-radius: 7px;
    background: var(--background);
    outline-offset: -1px;
  }
  select {
    padding-right: 26px;
    background:
      linear-gradient(45deg, transparent 50%, var(--muted) 50%) right 14px center / 4px 4px no-repeat,
      linear-gradient(135deg, var(--muted) 50%, transparent 50%) right 10px center / 4px 4px no-repeat var(--background);
    appearance: none;
  }
  input:disabled, textarea:disabled { background: var(--raised); color: var(--muted); }
  ::placeholder { color: var(--muted); opacity: 1; }
  textarea { display: block; min-height: 54px; max-height: 320px; resize: vertical; field-sizing: content; }
  textarea.tall { min-height: 110px; }
  .field > [aria-invalid='true'] { border-color: var(--bad); outline-color: var(--bad); }
  .search { position: relative; flex: 1; }
  .search .icon { position: absolute; top: calc(50% - 8px); left: 9px; color: var(--muted); }
  .search input[type='search'] { padding-left: 31px; border-color: var(--line); background: var(--raised); }
  .field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; }
  .field > .line > .name { font-size: 12px; }
  .help:not(:has(p)) { display: none; }
  .nested { padding: 2px 0 2px 12px; border-left: 2px solid var(--line); }
  .tick { display: inline-flex; gap: 5px; align-items: center; min-height: 24px; font-size: 12px; }
  .tick input { accent-color: var(--accent); }
  .ticks { gap: 0 14px; }

  .draft label[for] { font-size: 12px; font-weight: 600; }
  .button.aside { color: inherit; font-size: inherit; }
  .keys { display: block; font-weight: 400; }
  kbd { color: var(--text); font: inherit; font-weight: 600; }

  /* A phone zooms in on a smaller field when it gets the focus. */
  @media (pointer: coarse) {
    input, select, textarea, input.mono, textarea.mono { font-size: 16px; }
    .keys { display: none; }
    .button, .icon-button { min-width: 36px; height: 36px; }
  }
`;
