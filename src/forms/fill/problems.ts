import type { FieldProblem } from '../../core/outcome.js';
import type { Arguments } from '../../core/tool.js';
import { isRequired, withMembers, type Field, type FormModel } from '../model/field.js';
import { keysFor } from '../model/keys.js';
import { describeField, plan } from './plan.js';
import { entriesFor, type Wanted } from './rows.js';
import { isEmpty, stateOf } from './state.js';

export type { Wanted };

/** An unknown key may name a field that an answer adds, but not without end. */
const MAX_UNKNOWN_KEYS = 100;
const NOT_AVAILABLE = 'does not apply with these answers: the form does not show or enable it';

/** `null` means not given. A field's name in the HTML serves as well as its key. */
export function wantedFrom(input: Arguments, model: FormModel): Wanted {
  const fields = withMembers(model.fields);
  const inRows = fields.filter(({ column, name }) => column !== undefined && !name.includes('[]'));
  const keys = new Map([
    ...inRows.flatMap(({ name, key }) => [name, ...keysFor([name], [])].map((each) => [each, key] as const)),
    ...model.fields.map(({ name, key }) => [name, key] as const),
    ...fields.map(({ key }) => [key, key] as const),
  ]);
  const wanted: Wanted = new Map();
  for (const { key, param, omitted } of model.fields) {
    if (param?.default !== undefined && !omitted) wanted.set(key, param.default);
  }
  for (const [name, value] of Object.entries(input)) {
    if (value !== null) wanted.set(keys.get(name) ?? name, value);
  }
  return wanted;
}

export const fieldsByKey = ({ fields }: FormModel): Map<string, Field> =>
  new Map(withMembers(fields).map((field) => [field.key, field]));

const isBarred = (field: Field): boolean => /secret|excluded|hidden/.test(field.omitted ?? '');

/** Why an argument cannot be filled in now, if it cannot. */
export function obstacle(model: FormModel, field: Field | undefined, given: unknown): string | undefined {
  if (field?.omitted === 'disabled' || field?.omitted === 'invisible' || (field?.dormant && !field.omitted)) {
    return NOT_AVAILABLE;
  }
  if (field?.omitted === 'read-only') return 'is read-only: the page does not let a person change it';
  if (!field || field.omitted) {
    return `is not a field of this form. Its fields: ${model.fields.flatMap(({ key, omitted }) => (omitted ? [] : key)).join(', ') || 'none'}`;
  }
  const planned = plan(field, given);
  return 'message' in planned ? planned.message : undefined;
}

const lacksValue = (field: Field): boolean =>
  isRequired(field) && !field.rows && field.widget?.kind !== 'drop' && isEmpty(stateOf(field));
const hasOptions = ({ type, kind }: Field): boolean => type === 'select' || /choice|submitter/.test(kind);

interface Fault extends FieldProblem {
  /** Filling in other answers may yet make it right. */
  mayPass: boolean;
}

/**
 * What is wrong however the form may change while it is filled, so that the page need not be touched. With
 * `changesSend`, touching it would send a request, so what does not fit the form as it stands is wrong too.
 */
export function problemsBeforeFilling(model: FormModel, wanted: Wanted, changesSend = false): FieldProblem[] {
  const byKey = fieldsByKey(model);
  if (wanted.size > byKey.size + MAX_UNKNOWN_KEYS) {
    return [{ name: 'arguments', message: `has more than ${MAX_UNKNOWN_KEYS} keys that the form lacks` }];
  }
  const messages = new Map([...wanted].map(([key, given]) => [key, obstacle(model, byKey.get(key), given)]));
  const order = new Map([...byKey.keys()].map((key, index) => [key, index]));
  // A field's options follow from the answers before it.
  const firstFillable = changesSend
    ? Infinity
    : Math.min(...[...messages].flatMap(([key, message]) => (message ? [] : order.get(key)!)));
  const faults = [...wanted].flatMap(([name, given]): Fault[] => {
    const [field, message] = [byKey.get(name), messages.get(name)];
    if (!message) {
      const { doubt } = field!.widget?.options ? (plan(field!, given) as { doubt?: string }) : {};
      return doubt ? [{ name, message: doubt, mayPass: !changesSend }] : faultsInRows(field!, wanted);
    }
    if (field?.dormant && !field.omitted && (!changesSend || firstFillable < Infinity || wanted.size > 1)) {
      return [];
    }
    const mayPass =
      !field || field.omitted
        ? !(field && isBarred(field)) && (firstFillable < Infinity || (!field && Boolean(model.wizard)))
        : hasOptions(field) && firstFillable < order.get(name)!;
    return [{ name, message, mayPass }];
  });
  const missing = model.fields
    .filter(
      (field) =>
        !wanted.has(field.key) &&
        !field.omitted &&
        !field.dormant &&
        field.kind !== 'file' &&
        field.kind !== 'submitter' &&
        lacksValue(field),
    )
    .map((field) => ({
      name: field.key,
      message: `is required: ${describeField(field)}`,
      mayPass: !changesSend,
    }));
  // Once the call is refused anyway, the agent is told everything that looks wrong.
  const all = [...faults, ...missing];
  return all.every(({ mayPass }) => mayPass) ? [] : all.map(({ name, message }) => ({ name, message }));
}

/** A row that is not there yet is judged by its column. */
function faultsInRows(field: Field, wanted: Wanted): Fault[] {
  return entriesFor(field, wanted).flatMap(({ key, column, given }) => {
    const planned = plan(column, given);
    return 'message' in planned ? { name: key, message: planned.message, mayPass: hasOptions(column) } : [];
  });
}

/**
 * What still stops a filled form, whether or not it has `novalidate`.
 * The person at a waiting form sees to secrets and files.
 */
export function problemsAfterFilling(
  { fields }: Pick<FormModel, 'fields'>,
  wanted: Wanted,
  personHelps: boolean,
  skipsValidation: boolean,
): FieldProblem[] {
  return withMembers(fields).flatMap((field): FieldProblem | [] => {
    const { key: name, omitted, kind, controls } = field;
    if (kind === 'submitter') {
      return personHelps || wanted.has(name) || omitted
        ? []
        : { name, message: `is required: ${describeField(field)}` };
    }
    const leftToPerson = omitted === 'secret' || omitted === 'excluded';
    if (
      field.rows ||
      field.dormant ||
      (omitted && !leftToPerson) ||
      skipsValidation ||
      (personHelps && leftToPerson) ||
      (kind === 'file' && (personHelps || wanted.has(name)))
    ) {
      return [];
    }
    if (leftToPerson) {
      const blocks = lacksValue(field) && controls[0]!.checkVisibility() && !controls[0]!.disabled;
      return blocks
        ? {
            name,
            message:
              'is required, and only the person at the browser may fill it in. Ask them to, then call again',
          }
        : [];
    }
    if (lacksValue(field)) return { name, message: `is required: ${describeField(field)}` };
    // An editor fills the control behind it only when the form is submitted.
    const judged =
      kind === 'choices' ? [] : field.widget ? [field.widget.surface as HTMLInputElement] : controls;
    const refusing = judged.find(
      (control) => control.willValidate !== false && control.validity?.valid === false,
    );
    return refusing ? { name, message: refusing.validationMessage || `must be ${describeField(field)}` } : [];
  });
}
