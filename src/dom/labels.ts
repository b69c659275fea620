import { constraintOf, innerField, isCustom, isTickable, parentOf, type Control } from './controls.js';
import { idsIn, pageIndex } from './page-index.js';

/** Errors come and go, and say nothing about what a field is for. */
const NOT_LABEL_TEXT =
  'select,textarea,script,style,svg,[hidden],[aria-hidden=true],[class*=error],.invalid-feedback';

export const tidy = (text: string | null | undefined): string => text?.replace(/\s+/g, ' ').trim() ?? '';

function rawText(node: Node): string {
  let text = '';
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element && !child.matches(NOT_LABEL_TEXT))
      {text += child.getAttribute('alt') ?? rawText(child);}
  }
  return text;
}

export const textOf = (element: Element | null | undefined): string =>
  element ? tidy(rawText(element)) : '';

export function referencedBy(element: Element, attribute: string): Element[] {
  return idsIn(element, attribute).flatMap(
    (id) => (element.getRootNode() as Document).getElementById(id) ?? [],
  );
}

export function labelsOf(control: Element): Element[] {
  const labels = (control.id && pageIndex(control).labelsByControl.get(control.id)) || [];
  const around = control.closest('label');
  return around && !labels.includes(around) ? [...labels, around] : labels;
}

const joined = (elements: Element[]): string => elements.map(textOf).join(' ').trim();

const ariaName = (element: Element): string =>
  joined(referencedBy(element, 'aria-labelledby')) || tidy(element.getAttribute('aria-label'));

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
    tidy(control.title || constraintOf(control, 'placeholder')) ||
    textBeside(control);
  return label.replace(/[\s*:：]+$/, '');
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
  const group = parentOf(control)?.closest('fieldset,[role=group],[role=radiogroup]');
  if (!group) return ['', ''];
  const name =
    tidy(group.getAttribute('toolparamdescription')) ||
    ariaName(group) ||
    textOf(group.querySelector('legend'));
  return [name, hintOf(group)];
}
