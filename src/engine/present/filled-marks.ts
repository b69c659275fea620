import { sheetOf } from './parts.js';

const FILLED = 'data-webmcp-filled';
const STYLE = `[${FILLED}] { outline: 2px dashed var(--webmcp-accent, #4f46e5); outline-offset: 2px; }`;

/** Outlines the elements until `signal` aborts. */
export function markFilled(elements: Element[], signal: AbortSignal): void {
  const sheet = sheetOf(STYLE);
  const roots = new Set(elements.map((element) => element.getRootNode() as Document));
  for (const root of roots) root.adoptedStyleSheets.push(sheet);
  for (const element of elements) element.setAttribute(FILLED, '');
  signal.addEventListener('abort', () => {
    for (const root of roots) {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    }
    for (const element of elements) element.removeAttribute(FILLED);
  });
}
