const MAX_MARKED = 30;

/** An element that has no box, such as a tool element, is where its content is. */
export function boundsOf(element: Element): DOMRect {
  const own = Element.prototype.getBoundingClientRect.call(element);
  if (own.width || own.height) return own;
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

/** A hidden field or an empty tool element has no place of its own, so what holds it is marked. */
function nearestVisible(element: Element): Element {
  const { width, height } = boundsOf(element);
  return width || height || !element.parentElement ? element : nearestVisible(element.parentElement);
}

function bringIntoView(element: Element): void {
  const { scrollIntoView } = Element.prototype;
  scrollIntoView.call(element, { block: 'nearest', behavior: 'instant' });
  const { left, bottom } = boundsOf(element);
  // The nearest edge of the window may lie under the panel.
  const isCovered = document.elementFromPoint(left + 1, bottom - 2)?.localName === 'webmcp-inspector';
  if (isCovered) scrollIntoView.call(element, { block: 'start', behavior: 'instant' });
}

/** Outlines elements of the page from above, so that they are never touched. */
export class Marker {
  readonly element = Object.assign(document.createElement('div'), { ariaHidden: 'true' });
  #frame = 0;

  show(elements: Element[], label: string, { scrolls = true } = {}): void {
    this.clear();
    const marked = new Set(
      elements
        .filter((element) => element.isConnected)
        .slice(0, MAX_MARKED)
        .map(nearestVisible),
    );
    const outlines = [...marked].map((target) => {
      const outline = this.element.appendChild(document.createElement('div'));
      outline.className = outline.part.value = 'marker';
      outline.dataset.label = label;
      return { target, outline };
    });
    if (!outlines.length) return;
    if (scrolls) bringIntoView(outlines[0]!.target);

    // Measured in every frame, because no event covers all the ways in which an element can move.
    const follow = (): void => {
      const bounds = outlines.map(({ target }) => boundsOf(target));
      outlines.forEach(({ outline }, index) => {
        const { left, top, width, height } = bounds[index]!;
        outline.hidden = !width && !height;
        Object.assign(outline.style, {
          left: `${left}px`,
          top: `${top}px`,
          width: `${width}px`,
          height: `${height}px`,
        });
      });
      this.#frame = requestAnimationFrame(follow);
    };
    follow();
  }

  clear(): void {
    cancelAnimationFrame(this.#frame);
    this.element.replaceChildren();
  }
}
