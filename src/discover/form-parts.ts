import { controlsOf, nameOf, typeOf, type Control } from '../dom/controls.js';
import { attribute, matches } from '../dom/tree.js';
import { captionOf } from './captions.js';
import { remembering } from './remembering.js';
import { BACKS_OUT, plainWords } from './vocabulary.js';

/** What discovery needs to know of a form, read once. */
export interface FormParts {
  form: HTMLFormElement;
  /** What a person fills in. */
  fields: Control[];
  hidden: Control[];
  /** The submit buttons on show: the main one first, and those that cancel last. */
  buttons: Control[];
  method: string;
  /** Absent if the form has no action of its own, or only a fragment or a script for one. */
  action?: URL;
}

/** Fields whose value tells the server what to do. */
export const COMMAND_NAME = /^(_?action|_method|op|do|cmd|task|intent)$/i;
const MAIN_BUTTON = '[class*=primary i],.default,.positive';

const actionAt = remembering(
  (action): URL | undefined =>
    (!/^(#|javascript:|$)/i.test(action) && URL.parse(action, document.baseURI)) || undefined,
);

export function partsOf(form: HTMLFormElement): FormParts {
  const [fields, hidden, buttons]: [Control[], Control[], Control[]] = [[], [], []];
  for (const control of controlsOf(form)) {
    const type = typeOf(control);
    if (type === 'hidden') hidden.push(control);
    else if (type === 'submit' || type === 'image') buttons.push(control);
    else if (type !== 'button' && type !== 'reset') fields.push(control);
  }
  const shown = buttons.length > 1 ? buttons.filter((button) => button.checkVisibility()) : [];
  const rank = (button: Control): number =>
    BACKS_OUT.test(plainWords(captionOf(button))) ? 2 : Number(!matches(button, MAIN_BUTTON));

  return {
    form,
    fields,
    hidden,
    buttons: (shown.length ? shown : buttons).toSorted((a, b) => rank(a) - rank(b)),
    method: attribute(form, 'method')?.trim().toLowerCase() || 'get',
    action: actionAt(attribute(form, 'action')?.trim() ?? ''),
  };
}

/** The form's `id`, `name` and path, in which a developer said what it is. */
export const codeNamesOf = ({ form, action }: FormParts): string[] =>
  [
    attribute(form, 'id') ?? '',
    attribute(form, 'name') ?? '',
    action?.pathname
      .replace(/;.*|\.\w+$/, '')
      .split('/')
      .findLast((part) => /^\D+$/.test(part) && part !== 'index') ?? '',
  ]
    .map((name) => name.replace(/[-_]?form$/i, ''))
    .filter(Boolean);

export const hasName = (control: Control, pattern: RegExp): boolean => pattern.test(nameOf(control));
