import type { Control } from '../../dom/controls.js';
import { labelOf } from '../../dom/labels.js';
import { Redactor } from './redactor.js';
import { isSecretName, isTokenName } from './secret-names.js';
import { notePassword, wasPassword } from './shown-passwords.js';

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc)/i;
const NEVER_SECRET_TYPE = /^(checkbox|radio|submit|button|email|search|url|select|file|date|range|color)/i;
/** A label that only mentions a secret, as in "Your name, to reset your password". */
const MENTION = /\?|reset|forgot|mail|name\b|\b(for|of|without)\b/i;
const HIDE_BUTTON = /^\s*hide\s*$|(hide|show|toggle|reveal).?password/i;
/** A shorter hidden value is a flag or an id, whatever its name. */
const MIN_TOKEN_LENGTH = 5;

function hasSecretLabel(field: Control): boolean {
  const label = labelOf(field).replace(/\(.*/, '');
  return label.length < 50 && !MENTION.test(label) && isSecretName(label);
}

/** For a password that was shown before the library loaded, or whose field the page replaced to show it. */
function hasHideButton({ nextElementSibling: next }: Control): boolean {
  const button = next?.matches('button,[role=button]') ? next : next?.querySelector(':scope>button');
  return !!button && HIDE_BUTTON.test(button.getAttribute('aria-label') ?? button.textContent);
}

const isDrawnAsDots = (field: Element): boolean =>
  /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));

/**
 * Whether a field, native or custom, takes a password, a card's number or security code, a one-time code or a
 * key.
 */
export function isSecretField(element: Element): boolean {
  const field = element as Control & Record<string, unknown>;
  const read = (name: string): string => String(field.getAttribute(name) ?? field[name] ?? '').trim();
  const type = read('type');
  notePassword(field, type);
  if (wasPassword(field) || SECRET_AUTOCOMPLETE.test(read('autocomplete'))) return true;
  if (NEVER_SECRET_TYPE.test(type)) return false;
  if (isSecretName(read('name')) || isSecretName(read('id'))) return true;
  return (
    'value' in field &&
    !/^hidden$/i.test(type) &&
    (hasSecretLabel(field) || hasHideButton(field) || isDrawnAsDots(field))
  );
}

/** The fields in a container and in its open shadow roots, and those that a form owns from outside. */
function fieldsIn(scope: Element | ShadowRoot): Control[] {
  // Through the prototypes, because a form's fields shadow its members by name.
  const isElement = !(scope instanceof ShadowRoot);
  const inside = isElement
    ? Element.prototype.querySelectorAll.call(scope, '*')
    : scope.querySelectorAll('*');
  const owned =
    scope instanceof HTMLFormElement ? Reflect.get(HTMLFormElement.prototype, 'elements', scope) : [];
  return [...new Set([...inside, ...owned])].flatMap((element) => [
    ...(typeof (element as Control).value === 'string' ? [element as Control] : []),
    ...(element.shadowRoot instanceof ShadowRoot ? fieldsIn(element.shadowRoot) : []),
  ]);
}

/** Takes the secrets and CSRF tokens of a form, or of any container, as they are now. */
export function redactorOf(scope: Element): Redactor {
  const secrets = fieldsIn(scope).flatMap((field): [string, string][] => {
    const name = field.getAttribute('name') ?? field.name ?? '';
    const isSecret =
      field.type === 'hidden'
        ? field.value.length >= MIN_TOKEN_LENGTH && isTokenName(name)
        : isSecretField(field);
    return isSecret ? [[name, field.value]] : [];
  });
  return Redactor.of(secrets);
}
