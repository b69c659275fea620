import { getRegistry } from '../../core/registry/registry.js';
import type { Arguments, CallContext } from '../../core/tool.js';
import { wordsFor } from '../../core/registry/words.js';
import { part, sheetOf } from './parts.js';
import { linesOf, shownArguments } from './shown-values.js';
import { takeTurn } from '../turns.js';
import type { Subject } from '../subject.js';
import { CONFIRM_STYLES } from './confirm-styles.js';

/** `question` is shown in place of the description. */
export type Asked = Subject & { question?: string };

const ENGLISH = {
  'confirm-title': 'An AI agent asks for your permission',
  allow: 'Allow',
  decline: 'Decline',
};

function argumentList(input: Arguments): HTMLElement {
  const list = part('dl', 'arguments');
  for (const [name, value] of shownArguments(input)) {
    list.append(part('dt', 'name', name), Object.assign(part('dd', 'value', value), { dir: 'auto' }));
  }
  return list;
}

/**
 * The dialog in which a person allows or declines a call of a `<webmcp-tool>`.
 * The library creates it when it is needed.
 *
 * @tagname webmcp-confirm
 * @csspart dialog - The dialog.
 * @csspart title - Its heading.
 * @csspart tool - The tool's label, or else its name.
 * @csspart description - The text of `confirm`, or else the tool's description.
 * @csspart arguments - The list of arguments, each with a `name` and a `value`.
 * @csspart button - Both buttons, which are also `allow` and `decline`.
 * @cssprop --webmcp-accent - The background of Allow.
 * @cssprop --webmcp-on-accent - The text of Allow.
 * @cssprop --webmcp-background - The dialog's background.
 * @cssprop --webmcp-color - The dialog's text.
 */
class WebMCPConfirm extends HTMLElement {
  disconnectedCallback(): void {
    // A page swap takes the dialog with it, and the call must not wait for a dialog that nobody sees.
    this.shadowRoot?.querySelector('dialog')?.dispatchEvent(new Event('close'));
  }
}

function build(
  { element, name, title, description, question }: Asked,
  input: Arguments,
  decide: (allowed: boolean) => void,
): HTMLDialogElement {
  const words = (key: keyof typeof ENGLISH): string => wordsFor(getRegistry(), element, key, ENGLISH[key]);
  const details = Object.assign(part('div', 'details'), { id: 'details', tabIndex: 0 });
  details.append(
    Object.assign(part('p', 'tool', title ?? name), { id: 'tool' }),
    part('p', 'description', question ?? description),
    ...(Object.keys(input).length ? [argumentList(input)] : []),
  );
  const [decline, allow] = [
    part('button', 'button decline', words('decline')),
    part('button', 'button allow', words('allow')),
  ];
  decline.autofocus = true;
  decline.addEventListener('click', () => decide(false));
  // The second half of a double click would land on the dialog of the next call.
  allow.addEventListener('click', ({ isTrusted, detail }) => isTrusted && detail < 2 && decide(true));
  const buttons = part('div', 'buttons');
  buttons.append(decline, allow);

  const dialog = Object.assign(part('dialog', 'dialog'), { role: 'alertdialog' });
  dialog.setAttribute('aria-labelledby', 'title tool');
  dialog.setAttribute('aria-describedby', 'details');
  dialog.append(
    Object.assign(part('h2', 'title', words('confirm-title')), { id: 'title' }),
    details,
    buttons,
  );
  dialog.addEventListener('close', () => decide(false));
  // The page would take these for a press outside its open menu, where the target may be.
  for (const type of ['pointerdown', 'mousedown', 'click', 'keydown', 'focusin']) {
    dialog.addEventListener(type, (event) => event.stopPropagation());
  }
  return dialog;
}

async function isAllowed(action: Asked, input: Arguments, context: CallContext): Promise<boolean> {
  if (!customElements.get('webmcp-confirm')) customElements.define('webmcp-confirm', WebMCPConfirm);
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const host = document.createElement('webmcp-confirm');
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheetOf(CONFIRM_STYLES)];
  const dialog = root.appendChild(build(action, input, resolve));
  context.signal.addEventListener('abort', () => resolve(false));
  document.body.append(host);
  dialog.showModal();
  context.reportQuestion({
    text: linesOf(action.question ?? action.description, input),
    approve: dialog.querySelector('[part~=allow]')!,
    decline: () => resolve(false),
  });
  const allowed = await promise;
  // Closing first gives the focus back.
  dialog.close();
  host.remove();
  return allowed;
}

/**
 * Whether the person allows the call.
 * They are asked about one call at a time, and not about one that was withdrawn meanwhile.
 */
export async function askToAllow(action: Asked, input: Arguments, context: CallContext): Promise<boolean> {
  context.setWaiting(true);
  const release = await takeTurn(WebMCPConfirm, context.signal);
  try {
    // The person's time begins when it is this call's turn.
    context.setWaiting(true);
    return action.findTargets().length > 0 && (await isAllowed(action, input, context));
  } finally {
    release();
    context.setWaiting(false);
  }
}
