import type { Param } from '../../core/schema/param.js';
import type { JsonSchema, OmittedField } from '../../core/tool.js';
import { constraintOf, isDisabled, nameOf, optionsOf, typeOf, type Control } from '../../dom/controls.js';
import { optionLabels, tidy } from '../../dom/labels.js';
import type { Option } from './choices.js';
import type { Widget } from './widget.js';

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
  /** What a person works in place of a native control. `controls` then starts with its box. */
  widget?: Widget;
  /** For rows that a button adds. */
  rows?: Rows;
  /** Its key within a row. It is empty if a row has this one field. */
  column?: string;
  /** For widgets and rows, whose code is loaded on demand: the keywords of the schema. It adds to `notes`. */
  describe?(notes: string[]): JsonSchema;
}

export interface Rows {
  members: Field[][];
  /** One field for each column, from the rows or from their template. */
  columns: Field[];
  addButton: HTMLElement;
}

/** A form that shows its fields a few at a time. */
export interface Wizard {
  /** Empty if the page makes each step only when it is reached. */
  steps: Element[];
  buttons: Record<'next' | 'back', HTMLElement[]>;
}

export interface FormModel {
  fields: Field[];
  submitters: Control[];
  wizard?: Wizard;
  /** The form may have widgets, and lacks them until this resolves and it is read again. */
  loading?: Promise<unknown>;
}

export interface Choice extends Option {
  element: Control | HTMLOptionElement;
}

export const isList = (field: Field): boolean =>
  field.kind === 'value' && !field.widget && (field.controls.length > 1 || field.name.endsWith('[]'));

export const isRequired = ({ param, controls }: Field): boolean =>
  param?.required ||
  controls.some(
    (control) =>
      control.required || constraintOf(control, 'required') !== null || control.ariaRequired === 'true',
  );

/** Its only option, if it has one, is a placeholder. */
export const awaitsOptions = (control: Control): boolean =>
  typeOf(control) === 'select' && isDisabled(control) && optionsOf(control).length < 2;

/** The fields of a form, each list of rows followed by the fields in it. */
export const withMembers = (fields: Field[]): Field[] =>
  fields.flatMap((field) => [field, ...(field.rows?.members.flat() ?? [])]);

/** A label stands in for a value that is empty or that another choice has too. */
export function choicesOf(field: Field, control = field.controls[0]!): Choice[] {
  if (field.widget) return [];
  const isSelect = field.type === 'select';
  const elements = (isSelect ? optionsOf(control) : field.controls).filter(
    (element) => !isSelect || !(isDisabled(element) || element.hidden),
  );
  const byName =
    field.kind === 'submitter' && elements.some((button) => nameOf(button as Control) !== field.name);
  const labels = isSelect ? [] : (field.labels ?? optionLabels(field.controls));
  const uses = new Map<string, number>();
  for (const { value } of elements) uses.set(value, (uses.get(value) ?? 0) + 1);
  const choices = elements.map((element, index): Choice => {
    const label = isSelect
      ? tidy((element as HTMLOptionElement).label || element.textContent)
      : labels[index]!;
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
