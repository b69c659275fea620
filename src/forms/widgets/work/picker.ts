// Opens a list, finds an option by looking, searching or scrolling, and presses it.
import { describeChoices, type Option } from '../../model/choices.js';
import type { Widget } from '../../model/widget.js';
import { linesOf, textIn } from '../looks.js';
import { searchBoxOf, type OptionElement } from '../options.js';
import { PATIENCE_MS, Refusal, type Hands } from './hands.js';
import { Popup } from './popup.js';

const MAX_SCROLLS = 300;
const CREATES = /^(create|add)\b/i;

/** A pointer lands on the innermost element, and some lists listen only there. */
function wordsIn(option: Element): Element {
  const first = [...option.childNodes].find((node) => !(node instanceof Comment) && node.textContent?.trim());
  return first instanceof HTMLElement && first.checkVisibility() ? wordsIn(first) : option;
}

export class Picker {
  readonly popup: Popup;
  /** Every option that has been on show, for a refusal to list. */
  readonly seen = new Map<string, Option>();
  readonly #widget: Widget;
  readonly #hands: Hands;

  constructor(widget: Widget, hands: Hands) {
    this.#widget = widget;
    this.#hands = hands;
    this.popup = new Popup(widget);
  }

  get held(): string[] {
    return this.#widget.read() as string[];
  }

  press({ element }: OptionElement): Promise<void> {
    return this.#hands.click(wordsIn(element));
  }

  labelOf(value: string): string {
    return this.#widget.options?.find((option) => option.value === value)?.label ?? value;
  }

  look(value: string): OptionElement | undefined {
    for (const option of this.popup.options()) this.seen.set(option.value, option);
    return this.popup.find(value, this.labelOf(value));
  }

  async open(): Promise<void> {
    const [hands, popup, { surface }] = [this.#hands, this.popup, this.#widget];
    if (popup.isOpen && popup.options().length) return;
    const isReady = (): unknown => popup.options().length || popup.searchBox();
    await hands.click(surface);
    if (await hands.waitFor(isReady)) return;
    await hands.enter(surface);
    await hands.key(surface, 'ArrowDown');
    await hands.waitFor(isReady);
  }

  async #scrollTo(value: string): Promise<OptionElement | undefined> {
    const scroller = this.popup.virtualScroller();
    for (let page = 0; scroller && page < MAX_SCROLLS && !this.look(value); page++) {
      const top = Math.min(page * scroller.clientHeight * 0.9, scroller.scrollHeight - scroller.clientHeight);
      await this.#hands.act(() => {
        scroller.scrollTop = top;
        scroller.dispatchEvent(new Event('scroll'));
      });
      const isDrawn = (): boolean => {
        const { top: edge, bottom } = scroller.getBoundingClientRect();
        const boxes = this.popup.options().map(({ element }) => element.getBoundingClientRect());
        return (
          boxes.some((box) => box.top - box.height < edge) &&
          boxes.some((box) => box.bottom + box.height > bottom)
        );
      };
      await this.#hands.waitFor(isDrawn);
      if (top >= scroller.scrollHeight - scroller.clientHeight) break;
    }
    return this.look(value);
  }

  /** The option that makes a new one of the typed text, such as: Create "green". */
  #creator(text: string): OptionElement | undefined {
    return this.popup.options().find(({ label, element }) => {
      const words = linesOf(element).join(' ');
      return label !== text && words.includes(text) && CREATES.test(words);
    });
  }

  /** The option to press, or nothing where the typed text itself was taken as a tag. */
  async #search(search: HTMLElement, value: string): Promise<OptionElement | undefined> {
    const [hands, popup, widget] = [this.#hands, this.popup, this.#widget];
    const text = this.labelOf(value).replace(/ \(\d+\)$/, '');
    const takesTags =
      widget.multiple &&
      (search.isContentEditable || !widget.surface.matches('[role=combobox],[aria-autocomplete]'));
    await hands.replace(search, text);
    const found =
      (await hands.waitFor(() => this.look(value), takesTags ? PATIENCE_MS.glance : PATIENCE_MS.usual)) ??
      this.#creator(text);
    if (found) return found;
    if (takesTags || (widget.multiple && !popup.options().length)) {
      const count = this.held.length;
      await hands.key(search, 'Enter');
      if (await hands.waitFor(() => this.held.length > count)) return undefined;
    }
    // The search may know only a part of the label. What a shorter one finds is also what a refusal lists.
    const shorter = [...new Set([text, text.split(/[\s,]/)[0]!, text.slice(0, 3)])].slice(1);
    const late = await hands.waitFor(
      () => this.look(value),
      popup.options().length ? PATIENCE_MS.glance : PATIENCE_MS.last,
    );
    if (late) return late;
    for (const query of [...shorter, '']) {
      if (popup.options().length) break;
      await hands.replace(search, query);
      if (!query) await this.open();
      const option = (await hands.waitFor(() => popup.options().length)) && this.look(value);
      if (option) return option;
    }
    throw this.unknown(value);
  }

  unknown(value: string): Refusal {
    const options = this.#widget.options ?? [...this.seen.values()];
    return new Refusal(
      options.length
        ? `must be ${describeChoices(options, value)}`
        : `has no option ${JSON.stringify(value)}, and its list offered no other`,
    );
  }

  /** Picks an option, and gives its label. */
  async pick(value: string): Promise<string> {
    await this.open();
    const search = this.popup.searchBox();
    const option =
      this.look(value) ?? (search ? await this.#search(search, value) : await this.#scrollTo(value));
    if (!option && !search) throw this.unknown(value);
    if (option) await this.press(option);
    return option && !CREATES.test(option.label) ? option.label : this.labelOf(value);
  }

  async close(): Promise<void> {
    if (this.#hands.focus.wasTakenBack) return;
    const { surface, multiple } = this.#widget;
    const search = searchBoxOf(this.#widget);
    // Some tag inputs make a tag of what is left in them.
    if (multiple && search && textIn(search)) await this.#hands.replace(search, '');
    await this.#hands.dismiss(() => this.popup.isOpen && !surface.matches('[role=listbox]'));
  }
}
