import { cancelled, invalid, type Outcome } from '../../core/outcome.js';
import { chooseItem } from '../model/choose-item.js';
import { isFormShown } from '../../dom/controls.js';
import type { FormSpec } from '../describe-form.js';
import { itemLabels } from '../model/items.js';
import { valueOf } from '../fill/values.js';
import { readForm, type FieldRules, type FormModel } from '../model/fields.js';
import type { Arguments } from '../../core/tool.js';
import { formsDiffer } from '../model/listing.js';

export interface Target {
  form: HTMLElement;
  /** Its label, if the tool has an `item`. */
  item?: string;
}

/** The form that a call means, on the page as it is now, or the outcome that ends the call. */
export function findTarget(options: FormSpec, item: unknown): Target | Outcome {
  const forms = options.findTargets();
  if (!forms.length) return cancelled('The form is no longer on the page.');
  if (!formsDiffer(forms)) return { form: forms.find(isFormShown) ?? forms[0]! };
  const chosen = chooseItem(forms, item, options.itemLabel);
  return 'message' in chosen ? invalid([chosen]) : { form: chosen.target, item: chosen.item };
}

export const rulesFor = (spec: FormSpec, hasItem: boolean): FieldRules => ({
  ...spec,
  labelItems: (buttons) => itemLabels(buttons, spec.itemLabel),
  reservedKeys: hasItem ? ['item'] : [],
});

/** What the offered fields hold, by key. */
export function valuesIn({ fields }: FormModel): Arguments {
  const values = fields.flatMap((field) => (field.omitted ? [] : [[field.key, valueOf(field)] as const]));
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** What a tool's form holds now. A listing has many forms, and so no values. */
export function formValues(spec: FormSpec): Arguments | undefined {
  const target = findTarget(spec, undefined);
  return 'status' in target ? undefined : valuesIn(readForm(target.form, rulesFor(spec, false)));
}
