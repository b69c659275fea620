// Comboboxes, listboxes and tag inputs: open, search, press the option, read back.
import { selectValues } from '../../../dom/typing.js';
import { describeChoices, loosely, type Option } from '../../model/choices.js';
import type { Widget } from '../../model/widget.js';
import { all, linesOf, namesOf, textIn } from '../looks.js';
import { REMOVE_WORDS, searchBoxOf, selectOf, shownLabels, type OptionElement } from '../options.js';
import { PATIENCE_MS, Refusal, type Hands } from './hands.js';
import { Popup } from './popup.js';

const MAX_SCROLLS = 300;
const CREATES = /^(create|add)\b/i;

const isAlike = (a: string, b: string): boolean =>
  loosely(a).includes(loosely(b)) || loosely(b).includes(loosely(a));

/** A pointer lands on the innermost element, and some lists listen only there. */
function wordsIn(option: Element): Element {
  const first = [...option.childNodes].find((node) => !(node instanceof Comment) && node.textContent?.trim());
  return first instanceof HTMLElement && first.checkVisibility() ? wordsIn(first) : option;
}

export class ListWork {
  readonly #widget: Widget;
  readonly #hands: Hands;
  readonly #popup: Popup;
  /** Every option that has been on show, for a refusal to list. */
  readonly #seen = new Map<string, Option>();

  constructor(widget: Widget, hands: Hands) {
    this.#widget = widget;
    this.#hands = hands;
    this.#popup = new Popup(widget);
  }

