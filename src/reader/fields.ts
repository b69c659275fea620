import { MASK } from '../core/secrets/mask.js';
import { isSecretField } from '../core/secrets/secret-fields.js';
import { attribute, roleOf, tagOf } from '../dom/tree.js';

const MAX_OPTIONS = 20;

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const isTickable = ({ type }: Field): boolean => type === 'checkbox' || type === 'radio';

/** What a field shows. A secret is never given, only whether there is one. */
export function valueOf(element: Element): string {
  const field = element as Field;
  if (isTickable(field)) return (field as HTMLInputElement).checked ? '[x]' : '[ ]';
  // A custom control may keep its name to itself.
  const { host } = field.getRootNode() as Partial<ShadowRoot>;
  if (isSecretField(field) || (host && isSecretField(host))) return field.value ? MASK : '';
  return 'selectedOptions' in field
    ? [...field.selectedOptions].map(({ label }) => label).join(', ')
    : (field.value ?? '');
}

/**
 * A field for an agent that will operate it, as in `[email "Your address": a@example.com]`.
 * Its `<label>` is read as text nearby.
 */
export function describeField(element: Element): string {
  const field = element as Field;
  const kind = tagOf(field) === 'input' ? field.type : roleOf(field) || tagOf(field);
  const name = ['aria-label', 'placeholder', 'title', 'name']
    .map((source) => attribute(field, source))
    .find(Boolean);
  const value = isTickable(field) ? ((field as HTMLInputElement).checked ? 'checked' : '') : valueOf(field);
  const labels =
    'options' in field ? [...field.options].filter(({ hidden }) => !hidden).map(({ label }) => label) : [];
  const more = labels.length > MAX_OPTIONS ? `, and ${labels.length - MAX_OPTIONS} more` : '';
  const options = labels.length ? ` (options: ${labels.slice(0, MAX_OPTIONS).join(', ')}${more})` : '';
  return `[${field.disabled ? 'disabled ' : ''}${kind}${name ? ` "${name}"` : ''}${value ? `: ${value}` : ''}${options}]`;
}
