import type { FieldProblem } from '../../core/outcome.js';
import type { Arguments } from '../../core/tool.js';
import { isRequired, type Field, type FormModel } from '../model/fields.js';
import { describeField, plan } from './plan.js';
import { isEmpty, stateOf } from './state.js';

/** The arguments to fill in, by field key. */
export type Wanted = Map<string, unknown>;

/** An unknown key may name a field that an answer adds, but not without end. */
const MAX_UNKNOWN_KEYS = 100;
const NOT_AVAILABLE = 'does not apply with these answers: the form does not show or enable it';

/** `null` means not given. A field's name in the HTML serves as well as its key. */
export function wantedFrom(input: Arguments, { fields }: FormModel): Wanted {
  const keys = new Map([
    ...fields.map(({ name, key }) => [name, key] as const),
    ...fields.map(({ key }) => [key, key] as const),
  ]);
  const wanted: Wanted = new Map();
  for (const { key, param, omitted } of fields) {
    if (param?.default !== undefined && !omitted) wanted.set(key, param.default);
  }
  for (const [name, value] of Object.entries(input)) {
    if (value !== null) wanted.set(keys.get(name) ?? name, value);
  }
  return wanted;
}

const isBarred = (field: Field): boolean => /secret|excluded|hidden/.test(field.omitted ?? '');

/** Why an argument cannot be filled in now, if it cannot. */
export function obstacle(model: FormModel, field: Field | undefined, given: unknown): string | undefined {
  if (field?.omitted === 'disabled' || field?.dormant) return NOT_AVAILABLE;
  if (!field || field.omitted) {
    return `is not a field of this form. Its fields: ${model.fields.flatMap(({ key, omitted }) => (omitted ? [] : key)).join(', ') || 'none'}`;
  }
  const planned = plan(field, given);
  return 'message' in planned ? planned.message : undefined;
}

/**
 * What is wrong however the form may change while it is filled, so that the page need not be touched.
 * With `changesSend`, touching it would send a request, so what does not fit the form as it stands is wrong too.
 */
export function problemsBeforeFilling(model: FormModel, wanted: Wanted, changesSend = false): FieldProblem[] {
  const byKey = new Map(model.fields.map((field) => [field.key, field]));
  if (wanted.size > byKey.size + MAX_UNKNOWN_KEYS) {
    return [{ name: 'arguments', message: `has more than ${MAX_UNKNOWN_KEYS} keys that the form lacks` }];
  }
  const messages = [...wanted].map(([key, given]) => obstacle(model, byKey.get(key), given));
  const fillable = !changesSend && messages.includes(undefined);
  return [...wanted.keys()].flatMap((name, index) => {
    const field = byKey.get(name);
    const message = messages[index];
    const mayOpen = field?.dormant && !field.omitted;
    const mayChange =
      !field ||
      (!isBarred(field) &&
        (field.omitted || field.type === 'select' || field.kind === 'choice' || field.kind === 'choices'));
    return !message || mayOpen || (mayChange && fillable) ? [] : { name, message };
  });
}

/** What still stops a filled form, whether or not it has `novalidate`. The person at a waiting form sees to secrets and files. */
export function problemsAfterFilling(
  { fields }: FormModel,
  wanted: Wanted,
  personHelps: boolean,
  skipsValidation: boolean,
): FieldProblem[] {
  return fields.flatMap((field): FieldProblem | [] => {
    const { key: name, omitted, kind, controls } = field;
    if (kind === 'submitter') {
      return personHelps || wanted.has(name) || omitted
        ? []
        : { name, message: `is required: ${describeField(field)}` };
    }
    const leftToPerson = omitted === 'secret' || omitted === 'excluded';
    if (
      field.dormant ||
      (omitted && !leftToPerson) ||
      skipsValidation ||
      (personHelps && (leftToPerson || kind === 'file'))
    ) {
      return [];
    }
    if (leftToPerson) {
      const blocks =
        isRequired(field) &&
        isEmpty(stateOf(field)) &&
        controls[0]!.checkVisibility() &&
        !controls[0]!.disabled;
      return blocks
        ? {
            name,
            message:
              'is required, and only the person at the browser may fill it in. Ask them to, then call again',
          }
        : [];
    }
    if (isRequired(field) && isEmpty(stateOf(field))) {
      return { name, message: `is required: ${describeField(field)}` };
    }
    const refusing =
      kind === 'choices'
        ? undefined
        : controls.find((control) => control.willValidate !== false && control.validity?.valid === false);
    return refusing ? { name, message: refusing.validationMessage || `must be ${describeField(field)}` } : [];
  });
}
