// The options that an open list shows.
import { parentElementOf } from '../../../dom/tree.js';
import { loosely, matchChoice } from '../../model/choices.js';
import type { Widget } from '../../model/widget.js';
import { all, isOff, isShown, linesOf, TEXT_BOX } from '../looks.js';
import { optionOf, POPUP, popupsOf, searchBoxOf, type OptionElement } from '../options.js';
import { focusedElement } from '../../fill/focus.js';
import { Refusal } from './hands.js';

const BY_ROLE = '[role=option],[role^=menuitem],[role=treeitem],[data-value]:not(:has(input,[role=option]))';
const BY_LOOKS = 'li,[class*=option i],[class*=item i],[class*=suggestion i]';
const NO_OPTION =
  '[role=alert],[role=status],[aria-live]:not([role=listbox]),[class*=message],[class*=no-result],[class*=noresult i],[class*=no-option],[class*=nooption i],[class*=loading],[class*=empty],[class*=notice]';

export class Popup {
  readonly #widget: Widget;
  /** What was on the page before it opened belongs to something else. */
  readonly #before: Set<Element>;
  readonly #focusedBefore = focusedElement();

  constructor(widget: Widget) {
    this.#widget = widget;
    this.#before = new Set(
      this.#everywhere(`${BY_ROLE},${BY_LOOKS},${TEXT_BOX}`).filter((element) =>
        element.checkVisibility({ visibilityProperty: true }),
      ),
    );
  }

  #everywhere(selector: string): HTMLElement[] {
    return [...new Set([document, this.#widget.box.getRootNode() as ParentNode])].flatMap((root) =>
      all(root, selector),
    );
  }

  /** Chips look like options, but they lie in the widget's box while a popup floats over the page. */
  #isChip(element: Element): boolean {
    const { box, surface } = this.#widget;
    if (!box.contains(element) || surface.matches('[role=listbox]')) return false;
    for (let node = element; node !== box; node = parentElementOf(node)!) {
      if (/absolute|fixed/.test(getComputedStyle(node).position)) return false;
    }
    return !popupsOf(this.#widget).some(
      (popup) =>
        popup.contains(element) &&
        (popup.id || !this.#before.has(element)) &&
        !element.querySelector('button'),
    );
  }

  #elements(): HTMLElement[] {
    const own = popupsOf(this.#widget);
    const isOffered = (element: Element): boolean =>
      isShown(element) &&
      !element.matches(`ul,ol,${POPUP},${NO_OPTION},:has(${NO_OPTION})`) &&
      !this.#isChip(element);
    for (const selector of [BY_ROLE, BY_LOOKS]) {
      const inOwn = own.flatMap((popup) => all(popup, selector)).filter(isOffered);
      const found = inOwn.length
        ? inOwn
        : this.#everywhere(selector).filter((element) => !this.#before.has(element) && isOffered(element));
      const distinct = [...new Set(found)];
      // A group holds options, and is none.
      const innermost = distinct.filter((element, index) => !element.contains(distinct[index + 1] ?? null));
      if (innermost.length) return innermost;
    }
    return [];
  }

  /** Namesakes are numbered, so that the agent can tell them apart. */
  options(): OptionElement[] {
    const options = this.#elements()
      .filter((element) => !isOff(element) && !isOff(parentElementOf(element)!))
      .map(optionOf)
      .filter(({ label }) => label);
    const uses = new Map<string, number>();
    for (const { value } of options) uses.set(value, (uses.get(value) ?? 0) + 1);
    const seen = new Map<string, number>();
    return options.map((option) => {
      const count = seen.set(option.value, (seen.get(option.value) ?? 0) + 1).get(option.value);
      return uses.get(option.value) === 1 || option.element.hasAttribute('data-value')
        ? option
        : { ...option, value: `${option.value} (${count})` };
    });
  }

  /** The option that `given` names, if it is on show. It refuses if several are. */
  find(given: string, label = given): OptionElement | undefined {
    const options = this.options();
    const byValue = options.find(
      ({ value, element }) => value === given && (given === label || element.hasAttribute('data-value')),
    );
    if (byValue) return byValue;
    const wanted = loosely(label);
    const named = options.filter((option) =>
      [option.value, option.label, linesOf(option.element).join(' ')].some(
        (text) => loosely(text) === wanted,
      ),
    );
    if (named.length < 2) return named[0];
    // A list with a select behind it shows its namesakes in the select's order.
    const rank =
      this.#widget.options
        ?.filter((option) => option.label === label)
        .findIndex(({ value }) => value === given) ?? -1;
    const match = rank < 0 ? matchChoice(named, label) : { choice: named[rank] };
    if ('message' in match) throw new Refusal(match.message);
    return match.choice;
  }

  /** Where to type: in the widget, or in the popup that it has opened. */
  searchBox(): HTMLElement | undefined {
    const focused = focusedElement();
    const isNew = (element: HTMLElement): boolean =>
      !this.#before.has(element) && isShown(element) && !(element as HTMLInputElement).readOnly;
    if (focused?.matches(TEXT_BOX) && focused !== this.#focusedBefore && isNew(focused)) return focused;
    const own = searchBoxOf(this.#widget);
    return own?.checkVisibility()
      ? own
      : popupsOf(this.#widget)
          .flatMap((popup) => all(parentElementOf(popup)!, TEXT_BOX))
          .find(isNew);
  }

  get isOpen(): boolean {
    const { surface, box } = this.#widget;
    if (surface.matches('[role=listbox]')) return true;
    const state = surface.ariaExpanded ?? box.ariaExpanded;
    return state ? state === 'true' : this.#elements().length > 0;
  }

  /** The element that scrolls a long list, if that draws only the options in view. */
  virtualScroller(): Element | undefined {
    const options = this.#elements();
    const height = options.reduce((sum, { offsetHeight }) => sum + offsetHeight, 0);
    for (
      let node: Element | null | undefined = options[0];
      node && node !== document.body;
      node = parentElementOf(node)
    ) {
      const scrolls = node.scrollHeight > node.clientHeight && getComputedStyle(node).overflowY !== 'visible';
      if (scrolls && node.scrollHeight > height * 1.2) return node;
    }
  }
}
