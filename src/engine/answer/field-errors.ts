// Which field an error stands by.
import type { FieldProblem } from '../../core/outcome.js';
import { byDocumentOrder, nameOf, type Control } from '../../dom/controls.js';
import { parentElementOf, queryAll } from '../../dom/tree.js';
import { referencedBy, textOf, tidy, withoutMarks } from '../../dom/labels.js';

interface ErrorMark {
  element: Element;
  field?: string;
  message: string;
}

export const FIELDS = 'input:not([type=hidden],[type=submit],[type=button]),select,textarea';

/** Block by block, so that the items of a list do not run together. */
function wordsIn(element: Element, isLeftOut?: (part: Element) => boolean): string {
  const parts = [...element.childNodes].map((child) => {
    if (!(child instanceof Element)) return child instanceof Text ? child.data : '';
    if (child.matches('script,style,button,svg,[hidden]') || isLeftOut?.(child)) return '';
    const words = wordsIn(child, isLeftOut);
    return /^(a|b|i|em|strong|code|span)$/.test(child.localName) ? words : ` ${words} `;
  });
  return parts.join('');
}

/** Parts that are folded away count only if there is nothing else, as with an icon and its tooltip. */
export const messageIn = (element: Element): string =>
  wordsIn(element, (part) => getComputedStyle(part).display === 'none').trim() || wordsIn(element);

/** The message that a flagged field points to. */
export function messageBy(field: Element): string {
  const described = referencedBy(field, 'aria-describedby');
  const errors = described.filter((element) =>
    /error|invalid/i.test(element.id + element.getAttribute('class')),
  );
  const named = [...referencedBy(field, 'aria-errormessage'), ...errors];
  return tidy([...new Set(named.length ? named : described)].map(messageIn).join(' '));
}

const fieldsIn = (box: Element | null): Control[] =>
  box?.matches(FIELDS) ? [box as Control] : [...(box?.querySelectorAll<Control>(FIELDS) ?? [])];

/** The one field among these. A widget's unnamed parts and the parts of a split date count as one. */
function onlyField(controls: Control[]): string | undefined {
  const names = controls.map(nameOf).filter(Boolean);
  const stems = new Set(names.map((name) => name.replace(/(_(\d|old|from|to)|\(\di\))$/, '')));
  return stems.size === 1 ? names[0] : undefined;
}

function fieldBy(message: Element): string | undefined {
  const root = message.getRootNode() as ParentNode;
  const id = CSS.escape(message.id);
  const pointer =
    id && root.querySelector<Control>(`[aria-describedby~="${id}"],[aria-errormessage="${id}"]`);
  if (pointer && nameOf(pointer)) return nameOf(pointer);
  const form = message.closest('form');
  if (!form) return undefined;
  let box = message;
  for (let outer = parentElementOf(box); outer && outer !== form; outer = parentElementOf((box = outer))) {
    if (fieldsIn(outer).length) return onlyField(fieldsIn(outer)) ?? fieldBeside(box);
  }
  return fieldBeside(box);
}

/**
 * Django prints its list before the field, and most others print theirs after.
 * A summary of the form has no field.
 */
function fieldBeside(box: Element): string | undefined {
  if (box.matches('.nonfield,.errornote,[role=alert]:first-child')) return undefined;
  return onlyField(fieldsIn(box.matches('.errorlist') ? box.nextElementSibling : box.previousElementSibling));
}

/**
 * A label before its field may be marked while it only names the field.
 * The message is then a line of the summary that has this name.
 */
function messageFor({ element, message }: ErrorMark, errors: ErrorMark[]): string {
  const control = (element as Partial<HTMLLabelElement>).control as Control | undefined;
  if (!control || byDocumentOrder(element, control) > 0 || control.labels?.[0] !== element) return message;
  const lines = errors.flatMap((error) => queryAll(error.element, 'li').map(textOf));
  return lines.find((line) => line.includes(withoutMarks(message))) ?? message;
}

/** The errors that belong to a field, under its name in the HTML. */
export function fieldProblems(errors: ErrorMark[]): FieldProblem[] {
  const messages = new Map<string, string>();
  for (const error of errors) {
    const name = error.field ?? fieldBy(error.element);
    const message = messageFor(error, errors);
    const known = messages.get(name!) ?? '';
    if (name) messages.set(name, known.includes(message) ? known : `${known} ${message}`.trim());
  }
  return [...messages].map(([name, message]) => ({
    name,
    message: message || 'The site marked this field as wrong.',
  }));
}
