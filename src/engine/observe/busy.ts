import { shownMatches } from '../answer/page-text.js';

const BUSY_MARKS =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value]),.htmx-request,.spinner,.spinner-border,.loading,.is-loading,.submitting';
const DISABLED_BUTTONS = 'button:disabled,[type=submit]:disabled';
const SOUNDS_BUSY =
  /(…|\.\.\.)\W*$|^\W*(loading|saving|sending|submitting|searching|processing|please wait)\W*$/i;

/** In a longer text, an ellipsis ends an excerpt. */
export function soundsBusy(text: string): boolean {
  const lines = text.split('\n').filter(Boolean);
  return lines.length <= 2 && lines.some((line) => line.length < 60 && SOUNDS_BUSY.test(line));
}

/** The signs by which a page says that it is working, apart from those that it showed before. */
export class BusySigns {
  readonly #trees: ParentNode[];
  readonly #before: Set<Element>;

  /** On a page that has just loaded, every sign counts. */
  constructor(trees: ParentNode[], isNewPage = false) {
    this.#trees = trees;
    this.#before = new Set(
      isNewPage
        ? []
        : [
            ...shownMatches(trees, BUSY_MARKS),
            ...trees.flatMap((tree) => [...tree.querySelectorAll(DISABLED_BUTTONS)]),
          ],
    );
  }

  #showsNew(selector: string): boolean {
    return shownMatches(this.#trees, selector).some((element) => !this.#before.has(element));
  }

  /** `changed` is the text that the page has changed. */
  areShown(changed: string): boolean {
    return soundsBusy(changed) || this.#showsNew(BUSY_MARKS);
  }

  /** A weaker sign: a button may also stay disabled for good. */
  get hasDisabledButton(): boolean {
    return this.#showsNew(DISABLED_BUTTONS);
  }
}
