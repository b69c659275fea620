import type { OmittedField } from '../../core/tool.js';
import { isSecretField } from '../../core/secrets/secret-fields.js';
import {
  byDocumentOrder,
  controlsOf,
  innerField,
  isCustom,
  isDisabled,
  nameOf,
  typeOf,
  type Control,
} from '../../dom/controls.js';
import { labelOf } from '../../dom/labels.js';
import { addTo } from '../../dom/page-index.js';
import { awaitsOptions, type Field, type FieldRules, type FormModel } from './field.js';
import { keysFor } from './keys.js';
import { FormVisibility } from './visibility.js';
import { widgetFinderFor } from './widget-finder.js';

export * from './field.js';

function kindOf(type: string, name: string, controls: Control[]): Field['kind'] {
  if (type === 'checkbox') return controls.length > 1 || name.endsWith('[]') ? 'choices' : 'boolean';
  if (type === 'select' && controls[0]!.multiple) return 'choices';
  if (type === 'radio' || (type === 'select' && controls.length === 1)) return 'choice';
  return type === 'file' ? type : 'value';
}

export const BACKS_OUT =
  /^\W*(cancel|close|discard|reset|abbrechen|annuler|cancelar|annulla|annuleren|×)\W*$/i;
const SUBMIT_ATTRIBUTES = ['formaction', 'formmethod', 'formenctype'];
const effectOf = (button: Control): string =>
  JSON.stringify([
    nameOf(button),
    (nameOf(button) || button.localName === 'button') && button.value,
    SUBMIT_ATTRIBUTES.map((name) => button.getAttribute(name)),
    // Outside a form, each button does what its own script does.
    button.form === null && labelOf(button),
  ]);

/** Of each kind of submit button, the first. */
function distinctSubmitters(all: Control[], visibility: FormVisibility): Control[] {
  const sending = all.filter(
    (button) => nameOf(button) || button.hasAttribute('formaction') || !BACKS_OUT.test(labelOf(button)),
  );
  const buttons = sending.length || !all[0]?.form ? sending : all;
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
  const { type, included, widget } = field;
  if (isNamedIn(rules.exclude, field)) field.omitted = 'excluded';
  else if (field.secret && !included) field.omitted = 'secret';
  else if (type === 'hidden' && !included) field.omitted = 'hidden';
  if (field.omitted || field.kind === 'submitter') return;

  const reasons = (widget ? field.controls.slice(0, 1) : field.controls).map(
    (control): OmittedField['reason'] | 'dormant' | undefined => {
      // A search box often unfolds only when its icon is pressed.
      const seen = isOnlySearchBox ? 'shown' : visibility.ofControl(control, type);
      if (seen === 'hidden' && !included) return 'invisible';
      if (widget ? widget.disabled : isDisabled(control)) {
        return included || awaitsOptions(control) || visibility.isControlled(control)
          ? 'dormant'
          : 'disabled';
      }
      if (
        !included &&
        !widget &&
        field.kind === 'value' &&
        (control.readOnly || innerField(control).readOnly)
      ) {
        return 'read-only';
      }
      return seen === 'revealable' ? 'dormant' : undefined;
    },
  );
  const usable = field.controls.filter((_, index) => !reasons[index] || reasons[index] === 'dormant');
  if (reasons.every((reason) => reason && reason !== 'dormant')) {
    field.omitted = reasons[0] as OmittedField['reason'];
  } else field.controls = usable;
  field.dormant = !reasons.includes(undefined);
}

const isSecret = (control: Control): boolean =>
  isSecretField(control) || (isCustom(control) && isSecretField(innerField(control)));

const fieldOf = (name: string, type: string, kind: Field['kind'], controls: Control[]): Field => ({
  key: name,
  name,
  kind,
  type,
  controls,
  included: false,
  secret: kind === 'value' && controls.some(isSecret),
});

/** Controls of one name and sort are one field. */
function groupByName(controls: Control[], widgets: Field[]): Field[] {
  const groups = new Map<string, Control[]>();
  const operable = new Set(widgets.map(({ name }) => name));
  let unnamed = 0;
  for (const control of controls) {
    const type = typeOf(control);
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
  return [...groups].flatMap(([id, members]) => {
    const name = id.slice(id.indexOf(' ') + 1);
    const type = typeOf(members[0]!);
    // A hidden twin only makes sure that something is sent for a box left unticked.
    return type === 'hidden' && operable.has(name)
      ? []
      : fieldOf(name, type, kindOf(type, name, members), members);
  });
}

/** Reads a form, or any container of fields, as it is now. It opens nothing and moves no focus. */
export function readForm(form: HTMLElement, rules: FieldRules): FormModel {
  const visibility = new FormVisibility(form);
  const all = controlsOf(form);
  const { finder, loading } = widgetFinderFor(form);
  const found = finder?.findWidgets(form, all, visibility, fieldOf);
  const controls = found?.otherControls ?? all;
  const fields = groupByName(controls, found?.fields ?? []);
  if (found?.fields.length) {
    fields.push(...found.fields);
    fields.sort((a, b) => byDocumentOrder(a.controls[0]!, b.controls[0]!));
  }
  const submitters = distinctSubmitters(
    controls.filter((control) => /^(submit|image)$/.test(typeOf(control))),
    visibility,
  );
  if (submitters.length > 1) {
    const names = new Set(submitters.map(nameOf));
    fields.push(
      fieldOf((names.size === 1 && [...names][0]) || 'submit_button', 'submit', 'submitter', submitters),
    );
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
  return { fields: found?.gatherRows(fields, rules) ?? fields, submitters, wizard: found?.wizard, loading };
}
