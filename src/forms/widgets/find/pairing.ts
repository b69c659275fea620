// Finds how far each widget reaches, and the hidden control behind it.
import { isTokenName } from '../../../core/secrets/secret-names.js';
import { nameOf, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import { addTo } from '../../../dom/page-index.js';
import type { WidgetKind, WidgetParts } from '../../model/widget.js';
import { editableOf, plainTextOf } from '../editor-text.js';
import { all, textIn } from '../looks.js';
import { widgetLabel } from './naming.js';

const MAX_DEPTH = 8;
const TEXT = /^(hidden|text|textarea|search|number)$/;
/** The types of control that can stand behind each kind. */
const BACKING_TYPES: Partial<Record<WidgetKind, RegExp>> = {
  list: /^(hidden|text|select)/,
  suggest: /^(hidden|select)/,
  'two-lists': /^select/,
  toggle: /^(hidden|checkbox)$/,
  radios: /^(hidden|radio|text)$/,
  segments: /^(hidden|text|date|time|datetime-local)$/,
  slider: /^(hidden|text|number|range)$/,
};

const wordsIn = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}{3,}/gu)
    ?.filter((word) => !/^(input|field|form|value|hidden)$/.test(word)) ?? [];

const digitsAndLetters = (text: string): string => text.replace(/<[^>]*>|[^\p{L}\p{N}]/gu, '');

function shownText({ kind, surface }: WidgetParts): string {
  if (kind === 'slider') return String(parseFloat(surface.ariaValueNow ?? ''));
  return kind === 'editor' || kind === 'code' ? plainTextOf(editableOf(surface)) : textIn(surface);
}

/** What, besides standing near, says that `control` carries the widget's value. */
function evidence(widget: WidgetParts, node: HTMLElement, control: Control): number {
  const { surface } = widget;
  const isReferenced =
    control.id && [...surface.attributes].some(({ name, value }) => name !== 'id' && value === control.id);
  const own = wordsIn(
    `${widgetLabel({ ...widget, box: node })} ${surface.id} ${node.id} ${nameOf(surface as Control)}`,
  );
  const isNamesake = wordsIn(nameOf(control)).some((word) =>
    own.some((each) => each.startsWith(word) || word.startsWith(each)),
  );
  const shown = digitsAndLetters(shownText(widget));
  return (
    (isReferenced ? 8 : 0) +
    (isNamesake ? 3 : 0) +
    (shown && shown === digitsAndLetters(control.value) ? 3 : 0)
  );
}

export class Pairing {
  readonly #scope: HTMLElement;
  /** How many fields and widgets each element holds. */
  readonly #fieldCounts = new Map<Element, number>();
  readonly #hiddenWithin = new Map<Element, Control[]>();
  readonly #free: Set<Control>;

  /** `anchors` are the widgets' surfaces and the fields that a person sees. */
  constructor(scope: HTMLElement, anchors: Set<Element>, hidden: Control[]) {
    this.#scope = scope;
    this.#free = new Set(
      hidden.filter((control) => !isTokenName(nameOf(control)) && !/^_method$/.test(nameOf(control))),
    );
    for (const anchor of anchors) {
      for (const node of this.#path(anchor)) {
        this.#fieldCounts.set(node, (this.#fieldCounts.get(node) ?? 0) + 1);
      }
    }
    for (const control of this.#free) {
      for (const node of this.#path(control)) addTo(this.#hiddenWithin, node, control);
    }
  }

