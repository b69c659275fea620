import { html, type TemplateResult } from 'lit';
import { clip } from '../../audit/wording.js';
import { PRESSABLE } from '../../discover/buttons.js';
import { meantBy } from '../../discover/discover.js';
import { TABLES } from '../../discover/regions.js';
import { textOf } from '../../dom/labels.js';
import { childrenOf, closest, isElement, isText, lineOf, matches, parentOf, tagOf } from '../../dom/tree.js';
import type { Marker } from './marker.js';
import type { Workbench } from './view.js';
import { button } from './widgets.js';

/** A `part` is something to make a tool of. A `message` is any text, for `result` or `error`. */
export type Wanted = 'part' | 'message';

const PARTS = `form,${TABLES},${PRESSABLE},main,section,article,aside,ul,ol,dl,[role=region]`;
/** The page must not act on the press that picks. */
const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick'];
/** Preventing these would also stop a finger from scrolling. */
const TOUCH_EVENTS = ['touchstart', 'touchend'];
const DOUBLE_CLICK_MS = 1000;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const isVisible = (element: Element): boolean => Element.prototype.checkVisibility.call(element);
const hasOwnText = (element: Element): boolean =>
  childrenOf(element).some((child) => isText(child) && child.data.trim());

/** Widens an inline element, such as a bold word, to the block that holds it. */
const blockAround = (element: Element): Element =>
  [...lineOf(element)].find(
    (one) => getComputedStyle(one).display !== 'inline' || matches(one, '[id],[role]'),
  ) ?? element;

function meaningOf(pointed: Element, wanted: Wanted): Element {
  const part = wanted === 'part' ? meantBy(pointed) : pointed;
  return wanted === 'part' && matches(part, PARTS) ? part : blockAround(part);
}

function nounFor(element: Element): string {
  if (matches(element, TABLES)) return 'table';
  if (matches(element, PRESSABLE)) return tagOf(element) === 'a' ? 'link' : 'button';
  return tagOf(element) === 'form' ? 'form' : `<${tagOf(element)}>`;
}

interface Picking {
  wanted: Wanted;
  question: string;
  /** What was chosen, followed by each container that the person has widened it to. */
  line: Element[];
  finish(picked?: Element): void;
}

/** Lets the person choose an element of the page, with the pointer or the keyboard. */
export class Picker {
  readonly #bench: Workbench;
  readonly #marker: Marker;
  readonly #root: ShadowRoot;
  #picking?: Picking;

  constructor(bench: Workbench, marker: Marker, root: ShadowRoot) {
    this.#bench = bench;
    this.#marker = marker;
    this.#root = root;
  }

  /** Gives nothing if the person gives up. */
  pick(wanted: Wanted, question: string): Promise<Element | undefined> {
    this.cancel();
    this.#marker.clear();
    return new Promise((resolve) => {
      const listening = new AbortController();
      const finish = (picked?: Element): void => {
        listening.abort();
        this.#picking = undefined;
        this.#marker.clear();
        this.#bench.update();
        resolve(picked);
      };
      this.#listen((this.#picking = { wanted, question, line: [], finish }), listening.signal);
      this.#bench.announce(`${question} Tab moves on, Up widens, Enter picks, Escape cancels.`);
    });
  }

  cancel(): void {
    this.#picking?.finish();
  }

  /** What stands in for the panel while the person picks. */
  render(): TemplateResult | undefined {
    return (
      this.#picking &&
      html`
      <span>
        ${this.#picking.question}
        <span class="keys hint">
          <kbd>Tab</kbd> next · <kbd>↑</kbd> wider · <kbd>↓</kbd> narrower · <kbd>Enter</kbd> picks
        </span>
      </span>
      ${button('Cancel', () => this.cancel())}
    `
    );
  }

  #listen(picking: Picking, signal: AbortSignal): void {
    const onPage = (type: string, listener: (event: Event, target: Element) => void): void => {
      const filtered = (event: Event): void => {
        const [target] = event.composedPath();
        if (target instanceof Element && !this.#root.contains(target)) listener(event, target);
      };
      addEventListener(type, filtered, { capture: true, signal });
    };
    onPage('pointerover', (_, target) => this.#choose(picking, [meaningOf(target, picking.wanted)], false));
    for (const type of TOUCH_EVENTS) onPage(type, (event) => event.stopImmediatePropagation());
    for (const type of PRESS_EVENTS) onPage(type, (event, target) => this.#onPress(picking, event, target));
    addEventListener('keydown', (event) => this.#onKey(picking, event), { capture: true, signal });
  }

  #onPress({ wanted, line, finish }: Picking, event: Event, target: Element): void {
    swallow(event);
    // A disabled button gets no click.
    const isDisabled = Boolean(closest(target, ':disabled:not(fieldset)'));
    if (event.type !== (isDisabled ? 'pointerup' : 'click')) return;
    const pointed = meaningOf(target, wanted);
    finish(line[0] === pointed ? line.at(-1) : pointed);
    // Picking is over, so the second half of a double click would really press the button.
    const swallowRepeat = (again: Event): void => void ((again as MouseEvent).detail > 1 && swallow(again));
    const signal = AbortSignal.timeout(DOUBLE_CLICK_MS);
    for (const type of PRESS_EVENTS) addEventListener(type, swallowRepeat, { capture: true, signal });
  }

  #onKey(picking: Picking, event: KeyboardEvent): void {
    const { line, finish } = picking;
    const current = line.at(-1);
    const moveTo = (next?: Element, kept: Element[] = []): void =>
      next && this.#choose(picking, [...kept, next], true);
    const actions: Record<string, () => unknown> = {
      Escape: () => finish(),
      // Enter may still be down from pressing the button that began this.
      Enter: () => current && !event.repeat && finish(current),
      Tab: () => moveTo(this.#neighbour(picking, event.shiftKey ? -1 : 1)),
      ArrowRight: () => moveTo(this.#neighbour(picking, 1)),
      ArrowLeft: () => moveTo(this.#neighbour(picking, -1)),
      ArrowUp: () => current && current !== document.body && moveTo(parentOf(current), line),
      ArrowDown: () =>
        moveTo(
          line.at(-2) ?? (current && childrenOf(current).filter(isElement).find(isVisible)),
          line.slice(0, -2),
        ),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    swallow(event);
    actions[event.key]!();
  }

  /** The next or previous candidate in the page's order. Past the last comes the first. */
  #neighbour({ wanted, line: [current] }: Picking, step: 1 | -1): Element | undefined {
    const found = this.#bench.page.findAll(wanted === 'part' ? PARTS : ':not(html,body)');
    const shown = found.filter((element) => (wanted === 'part' || hasOwnText(element)) && isVisible(element));
    const candidates = [...new Set(shown.map((element) => meaningOf(element, wanted)))];
    const index = current ? candidates.indexOf(current) : -1;
    return candidates.at((index < 0 ? Math.min(step, 0) : index + step) % candidates.length);
  }

  #choose(picking: Picking, line: Element[], byKeyboard: boolean): void {
    picking.line = line;
    const element = line.at(-1)!;
    this.#marker.show([element], nounFor(element), { scrolls: byKeyboard });
    if (byKeyboard) this.#bench.announce(`${nounFor(element)}: ${clip(textOf(element), 80)}`);
  }
}
