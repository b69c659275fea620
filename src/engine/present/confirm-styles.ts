export const CONFIRM_STYLES = `
  :host { display: contents !important; --accent: var(--webmcp-accent, #4f46e5); }
  dialog {
    box-sizing: border-box; width: min(28rem, 100vw - 2rem); min-width: min(20em, 100vw - 2em); padding: 0; overflow: hidden;
    border: 1px solid color-mix(in srgb, currentColor 20%, transparent); border-radius: 12px; box-shadow: 0 16px 48px #0005;
    background: var(--webmcp-background, Canvas); color: var(--webmcp-color, CanvasText); pointer-events: auto;
    font-size: 16px; font-weight: 400; line-height: 1.45; text-align: start; overflow-wrap: anywhere;
  }
  dialog[open] { display: flex; flex-direction: column; }
  dialog::backdrop { background: #0007; }
  [part=title] { margin: 0; padding: 1.4em 1.5em .4em; font-size: 1em; font-weight: 400; }
  #details { padding-inline: 1.5em; overflow-y: auto; outline-offset: -2px; }
  #details > p { margin: 0; }
  [part=tool] { font-size: 1.2em; font-weight: 600; line-height: 1.3; }
  #details > [part=description] { margin-top: .35em; }
  [part=arguments] {
    display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: .4em 1em; margin: 1em 0 0; padding: .8em 1em;
    border-radius: 8px; background: color-mix(in srgb, currentColor 6%, transparent); font-size: .9375em;
  }
  dt { color: color-mix(in srgb, currentColor 72%, transparent); }
  dd { margin: 0; white-space: pre-wrap; font-weight: 500; }
  [part=buttons] { display: flex; flex-wrap: wrap; gap: .6em; justify-content: end; padding: 1.25em 1.5em 1.4em; }
  button {
    min-width: 6em; min-height: 2.6em; padding-inline: 1em; border-radius: 8px; font: inherit; font-weight: 600; cursor: pointer;
    border: 1px solid color-mix(in srgb, currentColor 45%, transparent); background: none; color: inherit;
  }
  [part~=allow] { border-color: transparent; background: var(--accent); color: var(--webmcp-on-accent, #fff); }
  :focus-visible { outline: 2px solid; outline-color: var(--webmcp-color, CanvasText); outline-offset: 2px; }`;
