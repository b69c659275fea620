import { byDocumentOrder, type Control } from '../../../dom/controls.js';
import {
  groupOf,
  hintOf,
  labelOf,
  labelsOf,
  plainLabelOf,
  referencedBy,
  textOf,
  tidy,
  withoutMarks,
} from '../../../dom/labels.js';
import type { WidgetParts } from '../../model/widget.js';
import { linesOf } from '../looks.js';
import { POPUP } from '../options.js';

/**
 * The words that a widget shows of itself:
 * a toggle's caption, a drop zone's prompt, or the title of a list with nothing chosen.
 */
function ownText({ kind, box, backing }: WidgetParts): string {
  const isEmptyList =
    kind === 'list' && backing.length > 0 && backing.every(({ value }) => !value || value === '0');
  const lines =
    isEmptyList || kind === 'toggle' || kind === 'drop'
      ? linesOf(box, (element) => element.matches(POPUP))
      : [];
  return (kind === 'drop' ? lines.find((line) => /drop|drag|upload/i.test(line)) : lines[0]) ?? '';
}

/**
 * What a person reads as a widget's name.
 * Its own `aria-label` comes late, since libraries put their instructions there.
 */
export function widgetLabel(widget: WidgetParts): string {
  const { kind, surface, box, backing } = widget;
  // A list may name itself after the value that it shows.
  const isValue = (element: Element): boolean =>
    element.contains(surface) || (kind === 'list' && box.contains(element) && element.localName !== 'label');
  const texts = (elements: Element[]): string =>
    tidy(
      elements
        .filter((element) => !isValue(element))
        .map(textOf)
        .join(' '),
    );
  const first = [box, ...backing].sort(byDocumentOrder)[0]!;
  const sources = [
    () => texts(referencedBy(surface, 'aria-labelledby')),
    () => texts(labelsOf(surface)),
    () => (kind === 'radios' ? '' : texts(backing.flatMap(labelsOf))),
    () => (/toggle|slider|radios|segments/.test(kind) ? tidy(surface.ariaLabel) : ''),
    () => tidy(textOf(box.closest('label')).replace(textOf(box), '')),
    () => textOf(box.querySelector(':scope>legend')),
    () => (kind === 'toggle' ? ownText(widget) : ''),
    () => (box.matches('input') ? labelOf(box as Control) : plainLabelOf(first)),
    () => tidy(surface.ariaLabel),
    () => ownText(widget),
    () => groupOf(box as Control)[0],
    () => tidy(surface.getAttribute('placeholder')),
  ];
  return withoutMarks(sources.reduce((label, read) => label || read(), ''));
}

/**
 * What a list points to inside itself with `aria-describedby` is its placeholder, or a message for screen
 * readers.
 */
export function widgetHint({ surface, box, backing }: WidgetParts): string {
  const pointsOutside = (element: Element): boolean =>
    referencedBy(element, 'aria-describedby').every(
      (hint) => !box.contains(hint) && !hint.matches('[id*=live-region]'),
    );
  return [...backing, surface, box].filter(pointsOutside).map(hintOf).find(Boolean) ?? '';
}
