import type { AuditedPage } from '../../audit/finding.js';
import { elementOf, takenNamesOn } from '../../audit/suggestions.js';
import { messageOf } from '../../core/errors.js';
import { checkIdentity, nameTaken } from '../../core/registry/registry.js';
import { selectorOf } from '../../core/registry/select.js';
import type { Tool } from '../../core/tool.js';
import type { PlacedDraft } from './draft-store.js';

/** Puts a draft's element on the page, so that what the author tries is exactly what they will paste. */
export class LiveDraft {
  readonly #page: AuditedPage;
  #element?: Element;
  /** The elements that were put here. A tool leaves the registry a moment after its element. */
  readonly #placed = new WeakSet<Element>();

  constructor(page: AuditedPage) {
    this.#page = page;
  }

  get tool(): Tool | undefined {
    const tool = this.#page.registry.tools.get(this.#element?.getAttribute('name') ?? '');
    return tool?.element === this.#element ? tool : undefined;
  }

  /** The names that the page's own tools hold. */
  get takenNames(): Set<string> {
    return takenNamesOn(this.#page, (element) => this.#placed.has(element));
  }

  /** Throws if the selector is not one. */
  targetsOf({ kind, target }: PlacedDraft): Element[] {
    const selector =
      kind !== 'open' && selectorOf(document.documentElement, kind === 'form' ? 'for' : kind, target);
    return selector ? this.#page.findAll(selector) : [];
  }

  /** Replaces the element. If the draft would make no tool, there is none, and the reason is given. */
  place(draft: PlacedDraft): string | undefined {
    this.remove();
    try {
      checkIdentity(draft.name, draft.description.trim());
      if (this.takenNames.has(draft.name)) return nameTaken(draft.name);
      for (const key of ['result', 'error'] as const) selectorOf(document.documentElement, key, draft[key]);
      if (draft.result && draft.result === draft.error) {
        return 'Success and refusal need different selectors.';
      }
      const [target] = this.targetsOf(draft);
      if (draft.path !== location.pathname) return undefined;
      if (!target && draft.kind !== 'open') return 'The selector matches nothing on this page.';
      this.#insert(
        draft,
        draft.isLocal ? (Node.prototype.getRootNode.call(target) as ParentNode) : document.body,
      );
    } catch (error) {
      return messageOf(error);
    }
  }

  remove(): void {
    this.#element?.remove();
    this.#element = undefined;
  }

  #insert(draft: PlacedDraft, parent: ParentNode): void {
    const { tag, attributes } = elementOf(draft);
    const element = (this.#element = document.createElement(tag));
    for (const [name, value] of attributes) element.setAttribute(name, value === true ? '' : value);
    this.#placed.add(element);
    parent.append(element);
  }
}
