import { ReactiveElement, type PropertyValues } from '@lit/reactive-element';
import { flag } from './flag.js';
import { addNoBox } from './no-box.js';

/** An element that only declares something, and draws nothing. */
export abstract class MarkupElement extends ReactiveElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addNoBox(this);
  }

  /** Vue and React assign an attribute's text to the property, so a bare flag arrives as "". */
  protected override willUpdate(changed: PropertyValues): void {
    for (const key of changed.keys()) {
      const value: unknown = Reflect.get(this, key);
      const { converter } = (this.constructor as typeof ReactiveElement).getPropertyOptions(key);
      if (typeof value === 'string' && converter === flag.converter) {
        Reflect.set(this, key, flag.converter(value));
      }
    }
  }
}
