import { pageIndex } from './page-index.js';
import { arrayOf, queryAll } from './tree.js';

/** A native or custom form control. A custom one has only some of these members. */
export type Control = HTMLInputElement;

/** A field's name can shadow a member of its form, so members are read from the prototype. */
export const formMember = <Key extends 'elements' | 'action' | 'method' | 'enctype' | 'target'>(
  form: HTMLFormElement,
  key: Key,
): HTMLFormElement[Key] => Reflect.get(HTMLFormElement.prototype, key, form);

/** What `form.elements` lists. For a container that is no form, the native controls inside it. */
export const elementsOf = (form: HTMLElement): Control[] =>
  arrayOf(
    form instanceof HTMLFormElement
      ? formMember(form, 'elements')
      : form.querySelectorAll(`${NATIVE_FIELDS},button`),
  ) as Control[];

export const byDocumentOrder = (a: Node, b: Node): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;

export const isCustom = (element: Element): boolean => element.localName.includes('-');

export const isTickable = (element: Element): boolean => 'checked' in element;

const NATIVE_FIELDS = 'input,select,textarea';

/** The native field that a custom control renders, or the control itself. */
export function innerField(control: Control): Control {
  return (isCustom(control) && control.shadowRoot?.querySelector<Control>(NATIVE_FIELDS)) || control;
}

/**
 * A constraint of a control.
 * Custom controls often take theirs as properties, and hand them to the field inside.
 */
export const constraintOf = (control: Control, name: string): string | null =>
  control.getAttribute(name) ?? innerField(control).getAttribute(name);

export const nameOf = (control: Control): string => control.name || control.getAttribute('name') || '';

export function optionsOf(control: Control): HTMLOptionElement[] {
  if (!isCustom(control)) return [...(control as Element as HTMLSelectElement).options];
  return [...control.querySelectorAll<HTMLOptionElement>('*')].filter((child) =>
    /(option|radio|radio-button)$/.test(child.localName),
  );
}

/** As `input.type`, with `select` and `textarea`. A custom control gets the type that it behaves as. */
export function typeOf(control: Control): string {
  const { localName } = control;
  if (localName === 'select') return localName;
  if (!isCustom(control) || /^(submit|reset|button)$/.test(control.type)) return control.type;
  if (/(select|radio-group)$/.test(localName) || optionsOf(control).length) return 'select';
  const innerType = innerField(control).type;
  if (isTickable(control)) return localName.endsWith('radio') || innerType === 'radio' ? 'radio' : 'checkbox';
  return typeof control.value === 'number' ? 'number' : innerType || 'text';
}

export const isDisabled = (control: Element): boolean =>
  (control as Control).disabled || control.matches(':disabled');

/** A form between a table's rows, or with `display: contents`, has no box of its own. */
export const isFormShown = (form: HTMLElement): boolean =>
  [form, ...elementsOf(form)].some((element) => element.checkVisibility());

/**
 * Form-associated, or like Shoelace's, which join through the `formdata` event.
 * A wrapper of a named native field is neither.
 */
function isCustomControl(element: Element): boolean {
  const joinsForms =
    (element.constructor as { formAssociated?: boolean }).formAssociated ||
    ('value' in element && 'validity' in element);
  return joinsForms && !element.querySelector(`:is(${NATIVE_FIELDS})[name]`);
}

/** Everything that a form owns and a person can operate, in document order. */
export function controlsOf(form: HTMLElement): Control[] {
  const id = form.getAttribute('id');
  const owned = new Set<Element>(elementsOf(form));
  const listedCount = owned.size;
  // `elements` lacks image buttons and the custom controls that are not form-associated.
  for (const element of [...queryAll(form, '*'), ...((id && pageIndex(form).controlsByForm.get(id)) || [])]) {
    const unlisted = isCustom(element) ? isCustomControl(element) : (element as Control).type === 'image';
    if (unlisted && (element.getAttribute('form') || id) === id) owned.add(element);
  }
  const all = [...owned] as Control[];
  if (owned.size > listedCount) all.sort(byDocumentOrder);

  let lastCustom: Control | undefined;
  return all.filter((control) => {
    // The radios of a custom group are its options.
    if (lastCustom?.contains(control) || /^(fieldset|output|object)$/.test(control.localName)) return false;
    if (!isCustom(control)) return true;
    if (isCustomControl(control)) lastCustom = control;
    return lastCustom === control;
  });
}
