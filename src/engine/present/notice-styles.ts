export const NOTICE_STYLES = `
  :host { display: block; margin-block: .75em; flex-basis: 100%; grid-column: 1 / -1; --accent: var(--webmcp-accent, #4f46e5); }
  :host([status=ok]) { --accent: var(--webmcp-ok, #15803d); }
  :host([status=rejected]), :host([status=unsure]) { --accent: var(--webmcp-error, #b91c1c); }
  :host([popover]) {
    position: fixed; inset: auto 0 1rem; width: min(32rem, 100vw - 2rem); margin: 0 auto; padding: 0; border: 0;
    border-radius: 6px; background: none; font-size: 16px; box-shadow: 0 6px 24px #0004;
  }
  [part=notice] {
    display: flex; flex-wrap: wrap; gap: .5em 1em; align-items: center; padding: .75em 1em; text-align: start;
    border: 1px solid var(--accent); border-inline-start-width: 4px; border-radius: 6px; font-size: max(14px, .9em); line-height: 1.4;
    background: var(--webmcp-background, Canvas); color: var(--webmcp-color, CanvasText);
  }
  [role=status] { flex: 1 1 16em; min-width: 0; }
  [part=text] { white-space: pre-line; overflow-wrap: anywhere; max-height: 14em; overflow-y: auto; }
  [part=heading]:has(+ [part=text]) { font-weight: 600; }
  button { font: inherit; color: inherit; background: none; border: 1px solid; border-radius: 6px; padding: .35em .9em; cursor: pointer; }
  a { color: inherit; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }`;
