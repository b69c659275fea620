import { pressSteps } from '../../../dom/press.js';
import { fireInput, fireKey, replaceText, setNatively } from '../../../dom/typing.js';
import { nextTask, rendering } from '../../../dom/waiting.js';
import { focusedElement, type BorrowedFocus } from '../../fill/focus.js';

/** The part of the engine's `Activity` that tells whether the page is still working on what we did. */
export interface PageWork {
  readonly isBusy: boolean;
  noteAction(): void;
  wake(): void;
  wakesWithin(ms: number): Promise<boolean>;
}

/** Why a widget cannot be given a value, in words for the agent. */
export class Refusal extends Error {}
/** The person went on typing, so the widget is worked again after they pause. */
export class Interrupted extends Error {}

/**
 * How long a page with no request or timer under way gets:
 * for what may not come, for what should, and before we refuse.
 */
export const PATIENCE_MS = { glance: 40, usual: 400, last: 1200 };
const MAX_WAIT_MS = 15_000;
/** A style can show an element with no mutation. */
const LOOK_AGAIN_MS = 16;

const FOCUSABLE = 'input,textarea,select,button,a[href],[tabindex],[contenteditable]';
const isInput = (element: Element): element is HTMLInputElement => element.matches('input,textarea');

/** Pointer and keys, as a person uses them. */
export class Hands {
  readonly scope: HTMLElement;
  readonly focus: BorrowedFocus;
  readonly #page: PageWork;
  readonly #signal: AbortSignal;

