import type { PropertyValues } from '@lit/reactive-element';
import { declare, retract, type Declaration } from '../core/registry/declarations.js';
import { MarkupElement } from './markup-element.js';

/** An element that asks for tools while it is in the page and not disabled. */
export abstract class DeclaringElement extends MarkupElement {
  /** @internal */
  abstract disabled?: boolean;

  /** @internal */
  protected abstract declaration(): Omit<Declaration, 'element'>;

  override connectedCallback(): void {
    super.connectedCallback();
    // At once, so that an element that is moved or replaced keeps its tool registered.
    this.requestUpdate();
    this.performUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.withdraw();
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    if (this.isConnected && !this.disabled) declare({ element: this, ...this.declaration() });
    else this.withdraw();
  }

  /** @internal */
  protected withdraw(): void {
    retract(this);
  }
}
