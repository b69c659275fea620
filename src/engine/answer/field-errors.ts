// Which field an error stands by.
import type { FieldProblem } from '../../core/outcome.js';
import { nameOf, type Control } from '../../dom/controls.js';
import { parentElementOf } from '../../dom/tree.js';
import { referencedBy, tidy } from '../../dom/labels.js';

export const FIELDS = 'input:not([type=hidden],[type=submit],[type=button]),select,textarea';

/** Block by block, so that the items of a list do not run together. */
export function messageIn(element: Element): string {
  const parts = [...element.childNodes].map((child) => {
    if (!(child instanceof Element)) return child instanceof Text ? child.data : '';
    if (child.matches('script,style,button,svg,[hidden]')) return '';
    return /^(a|b|i|em|strong|code|span)$/.test(child.localName) ? messageIn(child) : ` ${messageIn(child)} `;
  });
  return parts.join('');
}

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

/** Django prints its list before the field, and most others print theirs after. A summary of the form has no field. */
function fieldBeside(box: Element): string | undefined {
  if (box.matches('.nonfield,.errornote,[role=alert]:first-child')) return undefined;
  return onlyField(fieldsIn(box.matches('.errorlist') ? box.nextElementSibling : box.previousElementSibling));
}

/** The errors that belong to a field, under its name in the HTML. */
export function fieldProblems(
  errors: { element: Element; field?: string; message: string }[],
): FieldProblem[] {
  const messages = new Map<string, string>();
  for (const { element, field, message } of errors) {
    const name = field ?? fieldBy(element);
    const known = messages.get(name!) ?? '';
    if (name) messages.set(name, known.includes(message) ? known : `${known} ${message}`.trim());
  }
  return [...messages].map(([name, message]) => ({
    name,
    message: message || 'The site marked this field as wrong.',
  }));
}