  get #held(): string[] {
    return this.#widget.read() as string[];
  }

  #labelOf(value: string): string {
    return this.#widget.options?.find((option) => option.value === value)?.label ?? value;
  }

  #look(value: string): OptionElement | undefined {
    for (const option of this.#popup.options()) this.#seen.set(option.value, option);
    return this.#popup.find(value, this.#labelOf(value));
  }

  async #open(): Promise<void> {
    const [hands, popup, { surface }] = [this.#hands, this.#popup, this.#widget];
    if (popup.isOpen && popup.options().length) return;
    const isReady = (): unknown => popup.options().length || popup.searchBox();
    await hands.click(surface);
    if (await hands.waitFor(isReady)) return;
    await hands.enter(surface);
    await hands.key(surface, 'ArrowDown');
    await hands.waitFor(isReady);
  }

  async #scrollTo(value: string): Promise<OptionElement | undefined> {
    const scroller = this.#popup.virtualScroller();
    for (let page = 0; scroller && page < MAX_SCROLLS && !this.#look(value); page++) {
      const top = Math.min(page * scroller.clientHeight * 0.9, scroller.scrollHeight - scroller.clientHeight);
      await this.#hands.act(() => {
        scroller.scrollTop = top;
        scroller.dispatchEvent(new Event('scroll'));
      });
      const isDrawn = (): boolean => {
        const { top: edge, bottom } = scroller.getBoundingClientRect();
        const boxes = this.#popup.options().map(({ element }) => element.getBoundingClientRect());
        return (
          boxes.some((box) => box.top - box.height < edge) &&
          boxes.some((box) => box.bottom + box.height > bottom)
        );
      };
      await this.#hands.waitFor(isDrawn);
      if (top >= scroller.scrollHeight - scroller.clientHeight) break;
    }
    return this.#look(value);
  }

  /** The option that makes a new one of the typed text, such as: Create "green". */
  #creator(text: string): OptionElement | undefined {
    return this.#popup.options().find(({ label, element }) => {
      const words = linesOf(element).join(' ');
      return label !== text && words.includes(text) && CREATES.test(words);
    });
  }

  /** The option to press, or nothing where the typed text itself was taken as a tag. */
  async #search(search: HTMLElement, value: string): Promise<OptionElement | undefined> {
    const [hands, popup, widget] = [this.#hands, this.#popup, this.#widget];
    const text = this.#labelOf(value).replace(/ \(\d+\)$/, '');
    const takesTags =
      widget.multiple &&
      (search.isContentEditable || !widget.surface.matches('[role=combobox],[aria-autocomplete]'));
    await hands.replace(search, text);
    const found =
      (await hands.waitFor(() => this.#look(value), takesTags ? PATIENCE_MS.glance : PATIENCE_MS.usual)) ??
      this.#creator(text);
    if (found) return found;
    if (takesTags || (widget.multiple && !popup.options().length)) {
      const count = this.#held.length;
      await hands.key(search, 'Enter');
      if (await hands.waitFor(() => this.#held.length > count)) return undefined;
    }
    // The search may know only a part of the label. What a shorter one finds is also what a refusal lists.
    const shorter = [...new Set([text, text.split(/[\s,]/)[0]!, text.slice(0, 3)])].slice(1);
    const late = await hands.waitFor(
      () => this.#look(value),
      popup.options().length ? PATIENCE_MS.glance : PATIENCE_MS.last,
    );
    if (late) return late;
    for (const query of [...shorter, '']) {
      if (popup.options().length) break;
      await hands.replace(search, query);
      if (!query) await this.#open();
      const option = (await hands.waitFor(() => popup.options().length)) && this.#look(value);
      if (option) return option;
    }
    throw this.#unknown(value);
  }

  #unknown(value: string): Refusal {
    const options = this.#widget.options ?? [...this.#seen.values()];
    return new Refusal(
      options.length
        ? `must be ${describeChoices(options, value)}`
        : `has no option ${JSON.stringify(value)}, and its list offered no other`,
    );
  }

  /** Picks an option, and gives its label. */
  async #pick(value: string): Promise<string> {
    await this.#open();
    const search = this.#popup.searchBox();
    const option =
      this.#look(value) ?? (search ? await this.#search(search, value) : await this.#scrollTo(value));
    if (!option && !search) throw this.#unknown(value);
    if (option) await this.#hands.click(wordsIn(option.element));
    return option && !CREATES.test(option.label) ? option.label : this.#labelOf(value);
  }

  /** The button that removes a chip, or that clears a list of one value. */
  #removerOf(label: string): HTMLElement | undefined {
    const { box, multiple, surface } = this.#widget;
    const removerIn = (chip: Element): HTMLElement | undefined =>
      all(chip, '*').find(
        (element) =>
          !element.contains(surface) &&
          !element.matches('[role=option],[role=option] *:not(button)') &&
          (REMOVE_WORDS.test(
            `${namesOf(element)} ${element.getAttribute('data-testid')}`.replace(label, ''),
          ) ||
            /^[×✕✖x]$/.test(element.textContent.trim())),
      );
    if (!multiple) return removerIn(box);
    const isChip = (element: Element): boolean =>
      element.checkVisibility() &&
      element.textContent.includes(label) &&
      linesOf(element).filter((line) => !REMOVE_WORDS.test(line) || line.includes(label)).length === 1 &&
      linesOf(element).some((line) => line.replace(/[×✕✖]|remove.*/gi, '').trim() === label);
    return all(box, '*').filter(isChip).map(removerIn).find(Boolean);
  }

  async #remove(value: string): Promise<void> {
    const [hands, widget] = [this.#hands, this.#widget];
    const isGone = (): boolean => !this.#held.includes(value);
    const remover = this.#removerOf(this.#labelOf(value));
    if (remover) await hands.click(remover);
    if (remover && (await hands.waitFor(isGone))) return;
    await this.#open();
    const option = widget.multiple
      ? this.#look(value)
      : this.#popup.options().find((each) => each.value === '');
    if (option) await hands.click(wordsIn(option.element));
    if (option && (await hands.waitFor(isGone))) return;
    // Backspace takes the last chip, so those after this one go too, and are picked again.
    const search = searchBoxOf(widget);
    for (let presses = this.#held.length * 2; search && presses > 0 && !isGone(); presses--) {
      await hands.enter(search);
      await (textIn(search) ? hands.replace(search, '') : hands.key(search, 'Backspace'));
      await hands.waitFor(isGone, PATIENCE_MS.glance);
    }
  }

  async #close(): Promise<void> {
    const { surface, multiple } = this.#widget;
    const search = searchBoxOf(this.#widget);
    // Some tag inputs make a tag of what is left in them.
    if (multiple && search && textIn(search)) await this.#hands.replace(search, '');
    await this.#hands.dismiss(() => this.#popup.isOpen && !surface.matches('[role=listbox]'));
  }

  /** Leaves exactly these values chosen. */
  async choose(values: string[]): Promise<void> {
    const [hands, widget] = [this.#hands, this.#widget];
    // An empty list may show no sign that it takes several.
    widget.multiple ||= values.length > 1;
    const [before, carriedBefore] = [this.#held, widget.carried().join()];
    const holds = (value: string): boolean => this.#held.some((held) => loosely(held) === loosely(value));
    const extra = before.filter((held) => !values.some((value) => loosely(held) === loosely(value)));
    const labels: string[] = [];
    const select = selectOf(widget);
    const isInSelect =
      select && values.every((value) => [...select.options].some((option) => option.value === value));
    try {
      for (const value of widget.multiple || !values.length ? extra : []) await this.#remove(value);
      for (const value of values) labels.push(holds(value) ? this.#labelOf(value) : await this.#pick(value));
    } catch (error) {
      if (!(error instanceof Refusal) || !isInSelect) throw error;
    } finally {
      if (!hands.focus.wasTakenBack) await this.#close();
    }
    const stale = extra
      .map((value) => this.#labelOf(value))
      .filter((label) => !labels.includes(label) && !values.some((value) => this.#labelOf(value) === label));
    const isRight = (): boolean => {
      const held = this.#held;
      const isHeld = (value: string, index: number): boolean =>
        held.includes(value) ||
        (!widget.options?.some((option) => option.value === value) &&
          held.some((each) => isAlike(this.#labelOf(each), labels[index] ?? value)));
      const isCarried =
        !widget.backing.length ||
        widget.carried().join() !== carriedBefore ||
        (!extra.length && before.length === values.length) ||
        (values.length > 0 && !stale.length && carriedBefore !== '');
      return (
        held.length === values.length &&
        values.every(isHeld) &&
        isCarried &&
        !shownLabels(widget).some((label) => stale.includes(label))
      );
    };
    if (await hands.waitFor(isRight, labels.length < values.length ? 0 : PATIENCE_MS.usual)) return;
    // Many widgets also follow the select behind them.
    if (isInSelect) {
      await hands.act(() => selectValues(select, values.length || select.multiple ? values : ['']));
    }
    if (isInSelect && (await hands.waitFor(isRight))) return;
    throw new Refusal(
      `did not take this choice: it shows ${JSON.stringify(shownLabels(widget).join(', '))}${widget.backing.length ? ', and may send something else' : ''}`,
    );
  }

  /** Types into a text field that suggests, and picks the suggestion with that text. Where an id goes with it, there must be one. */
  async suggest(text: string): Promise<void> {
    const [hands, { surface, backing }] = [this.#hands, this.#widget];
    const needsPick = backing.length > 0 && text !== '';
    try {
      await hands.click(surface);
      await hands.replace(surface, text);
      const option = text
        ? await hands.waitFor(() => this.#look(text), needsPick ? PATIENCE_MS.last : PATIENCE_MS.glance)
        : undefined;
      // A suggestion that is a link would leave the form.
      if (
        option &&
        !option.element.matches(
          ':is(a[href]:not([href^="#"]),a[href]:not([href^="#"]) *,:has(a[href]:not([href^="#"])))',
        )
      ) {
        await hands.click(wordsIn(option.element));
      } else if (needsPick) {
        // What the start of the text brings is what the refusal lists.
        if (!this.#seen.size) await hands.replace(surface, text.slice(0, 2));
        await hands.waitFor(() => this.#look(text) || this.#seen.size);
        throw this.#unknown(text);
      }
      await hands.act(() => surface.dispatchEvent(new Event('change', { bubbles: true })));
    } finally {
      if (!hands.focus.wasTakenBack) await this.#close();
    }
    if (text && !isAlike(textIn(surface) || '\0', text)) throw this.#unknown(text);
    if (needsPick && !(await hands.waitFor(() => this.#widget.carried().some(Boolean)))) {
      throw new Refusal('took the text, but the page did not set the value that goes with it');
    }
  }
}
