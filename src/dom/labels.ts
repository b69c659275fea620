import { constraintOf, innerField, isCustom, isTickable, type Control } from './controls.js';
import { parentElementOf } from './tree.js';
import { idsIn, pageIndex } from './page-index.js';

/** Errors come and go, and say nothing about what a field is for. */
const NOT_LABEL_TEXT =
  'select,textarea,script,style,svg,[hidden],[aria-hidden=true],[class*=error],.invalid-feedback';

const SHOWN_FIELD = 'input:not([type=hidden]),select,textarea';

export const withoutMarks = (label: string): string => label.replace(/[\s*:：]+$/, '');

export const tidy = (text: string | null | undefined): string => text?.replace(/\s+/g, ' ').trim() ?? '';

function rawText(node: Node): string {
  let text = '';
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element && !child.matches(NOT_LABEL_TEXT)) {
      const alt = child.getAttribute('alt');
      // An icon often repeats the words beside it.
      if (!alt || alt !== tidy(node.textContent)) text += alt ?? rawText(child);
    }
  }
  return text;
}

export const textOf = (element: Element | null | undefined): string =>
  tidy(element?.firstElementChild ? rawText(element) : element?.textContent);

export function referencedBy(element: Element, attribute: string): Element[] {
  return idsIn(element, attribute).flatMap(
    // An element that the page has just removed has no document above it.
    (id) => (element.getRootNode() as Partial<Document>).getElementById?.(id) ?? [],
  );
}

export function labelsOf(control: Element): Element[] {
  const labels = (control.id && pageIndex(control).labelsByControl.get(control.id)) || [];
  const around = control.closest('label');
  return around && !labels.includes(around) ? [...labels, around] : labels;
}

const joined = (elements: Element[]): string => elements.map(textOf).join(' ').trim();

export const ariaName = (element: Element): string =>
  joined(referencedBy(element, 'aria-labelledby')) || tidy(element.getAttribute('aria-label'));

/**
 * A label that labels nothing, since its `for` dangles or it has none, and that stands before the element or
 * a wrapper of it.
 */
export function plainLabelOf(element: Element): string {
  for (
    let node: Element | null = element, depth = 0;
    node && depth < 5;
    node = parentElementOf(node), depth++
  ) {
    if (node.localName === 'form') break;
    // A label stands close by, and looking further would be quadratic in a long list.
    let passed = 0;
    for (
      let before = node.previousElementSibling;
      before && passed++ < 4;
      before = before.previousElementSibling
    ) {
      if (before.matches('[class*=toolbar]')) continue;
      if (before.matches(`${SHOWN_FIELD},:has(${SHOWN_FIELD})`)) return '';
      const label = before.matches('label,[class*=label]') ? before : before.querySelector('label');
      if (label && !(label as HTMLLabelElement).control && textOf(label)) return withoutMarks(textOf(label));
    }
  }
  return '';
}

/**
 * What a control's table row is about:
 * the text of its header cell, else of its first cell with words and no field.
 */
function rowLabelOf(control: Element): string {
  const cells = [...(control.closest('td')?.closest('tr')?.cells ?? [])].filter(
    (cell) => !cell.querySelector(SHOWN_FIELD) && textOf(cell),
  );
  const named =
    cells.find((cell) => cell.localName === 'th') ?? cells.find((cell) => /\p{L}/u.test(textOf(cell)));
  return textOf(named ?? cells[0]).slice(0, 80);
}

/** The header of a control's column, after the label of its row. */
function cellLabelOf(control: Element): string {
  const cell = control.closest('td');
  const head = cell?.closest('table')?.rows[0];
  if (!head || head.contains(cell) || head.querySelector('tbody td')) return '';
  const column = textOf(head.cells[cell.cellIndex]);
  return column && [rowLabelOf(control), column].filter(Boolean).join(': ');
}

/**
 * The labels of a group of boxes or radios. In a bulk form each stands for its row, whatever it says itself.
 */
export function optionLabels(controls: Control[]): string[] {
  const own = controls.map(labelOf);
  const rows = new Set(controls.map((control) => control.closest('tr')));
  if (rows.has(null) || rows.size < controls.length) return own;
  const areAlike = controls.length > 1 && new Set(own).size === 1;
  return controls.map((control, index) => {
    const row = rowLabelOf(control);
    return row && (areAlike || !own[index] || own[index].includes(row)) ? row : own[index]!;
  });
}

/** Older markup has no labels: the words stand after a box, and before a field or in the cell before it. */
function textBeside(control: Control): string {
  const side = /^(checkbox|radio)$/.test(control.type) ? 'nextSibling' : 'previousSibling';
  let node: Node | null = control[side];
  while (node && !tidy(node.textContent) && !(node as Control).form) node = node[side];
  node ??= control.closest('td')?.previousElementSibling ?? null;
  const text =
    node instanceof Element
      ? node.matches(`${NOT_LABEL_TEXT},:has(input),button`)
        ? ''
        : textOf(node)
      : tidy(node?.textContent);
  return text.length < 80 ? text : '';
}

/** What a person reads as the name of a field or a button. */
export function labelOf(control: Control): string {
  const own = (): string => {
    if (isCustom(control)) {
      return (
        tidy(control.getAttribute('label')) ||
        textOf(control.querySelector('[slot=label]')) ||
        joined(labelsOf(innerField(control)))
      );
    }
    return control.type === 'submit' ? textOf(control) || control.value : tidy(control.alt);
  };
  const inside = (): string => (isTickable(control) || control.type === 'submit' ? textOf(control) : '');
  const label =
    ariaName(control) ||
    joined(labelsOf(control)) ||
    own() ||
    inside() ||
    cellLabelOf(control) ||
    (/^(checkbox|radio)$/.test(control.type) ? '' : plainLabelOf(control)) ||
    tidy(control.title || constraintOf(control, 'placeholder')) ||
    textBeside(control) ||
    (control.type === 'checkbox' ? rowLabelOf(control) || plainLabelOf(control) : '');
  return withoutMarks(label);
}

export function hintOf(element: Element): string {
  const described = referencedBy(element, 'aria-describedby').filter((hint) => !hint.matches(NOT_LABEL_TEXT));
  const own =
    element.getAttribute('aria-description') ??
    element.getAttribute('help-text') ??
    element.getAttribute('hint');
  const next = element.nextElementSibling;
  return (
    joined(described) ||
    tidy(own) ||
    (next?.matches('small,[class*=help],[class*=hint],.form-text,.description') &&
    !next.matches(NOT_LABEL_TEXT)
      ? textOf(next)
      : '')
  );
}

/** The nearest group around a control: its name, then its hint. */
export function groupOf(control: Control): [name: string, hint: string] {
  const group = parentElementOf(control)?.closest('fieldset,[role=group],[role=radiogroup]');
  if (!group) return ['', ''];
  const name =
    tidy(group.getAttribute('toolparamdescription')) ||
    ariaName(group) ||
    textOf(group.querySelector('legend'));
  return [name, hintOf(group)];
}
