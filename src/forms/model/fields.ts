import type { Param } from '../../core/schema/param.js';
import type { JsonSchema, OmittedField } from '../../core/tool.js';
import { isSecretField } from '../../core/secrets/secret-fields.js';
import {
  constraintOf,
  controlsOf,
  innerField,
  isCustom,
  isDisabled,
  nameOf,
  optionsOf,
  typeOf,
  type Control,
} from '../../dom/controls.js';
import { keysFor } from './keys.js';
import { labelOf, tidy } from '../../dom/labels.js';
import { addTo } from '../../dom/page-index.js';
import { FormVisibility } from './visibility.js';

export interface FieldParam extends Param {
  /** The keywords that it adds to the schema of a field of this type. */
  constraintsAs(type: Param['type']): JsonSchema;
}

/** What the author said about a form's fields. */
export interface FieldRules {
  include: string[];
  exclude: string[];
  params: FieldParam[];
  /** Tells apart buttons that say the same, by the page around them. */
  labelItems(buttons: Element[]): string[];
  /** Keys that the tool itself uses. */
  reservedKeys: string[];
}

/** One argument of a tool, and the controls that it sets. */
export interface Field {
  key: string;
  name: string;
  /** `value`: one value per control. `choice` and `choices`: one or several of its options. */
  kind: 'value' | 'boolean' | 'choice' | 'choices' | 'file' | 'submitter';
  /** The type of its first control. */
  type: string;
  controls: Control[];
  /** Why it is not offered. */
  omitted?: OmittedField['reason'];
  /** Offered, but only another answer makes it available. */
  dormant?: boolean;
  included: boolean;
  secret: boolean;
  param?: FieldParam;
  /** For submit buttons that say the same. */
  labels?: string[];
}

export interface FormModel {
  fields: Field[];
  submitters: Control[];
}

export interface Choice {
  /** What an agent passes. */
  value: string;
  label: string;
  element: Control | HTMLOptionElement;
}

export const isList = (field: Field): boolean =>
  field.kind === 'value' && (field.controls.length > 1 || field.name.endsWith('[]'));

export const isRequired = ({ param, controls }: Field): boolean =>
  param?.required ||
  controls.some(
    (control) =>
      control.required || constraintOf(control, 'required') !== null || control.ariaRequired === 'true',
  );

/** Its only option, if it has one, is a placeholder. */
export const awaitsOptions = (control: Control): boolean =>
  typeOf(control) === 'select' && isDisabled(control) && optionsOf(control).length < 2;

/** A label stands in for a value that is empty or that another choice has too. */
export function choicesOf(field: Field, control = field.controls[0]!): Choice[] {
  const isSelect = field.type === 'select';
  const elements = (isSelect ? optionsOf(control) : field.controls).filter(
    (element) => !isSelect || !(isDisabled(element) || element.hidden),
  );
  const byName =
    field.kind === 'submitter' && elements.some((button) => nameOf(button as Control) !== field.name);
  const uses = new Map<string, number>();
  for (const { value } of elements) uses.set(value, (uses.get(value) ?? 0) + 1);
  const choices = elements.map((element, index): Choice => {
    const label = isSelect
      ? tidy((element as HTMLOptionElement).label || element.textContent)
      : (field.labels?.[index] ?? labelOf(element as Control));
    const value = String(element.value ?? element.getAttribute('value') ?? '');
    const ambiguous = !isSelect && (byName || uses.get(element.value)! > 1);
    return {
      value: !value || ambiguous ? label || value || nameOf(element as Control) : value,
      label,
      element,
    };
  });
  const allowed = field.param?.options;
  return allowed
    ? choices.filter(({ value, label }) => allowed.includes(value) || allowed.includes(label))
    : choices;
}

function kindOf(type: string, name: string, controls: Control[]): Field['kind'] {
  if (type === 'checkbox') return controls.length > 1 || name.endsWith('[]') ? 'choices' : 'boolean';
  if (type === 'select' && controls[0]!.multiple) return 'choices';
  if (type === 'radio' || (type === 'select' && controls.length === 1)) return 'choice';
  return type === 'file' ? type : 'value';
}

const SUBMIT_ATTRIBUTES = ['formaction', 'formmethod', 'formenctype'];
const effectOf = (button: Control): string =>
  JSON.stringify([
    nameOf(button),
    (nameOf(button) || button.localName === 'button') && button.value,
    SUBMIT_ATTRIBUTES.map((name) => button.getAttribute(name)),
  ]);

