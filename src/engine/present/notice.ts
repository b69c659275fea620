import { getRegistry } from '../../core/registry/registry.js';
import { wordsFor } from '../../core/registry/words.js';
import { isFormShown } from '../../dom/controls.js';
import { focusedElement } from '../../dom/tree.js';
import { NOTICE_STYLES } from './notice-styles.js';
import { part, sheetOf } from './parts.js';

const ENGLISH = {
  filled: 'An AI agent filled in the marked fields. Check them, then send the form or decline.',
  proposed: 'An AI agent asks to make this change, which the page sends at once.',
  expired: 'The AI agent is no longer waiting. What it filled in is still in the form.',
  sending: 'Sending…',
  ok: 'Done',
  sent: 'Sent',
  unsure: 'The site has not confirmed this',
  rejected: 'The site did not accept this',
  decline: 'Decline',
  send: 'Send',
  undo: 'Undo',
  open: 'Open the result',
  dismiss: 'Dismiss',
};

type Word = keyof typeof ENGLISH;

export interface NoticeContent {
  /** Also its `status` attribute, for styling. */
  heading: Word;
  text?: string;
  link?: { href: string; download?: string };
  /** Escape presses `decline` or `dismiss`. Each button also removes the notice. */
  buttons: Partial<Record<Word, () => unknown>>;
}

export interface NoticePlace {
  /** The form that the notice stands above. Without one it floats at the foot of the window. */
  form?: HTMLElement;
  /** The tool's markup, which may replace the words. */
  tool: Element;
}

export interface Notice {
  host: HTMLElement;
  button(word: Word): HTMLElement;
  remove(): void;
}

const shown = new WeakMap<Node, Notice>();

export const removeNotice = (form: HTMLElement | undefined): void => shown.get(form ?? document)?.remove();

/** Nothing can be shown between a table's rows. */
const anchorOf = (form: HTMLElement): Element =>
  form.matches('tr,td,tbody,:is(table,tbody,tr) > form') ? form.closest('table')! : form;

/** The middle of the window is clear of a site's fixed header and footer. */
export function bringIntoView(element: Element): void {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  const isClear = (y: number): boolean => element.contains(root.elementFromPoint((left + right) / 2, y));
  if (!isClear(top + 2) || !isClear(bottom - 2)) {
    element.scrollIntoView({ block: 'center', behavior: 'instant' });
  }
}

function onEscape({ form }: NoticePlace, host: HTMLElement, signal: AbortSignal, act: () => void): void {
  const listener = (event: KeyboardEvent): void => {
    const path = event.composedPath();
    const target = path[0] as Element;
    // An open list or another field has the first claim to the key.
    const isNear =
      path.includes(host) || path.includes(form!) || !target.matches?.('input,textarea,select,dialog *');
    const isTaken = event.defaultPrevented || event.isComposing || target.ariaExpanded === 'true';
    if (event.key === 'Escape' && isNear && !isTaken) act();
  };
  addEventListener('keydown', listener, { signal });
}

function build(tool: Element, { heading, text, link }: NoticeContent): [host: HTMLElement, box: HTMLElement] {
  const host = document.createElement('webmcp-notice');
  host.setAttribute('status', heading);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheetOf(NOTICE_STYLES)];
  const box = root.appendChild(part('div', 'notice'));
  const message = box.appendChild(
    Object.assign(part('div', 'message'), { role: 'status', ariaBusy: 'true' }),
  );
  message.append(part('div', 'heading', wordOf(tool, heading)));
  if (text) message.append(Object.assign(part('div', 'text', text), { tabIndex: 0, dir: 'auto' }));
  if (link) box.append(Object.assign(part('a', 'link', link.download ?? wordOf(tool, 'open')), link));
  // Screen readers announce a live region's change, not its arrival.
  requestAnimationFrame(() => (message.ariaBusy = 'false'));
  return [host, box];
}

const wordOf = (tool: Element, key: Word): string => wordsFor(getRegistry(), tool, key, ENGLISH[key]);

/**
 * Shows a notice in place of the one that stood there.
 * The focus stays where it is, and returns there if it was in the notice.
 */
export function showNotice(place: NoticePlace, content: NoticeContent): Notice {
  removeNotice(place.form);
  const form = place.form && isFormShown(place.form) ? place.form : undefined;
  if (!form) removeNotice(undefined);
  const [host, box] = build(place.tool, content);
  const listening = new AbortController();
  let focusedBefore = focusedElement();
  host.addEventListener(
    'focusin',
    ({ relatedTarget }) => (focusedBefore = (relatedTarget as HTMLElement) ?? focusedBefore),
  );
  const notice: Notice = {
    host,
    button: (word) => box.querySelector(`[part~=${word}]`)!,
    remove() {
      if (host.shadowRoot!.activeElement) focusedBefore?.focus({ preventScroll: true });
      listening.abort();
      host.remove();
    },
  };
  for (const [word, action] of Object.entries(content.buttons)) {
    const press = (): void => {
      notice.remove();
      action();
    };
    box
      .appendChild(part('button', `button ${word}`, wordOf(place.tool, word as Word)))
      .addEventListener('click', press);
    if (word === 'decline' || word === 'dismiss') {
      onEscape(place, host, listening.signal, () => host.isConnected && press());
    }
  }
  shown.set(form ?? document, notice);
  // From the prototype, since a field may be named "before".
  if (form) Element.prototype.before.call(anchorOf(form), host);
  else {
    // The top layer is above whatever the page has fixed to the window.
    document.body.append(Object.assign(host, { popover: 'manual' }));
    host.showPopover();
  }
  return notice;
}
