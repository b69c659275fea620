import type { Control } from '../../dom/controls.js';
import { parentElementOf } from '../../dom/tree.js';
import { labelsOf } from '../../dom/labels.js';
import { pageIndex } from '../../dom/page-index.js';

/** `revealable`: hidden in a region that a button or another answer opens. */
export type Visibility = 'shown' | 'revealable' | 'hidden';

/**
 * Reading a size or an offset forces a layout, so it is done only for elements that are styled like a trap.
 */
function isTuckedAway(element: Element, style: CSSStyleDeclaration, isControl: boolean): boolean {
  const floats = style.position === 'absolute' || style.position === 'fixed';
  const clips = !isControl && style.overflow !== 'visible';
  const isSkipped = element.getAttribute('tabindex') === '-1';
  if (!floats && !clips && !isSkipped && !element.hasAttribute('style')) return false;
  if (isSkipped && element.closest('[aria-hidden=true]')) return true;
  const tiny = Math.min(parseFloat(style.width), parseFloat(style.height)) <= 1 && (isControl || clips);
  const farOff = /(^| )-(9\d\d|\d{4})/.test(`${style.inset} ${style.margin} ${style.transform}`);
  return (
    tiny ||
    farOff ||
    /^(rect\([01]px, [01]px|inset\((50|100)%|matrix\(0, 0, 0, 0)/m.test(
      `${style.clip}\n${style.clipPath}\n${style.transform}`,
    )
  );
}

export const controllersOf = (region: Element): Element[] =>
  (region.id && pageIndex(region).controllersByRegion.get(region.id)) || [];

/**
 * Judges what a person could see of a form's fields once the form itself is on show,
 * so that a form in a closed dialog is read as it will be when opened.
 */
export class FormVisibility {
  readonly #form: HTMLElement;
  readonly #known = new Map<Element, Visibility>();

  /** Regions that count as shown, since the form's own buttons lead to them. */
  readonly steps = new Set<Element>();

  constructor(form: HTMLElement) {
    this.#form = form;
  }

  ofControl(control: Control, type: string): Visibility {
    const own = this.#of(control, type !== 'widget');
    if (own !== 'hidden') return own;
    // A styled slider hides its input in its handle.
    if (type === 'range' && control.checkVisibility()) {
      return this.#of(parentElementOf(parentElementOf(control)!), false);
    }
    // A styled checkbox, file picker or select hides its input.
    // Its label, or the widget beside it, is what a person uses.
    if (!/^(checkbox|radio|file|select)$/.test(type)) return own;
    const widget =
      (type === 'select' || (control.tabIndex >= 0 && getComputedStyle(control).display !== 'none')) &&
      control.nextElementSibling;
    const seen = [
      ...labelsOf(control),
      ...(widget && !widget.matches('input,select,textarea,label,button,br') ? [widget] : []),
    ].map((standIn) => this.#of(standIn, false));
    return seen.find((visibility) => visibility !== 'hidden') ?? own;
  }

  /** Whether a button or another answer governs a region around the control. */
  isControlled(control: Control): boolean {
    for (let node: Element | null = control; node && node !== this.#form; node = parentElementOf(node)) {
      if (controllersOf(node).length) return true;
    }
    return false;
  }

  #of(element: Element | null, isControl: boolean): Visibility {
    if (!element || element === this.#form) return 'shown';
    let visibility = this.#known.get(element);
    if (!visibility) {
      const around = this.#of(parentElementOf(element), false);
      if (around === 'hidden' || !this.#hides(element, isControl)) visibility = around;
      else {
        visibility =
          controllersOf(element).length || element.matches('dialog,[popover]') ? 'revealable' : 'hidden';
      }
      this.#known.set(element, visibility);
    }
    return visibility;
  }

  #hides(element: Element, isControl: boolean): boolean {
    // An ancestor of the form is reached from a control that stands outside it.
    if (this.steps.has(element) || (!isControl && element.contains(this.#form))) return false;
    const style = getComputedStyle(element);
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
      // A wrapper that is transparent and has a transition fades in when it is scrolled to.
      if (
        style.display === 'none' ||
        (style.opacity === '0' &&
          (isControl || (style.transitionDuration === '0s' && style.animationName === 'none')))
      ) {
        return true;
      }
      if (
        style.visibility !== 'visible' &&
        getComputedStyle(parentElementOf(element) ?? element).visibility === 'visible'
      ) {
        return true;
      }
    }
    return element.hasAttribute('inert') || isTuckedAway(element, style, isControl);
  }
}