  #path(element: Element): HTMLElement[] {
    const path: HTMLElement[] = [];
    for (
      let node = element as HTMLElement | null;
      node && node !== this.#scope;
      node = parentElementOf(node)
    ) {
      path.push(node);
    }
    return path;
  }

  /** The box, and each wrapper of it that holds no other field. The thumbs of one slider share theirs. */
  #levels({ box, kind }: WidgetParts): HTMLElement[] {
    const own = Math.max(this.#fieldCounts.get(box) ?? 0, 1);
    return this.#path(box)
      .slice(0, MAX_DEPTH)
      .filter(
        (node) =>
          (this.#fieldCounts.get(node) ?? 0) <=
          (kind === 'slider' ? Math.min(node.querySelectorAll('[role=slider]').length, 2) || own : own),
      );
  }

  /** The hidden controls in `node`, and those that stand next to it with no field between. */
  #around(node: HTMLElement): Control[] {
    const beside = (side: 'previousElementSibling' | 'nextElementSibling'): Control[] => {
      const found: Control[] = [];
      for (
        let next = node[side], passed = 0;
        next && passed < 3 && !this.#fieldCounts.has(next);
        next = next[side], passed++
      ) {
        found.push(...(this.#hiddenWithin.get(next) ?? []));
      }
      return found;
    };
    return [
      ...(this.#hiddenWithin.get(node) ?? []),
      ...beside('previousElementSibling'),
      ...beside('nextElementSibling'),
    ];
  }

  #score(widget: WidgetParts, node: HTMLElement, control: Control): number {
    const { kind } = widget;
    if (!this.#free.has(control) || !(BACKING_TYPES[kind] ?? TEXT).test(control.type)) return 0;
    if (!nameOf(control) && control.localName !== 'select') return 0;
    if ((kind === 'date' || kind === 'text') && nameOf(widget.surface as Control)) return 0;
    const proof = evidence(widget, node, control);
    const isNext = node.nextElementSibling === control || node.previousElementSibling === control;
    // Most text boxes have nothing behind them, so being near is not enough.
    if (kind === 'text' || kind === 'suggest') {
      return isNext || parentElementOf(node) !== this.#scope ? proof : proof && proof - 1;
    }
    if (kind === 'date') return proof + Number(isNext);
    const isWrapped =
      node.contains(control) ||
      (parentElementOf(node) !== this.#scope &&
        this.#fieldCounts.get(parentElementOf(node)!) === this.#fieldCounts.get(node));
    const nearness =
      control.type === 'hidden'
        ? isWrapped || (isNext && !control.value)
          ? 1
          : 0
        : isWrapped || isNext
          ? 2
          : 0;
    return proof + nearness && proof + nearness + Number(isNext);
  }

  #best(widget: WidgetParts, node: HTMLElement, candidates: Control[]): Control | undefined {
    let [best, bestScore] = [undefined as Control | undefined, 0];
    for (const control of candidates) {
      const score = this.#score(widget, node, control);
      if (score > bestScore) [best, bestScore] = [control, score];
    }
    return best;
  }

  /** Sets the widget's `box` and `backing`. */
  pair(widget: WidgetParts): void {
    const { kind } = widget;
    const levels = this.#levels(widget);
    for (const node of widget.backing.length || kind === 'drop' ? [] : levels) {
      const near = this.#around(node);
      const best = this.#best(widget, node, near);
      if (!best) continue;
      const isGroup = kind === 'list' || kind === 'radios' || kind === 'toggle';
      const twins = isGroup
        ? near.filter(
            (control) =>
              control !== best &&
              nameOf(best) &&
              nameOf(control) === nameOf(best) &&
              parentElementOf(parentElementOf(control)!)?.contains(best),
          )
        : [];
      widget.backing = [best, ...(kind === 'toggle' ? twins.filter(({ type }) => type === 'hidden') : twins)];
      if (kind === 'list' || kind === 'editor' || kind === 'code') widget.box = node;
      break;
    }
    if (!widget.backing.length && (kind === 'list' || kind === 'editor' || kind === 'code')) {
      // With nothing behind it, it reaches up to the first thing that cannot be part of it.
      const isOwn = (node: Element): boolean =>
        all(
          node,
          'label,legend:not([aria-hidden=true] *),[type=submit],button:not([type]),select,input:not([type=hidden],[aria-hidden=true])',
        ).every((part) => widget.box.contains(part));
      if (kind !== 'editor') widget.box = levels.findLast(isOwn) ?? widget.box;
      const far =
        kind !== 'list' &&
        [...this.#free].find((control) => TEXT.test(control.type) && evidence(widget, widget.box, control));
      if (far) widget.backing = [far];
    }
    for (const control of widget.backing) this.#free.delete(control);
  }
}
