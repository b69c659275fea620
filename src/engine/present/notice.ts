import { getRegistry } from '../../core/registry/registry.js';
import { wordsFor } from '../../core/registry/words.js';

const ENGLISH = {
  filled: 'An AI agent filled in the marked fields. Check them, then send the form or decline.',
  decline: 'Decline',
  send: 'Send',
  ok: 'Done',
  sent: 'Sent',
  rejected: 'The site did not accept this',
  open: 'Open the result',
  dismiss: 'Dismiss',
};

type Word = keyof typeof ENGLISH;

const STYLES = `
  :host { display: block; margin-block: .75em; flex-basis: 100%; grid-column: 1 / -1; --accent: var(--webmcp-accent, #4f46e5); }
  :host([status=ok]) { --accent: var(--webmcp-ok, #15803d); }
  :host([status=rejected]) { --accent: var(--webmcp-error, #b91c1c); }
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

const FILLED = 'data-webmcp-filled';
const FILLED_STYLE = `[${FILLED}] { outline: 2px dashed var(--webmcp-accent, #4f46e5); outline-offset: 2px; }`;

export function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export function part<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  text = '',
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.setAttribute('part', name);
  element.textContent = text;
  return element;
}

export interface NoticeContent {
  /** Also its `status` attribute, for styling. */
  heading: Word;
  text?: string;
  link?: { href: string; download?: string };
  buttons: Partial<Record<Word, () => void>>;
}

/** Nothing can be shown between a table's rows. */
const anchorOf = (form: HTMLFormElement): Element =>
  form.matches(':is(table,tbody,tr) > form') ? form.closest('table')! : form;

export function removeNotice(form: HTMLFormElement): void {
  const before = anchorOf(form).previousElementSibling;
  if (before?.localName === 'webmcp-notice') before.remove();
}

/** Shows a notice above the form, in place of any earlier one. `tool` may replace its words. */
export function showNotice(
  form: HTMLFormElement,
  tool: Element,
  { heading, text, link, buttons }: NoticeContent,
): HTMLElement {
  const words = (key: Word): string => wordsFor(getRegistry(), tool, key, ENGLISH[key]);
  const host = document.createElement('webmcp-notice');
  host.setAttribute('status', heading);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheetOf(STYLES)];
  const box = root.appendChild(part('div', 'notice'));
  const message = box.appendChild(
    Object.assign(part('div', 'message'), { role: 'status', ariaBusy: 'true' }),
  );
  message.append(
    part('div', 'heading', words(heading)),
    ...(text ? [Object.assign(part('div', 'text', text), { tabIndex: 0 })] : []),
  );
  if (link) box.append(Object.assign(part('a', 'link', link.download ?? words('open')), link));
  for (const [key, action] of Object.entries(buttons)) {
    box.appendChild(part('button', `button ${key}`, words(key as Word))).addEventListener('click', action);
  }
  removeNotice(form);
  anchorOf(form).before(host);
  // Screen readers announce a live region's change, not its arrival.
  requestAnimationFrame(() => (message.ariaBusy = 'false'));
  return host;
}

/** Outlines the elements until `signal` aborts. */
export function markFilled(elements: Element[], signal: AbortSignal): void {
  const sheet = sheetOf(FILLED_STYLE);
  const roots = new Set(elements.map((element) => element.getRootNode() as Document));
  for (const root of roots) root.adoptedStyleSheets.push(sheet);
  for (const element of elements) element.setAttribute(FILLED, '');
  signal.addEventListener('abort', () => {
    for (const root of roots)
      {root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);}
    for (const element of elements) element.removeAttribute(FILLED);
  });
}
