// The options of a list, and those of them that it shows as chosen.
import { ariaName, labelsOf, referencedBy, textOf, tidy } from '../../dom/labels.js';
import type { Option } from '../model/choices.js';
import type { Widget, WidgetParts } from '../model/widget.js';
import { all, EDITABLE, linesOf, TEXT_BOX, textIn } from './looks.js';

export interface OptionElement extends Option {
  element: HTMLElement;
}

export const POPUP = '[role=listbox],[role=menu],[role=tree]';

/** An option's label is its first line. Where it has no value, all its lines tell it from a namesake. */
export function optionOf(element: HTMLElement): OptionElement {
  const lines = linesOf(element);
  const label = lines[0] ?? tidy(element.getAttribute('aria-label'));
  const value =
    element.getAttribute('data-value') ?? (element.localName === 'li' ? null : element.getAttribute('value'));
  return { value: value ?? (lines.join(' ') || label), label, element };
}

export const isChosen = (radio: HTMLElement): boolean => (radio.ariaChecked ?? radio.ariaPressed) === 'true';

export function radioOption(radio: HTMLElement): Option {
  const label = ariaName(radio) || textOf(radio) || textOf(labelsOf(radio)[0]);
  return { value: radio.getAttribute('value') ?? radio.dataset.value ?? label, label };
}

export const selectOf = ({ backing }: WidgetParts): HTMLSelectElement | undefined =>
  (backing as Element[]).find((control) => control instanceof HTMLSelectElement);

export const selectOption = ({ value, label }: HTMLOptionElement): Option => ({ value, label: tidy(label) });

/** The lists that a widget says are its own. They may stand anywhere on the page. */
export const popupsOf = ({ surface, box }: WidgetParts): Element[] => [
  ...new Set([
    ...[surface, box].flatMap((owner) => [
      ...referencedBy(owner, 'aria-controls'),
      ...referencedBy(owner, 'aria-owns'),
    ]),
    ...(surface.matches(POPUP) ? [surface] : all(box, POPUP)),
  ]),
];

/** Where a person types to narrow the list, if it is part of the closed widget. */
export const searchBoxOf = ({ surface, box }: WidgetParts): HTMLElement | undefined =>
  [surface, ...all(box, `${TEXT_BOX},textarea,${EDITABLE}`)].find((element) =>
    element.matches(
      `:is(${TEXT_BOX},textarea,${EDITABLE}):not([readonly],[aria-readonly=true],[aria-hidden=true])`,
    ),
  );

export const REMOVE_WORDS = /remove|delete|close|clear|deselect|dismiss|cancel|×|✕|✖/i;

const NOT_A_CHOICE =
  'label,legend,[aria-live],[role=status],[role=log],[role=alert],[class*=placeholder i]:not(:has(*)),.default,[class*=help i],[class*=hint i],[class*=sizer]';

/** The labels that a closed list shows: its chips, or its one value. */
export function shownLabels(widget: WidgetParts): string[] {
  const { box, surface } = widget;
  if (surface.matches('[data-placeholder]:is(button,[role=combobox]):not(input)')) return [];
  // Some widgets mark the area of their chips as a list too.
  const popups = new Set(
    popupsOf(widget).filter((popup) => !popup.querySelector('[class*=remove i],[class*=delete i]')),
  );
  const search = searchBoxOf(widget) ?? surface.closest('input');
  const lines = linesOf(box, (element) => {
    const { display, visibility, position, width } = getComputedStyle(element);
    return (
      popups.has(element) ||
      element === search ||
      element.matches(NOT_A_CHOICE) ||
      display === 'none' ||
      (visibility === 'hidden' && box.checkVisibility({ visibilityProperty: true })) ||
      (position === 'absolute' && (parseFloat(width) <= 1 || element.matches('ul,:has(li)'))) ||
      (element.matches('button,a,[role=button]') &&
        !element.contains(surface) &&
        REMOVE_WORDS.test(element.outerHTML.split('>')[0]! + element.textContent) &&
        !element.querySelector('span,div'))
    );
  }).map((line) => line.replace(/^[×✕✖]\s*|\s*[×✕✖]$/g, ''));
  const typed = search ? tidy(textIn(search)) : '';
  // Beside chips, typed text is a search. Otherwise it is the choice itself.
  return typed && !(lines.length && (widget as Partial<Widget>).multiple) ? [typed] : lines;
}