  constructor(scope: HTMLElement, page: PageWork, focus: BorrowedFocus, signal: AbortSignal) {
    this.scope = scope;
    this.#page = page;
    this.#signal = signal;
    this.focus = focus;
    const observer = new MutationObserver(() => page.wake());
    for (const root of new Set([document, scope.getRootNode()])) {
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** Waits until the person pauses, then takes the focus. */
  async begin(): Promise<void> {
    while (this.focus.msUntilPause > 0) {
      await this.#page.wakesWithin(this.focus.msUntilPause);
      this.#signal.throwIfAborted();
    }
    this.focus.borrow();
  }

  #checkTurn(): void {
    this.#signal.throwIfAborted();
    if (this.focus.wasTakenBack) throw new Interrupted();
  }

  /** Does one thing to the page, and lets it render. The timers that it sets count as work under way. */
  async act<Result>(action: () => Result): Promise<Result> {
    this.#checkTurn();
    this.#page.noteAction();
    this.focus.announceMoves();
    const result = action();
    this.focus.announceMoves();
    await rendering();
    return result;
  }

  /** The first truthy value of `read`, or nothing once the page has been idle for `patienceMs`. */
  async waitFor<Value>(read: () => Value, patienceMs = PATIENCE_MS.usual): Promise<Value | undefined> {
    await nextTask();
    const started = performance.now();
    for (let busyAt = started, isLast = false; ;) {
      this.#checkTurn();
      this.focus.announceMoves();
      const value = read();
      if (value) return value;
      const now = performance.now();
      if (this.#page.isBusy) busyAt = now;
      const isOver = now - busyAt >= patienceMs || now - started > MAX_WAIT_MS;
      // A long task may have used up the time while the page's next frame was waiting too.
      if (isOver && isLast) return undefined;
      isLast = isOver;
      await this.#page.wakesWithin(LOOK_AGAIN_MS);
    }
  }

  enter(element: HTMLElement): Promise<void> {
    this.focus.watch(element.ownerDocument.defaultView!);
    return this.act(() => element.focus({ preventScroll: true }));
  }

  async leave(): Promise<void> {
    await this.act(() => focusedElement()?.blur());
    await nextTask();
  }

  /** A link that serves as an option or a button must not take the tab anywhere. */
  async click(element: Element): Promise<void> {
    const [hover, down, up] = pressSteps(element);
    await this.act(hover);
    const movesFocus = await this.act(down);
    const focusable = element.closest<HTMLElement>(FOCUSABLE);
    if (movesFocus && focusable) await this.enter(focusable);
    const stay = (event: Event): void => event.preventDefault();
    if (element.closest('a[href]:not([href^=javascript])')) addEventListener('click', stay);
    await this.act(up).finally(() => removeEventListener('click', stay));
    await nextTask();
  }

  /** Presses a key that types nothing. Says whether the page handled it. */
  async key(element: Element, key: string, modifiers?: KeyboardEventInit): Promise<boolean> {
    const passed = await this.act(() => fireKey(element, 'keydown', key, modifiers));
    const isHandled =
      !passed || (key === 'Enter' && !(await this.act(() => fireKey(element, 'keypress', key))));
    await this.act(() => fireKey(element, 'keyup', key, modifiers));
    return isHandled;
  }

  /** An editing command acts wherever the focus is, which must not be the person's own field. */
  edit(element: HTMLElement, command: string, data?: string): Promise<boolean> {
    return this.act(
      () =>
        Boolean(focusedElement()?.contains(element)) &&
        element.ownerDocument.execCommand(command, false, data),
    );
  }

  selectAll(element: HTMLElement): Promise<void> {
    return this.act(() =>
      isInput(element) ? element.select() : element.ownerDocument.getSelection()?.selectAllChildren(element),
    );
  }

  /** Puts `text` in place of the selection, unless the page does so itself. With no text it deletes. */
  async insert(element: HTMLElement, text: string): Promise<void> {
    const inputType = text ? 'insertText' : 'deleteContentBackward';
    if (!(await this.act(() => fireInput(element, 'beforeinput', inputType, text || null)))) return;
    if (!isInput(element)) return void (await this.edit(element, text ? 'insertText' : 'delete', text));
    await this.act(() => {
      const value: string = Reflect.get(Object.getPrototypeOf(element), 'value', element);
      const [start, end] = [element.selectionStart ?? value.length, element.selectionEnd ?? value.length];
      setNatively(element, 'value', value.slice(0, start) + text + value.slice(end));
      if (element.selectionStart !== null) {
        element.setSelectionRange(start + text.length, start + text.length);
      }
      fireInput(element, 'input', inputType, text || null);
    });
  }

  async clear(element: HTMLElement): Promise<void> {
    await this.selectAll(element);
    if (await this.act(() => fireKey(element, 'keydown', 'Backspace'))) await this.insert(element, '');
    await this.act(() => fireKey(element, 'keyup', 'Backspace'));
  }

  /** Key by key, for masks. */
  async type(element: HTMLElement, text: string): Promise<void> {
    for (const character of text) {
      const passed = await this.act(
        () => fireKey(element, 'keydown', character) && fireKey(element, 'keypress', character),
      );
      if (passed) await this.insert(element, character);
      await this.act(() => fireKey(element, 'keyup', character));
      await nextTask();
    }
  }

  /** In one edit, so that a search asks its server once. */
  async replace(element: HTMLElement, text: string): Promise<void> {
    await this.enter(element);
    if (isInput(element)) return this.act(() => replaceText(element, text));
    await this.selectAll(element);
    await this.insert(element, text);
  }

  /**
   * Closes a popup as a person would. Escape comes last, since it may also close a dialog around the form.
   */
  async dismiss(isOpen: () => boolean): Promise<void> {
    const holder = focusedElement();
    await this.leave();
    // A press on a drop zone would open the file chooser.
    if (isOpen() && !/drop/i.test(this.scope.getAttribute('class') ?? '')) {
      for (const step of pressSteps(this.scope).slice(1)) await this.act(step);
      await nextTask();
    }
    if (
      isOpen() &&
      holder?.isConnected &&
      holder.closest('[aria-expanded=true],[role=listbox],[role=dialog]:not(:has(form))')
    ) {
      await this.key(holder, 'Escape');
    }
  }
}
