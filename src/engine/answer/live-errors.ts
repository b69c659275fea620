import { findErrorMarks, isOnShow, RED_TEXT, type ErrorMark } from './error-marks.js';
import type { Evidence } from './verdict.js';

/** Tells the errors that a script's submit brings about from those that the page showed before. */
export class LiveErrors {
  readonly #trees: ParentNode[];
  readonly #selector?: string;
  readonly #known: Set<string>;

  constructor(trees: ParentNode[], selector: string | undefined) {
    this.#trees = trees;
    this.#selector = selector;
    this.#known = new Set(this.#onShow().map(({ identity }) => identity));
  }

  #onShow(): ErrorMark[] {
    return findErrorMarks(this.#trees, this.#selector).filter(isOnShow);
  }

  /** `isCurrent` says whether the author's own error element speaks of this submit. `wasSent` says whether a field had a value that went through. */
  read(
    isCurrent: (element: Element) => boolean,
    wasSent: (field: string) => boolean,
  ): Required<Pick<Evidence, 'errors' | 'oldErrors'>> {
    const isAuthors = (element: Element): boolean =>
      Boolean(this.#selector && element.matches(this.#selector));
    // A form that is emptied after a success flags its required fields again.
    const marks = this.#onShow().filter(
      ({ element, field }) => !(field && wasSent(field) && (element as HTMLInputElement).value === ''),
    );
    const errors = marks.filter(
      ({ element, identity }) => !this.#known.has(identity) || (isAuthors(element) && isCurrent(element)),
    );
    const oldErrors = marks.filter(
      (mark) =>
        !errors.includes(mark) &&
        mark.field === undefined &&
        (isAuthors(mark.element) || (mark.element.closest('form') && !mark.element.matches(RED_TEXT))),
    );
    return { errors, oldErrors };
  }
}
