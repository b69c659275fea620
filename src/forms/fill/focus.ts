import { fireFocus } from '../../dom/typing.js';

/** A person who pressed a key less than this long ago is still typing. */
const TYPING_PAUSE_MS = 1000;

/** The element that has the focus, through open shadow roots and frames of this origin. */
export function focusedElement(root: Document | ShadowRoot = document): HTMLElement | undefined {
  const active = root.activeElement as HTMLIFrameElement | null;
  const inner = active?.shadowRoot ?? active?.contentDocument;
  return (inner && focusedElement(inner)) || (active && active !== document.body ? active : undefined);
}

/** Returns the function that puts the focus and the selection back as they are now. */
function markPlace(): () => void {
  const holder = focusedElement() as HTMLInputElement | undefined;
  const { selectionStart, selectionEnd, selectionDirection } = holder ?? {};
  const selection = (holder?.ownerDocument ?? document).getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
  return () => {
    if (focusedElement() !== holder) {
      focusedElement()?.blur();
      if (document.activeElement instanceof HTMLIFrameElement) window.focus();
      holder?.focus({ preventScroll: true });
    }
    if (typeof selectionStart === 'number') {
      holder!.setSelectionRange(selectionStart, selectionEnd!, selectionDirection!);
    } else {
      selection?.removeAllRanges();
      if (range) selection?.addRange(range);
    }
  };
}

/**
 * The real focus.
 * It belongs to the person, but widgets need it, and some scripts take it when their field changes.
 */
export class BorrowedFocus {
  /** The person pressed a key or a pointer while we had the focus, and got it back. */
  wasTakenBack = false;
  #restore?: () => void;
  #holder?: HTMLElement;
  #typedAt = -Infinity;
  /** The element that the page last heard had the focus. */
  #announced = focusedElement();
  readonly #watched = new Set<Window>();
  readonly #signal: AbortSignal;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    this.watch(window);
    signal.addEventListener('abort', () => this.giveBack());
  }

  /** A frame's events do not reach this window. */
  watch(view: Window): void {
    if (this.#watched.has(view)) return;
    this.#watched.add(view);
    const options = { capture: true, signal: this.#signal };
    view.addEventListener('focusin', () => (this.#announced = focusedElement()), options);
    view.addEventListener('focusout', () => (this.#announced = undefined), options);
    view.addEventListener(
      'keydown',
      (event) => {
        if (!event.isTrusted) return;
        this.#typedAt = performance.now();
        if (!this.#restore) return;
        this.wasTakenBack = true;
        if (focusedElement() === this.#holder) return void (this.#restore = undefined);
        // The browser types a key into whatever has the focus after this event.
        event.stopImmediatePropagation();
        this.giveBack();
      },
      options,
    );
    view.addEventListener(
      'pointerdown',
      (event) => {
        if (!event.isTrusted || !this.#restore) return;
        this.#restore = undefined;
        this.wasTakenBack = true;
      },
      options,
    );
  }

  get msUntilPause(): number {
    return this.#typedAt + TYPING_PAUSE_MS - performance.now();
  }

  borrow(): void {
    if (!this.#restore) [this.#holder, this.#restore] = [focusedElement(), markPlace()];
    this.wasTakenBack = false;
  }

  /** A window in the background moves the focus without events, and widgets open and commit on them. */
  announceMoves(): void {
    const [from, to] = [this.#announced, focusedElement()];
    if (from === to) return;
    if (from) fireFocus(from, false);
    if (to) fireFocus(to, true);
    this.#announced = to;
  }

  giveBack(): void {
    if (!this.#restore) return;
    this.#restore();
    this.#restore = undefined;
    this.announceMoves();
  }
}