/** Of each kind of submit button, the first. */
function distinctSubmitters(buttons: Control[], visibility: FormVisibility): Control[] {
  const shown =
    buttons.length > 1
      ? buttons.filter((button) => visibility.ofControl(button, 'submit') === 'shown')
      : buttons;
  const byEffect = new Map<string, Control[]>();
  for (const button of shown.length ? shown : buttons.slice(0, 1)) addTo(byEffect, effectOf(button), button);
  return [...byEffect.values()].map(([first]) => first!);
}

const isNamedIn = (list: string[], { name, key }: Field): boolean =>
  list.some((entry) => namesField(entry, name, key));

export const namesField = (entry: string, name: string, key: string): boolean =>
  [name, key].some((known) => known.toLowerCase() === entry.toLowerCase());

/** Narrows a field to the controls that a person could use, or says why there are none. */
function judge(field: Field, rules: FieldRules, visibility: FormVisibility, isOnlySearchBox: boolean): void {
  const { type, included } = field;
  if (isNamedIn(rules.exclude, field)) field.omitted = 'excluded';
  else if (field.secret && !included) field.omitted = 'secret';
  else if (type === 'hidden' && !included) field.omitted = 'hidden';
  if (field.omitted || field.kind === 'submitter') return;

  const reasons = field.controls.map((control): OmittedField['reason'] | 'dormant' | undefined => {
    // A search box often unfolds only when its icon is pressed.
    const seen = isOnlySearchBox ? 'shown' : visibility.ofControl(control, type);
    if (seen === 'hidden' && !included) return 'invisible';
    if (isDisabled(control)) {
      return included || awaitsOptions(control) || visibility.isControlled(control) ? 'dormant' : 'disabled';
    }
    if (!included && field.kind === 'value' && (control.readOnly || innerField(control).readOnly)) {
      return 'read-only';
    }
    return seen === 'revealable' ? 'dormant' : undefined;
  });
  const usable = field.controls.filter((_, index) => !reasons[index] || reasons[index] === 'dormant');
  if (usable.length) field.controls = usable;
  else field.omitted = reasons[0] as OmittedField['reason'];
  field.dormant = !reasons.includes(undefined);
}

/** Reads a form as it is now. */
export function readForm(form: HTMLElement, rules: FieldRules): FormModel {
  const visibility = new FormVisibility(form);
  const groups = new Map<string, Control[]>();
  const buttons: Control[] = [];
  const operable = new Set<string>();
  let unnamed = 0;
  for (const control of controlsOf(form)) {
    const type = typeOf(control);
    if (type === 'submit' || type === 'image') buttons.push(control);
    if (/^(submit|image|reset|button)$/.test(type)) continue;
    // A script's form needs no names.
    const name = nameOf(control);
    const family = /^(checkbox|radio|select|file|hidden)$/.test(type) ? type : 'text';
    addTo(
      groups,
      `${name ? family : unnamed++} ${name || labelOf(control).toLowerCase() || control.id || type}`,
      control,
    );
    if (type !== 'hidden') operable.add(name);
  }

  const fields: Field[] = [];
  const add = (name: string, type: string, kind: Field['kind'], controls: Control[]): void =>
    void fields.push({
      key: name,
      name,
      kind,
      type,
      controls,
      included: false,
      secret:
        kind === 'value' &&
        controls.some(
          (control) => isSecretField(control) || (isCustom(control) && isSecretField(innerField(control))),
        ),
    });
  for (const [id, controls] of groups) {
    const name = id.slice(id.indexOf(' ') + 1);
    const type = typeOf(controls[0]!);
    // A hidden twin only makes sure that something is sent for a box left unticked.
    if (type !== 'hidden' || !operable.has(name)) add(name, type, kindOf(type, name, controls), controls);
  }
  const submitters = distinctSubmitters(buttons, visibility);
  if (submitters.length > 1) {
    const names = new Set(submitters.map(nameOf));
    add((names.size === 1 && [...names][0]) || 'submit_button', 'submit', 'submitter', submitters);
    if (new Set(submitters.map(labelOf)).size < submitters.length) {
      fields.at(-1)!.labels = rules.labelItems(submitters);
    }
  }

  const keys = keysFor(
    fields.map(({ name }) => name),
    rules.reservedKeys,
  );
  const textFields = fields.filter(({ type }) => type === 'text' || type === 'search');
  const isGet = form.getAttribute('method')?.toLowerCase() !== 'post';
  fields.forEach((field, index) => {
    field.key = keys[index]!;
    field.included = isNamedIn(rules.include, field);
    field.param = rules.params.find(({ name }) => namesField(name, field.name, field.key));
    judge(
      field,
      rules,
      visibility,
      isGet &&
        textFields.length === 1 &&
        textFields[0] === field &&
        /^(q|s|k|query|search|keys?)$/.test(field.name),
    );
  });
  return { fields, submitters };
}
