const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc)/i;
const NEVER_SECRET_TYPE = /^(checkbox|radio|submit|button|email|search|url|select)/i;
/** Matches the end of a name in snake case, so that `password_reset_email` and `passenger` are left alone. */
const SECRET_NAME =
  /(pass_?(word|wort|wd|phrase|code)|(^|(user|login|new|old|confirm)_)pass|(card|cc)_?(number|num|no)|credit_?card|(^|_)(pwd|pin|cv[cvn]|csc|[th]?otp|[2m]fa)|(otp|[2m]fa|sms|auth|security|verification|one_?time|factor|recovery)_?code)(_?(confirm[a-z]*|again|repeat|field|input))?[\d_]*$/;

/** Kept on the element, since every lazy chunk has its own copy of this module. */
const wasPassword = Symbol.for('webmcp-elements.was-password');

/** Whether a field, native or custom, takes a password, a card's number or security code, or a one-time code. */
export function isSecretField(element: Element): boolean {
  const field = element as Element & Record<string, unknown> & { [wasPassword]?: boolean };
  const read = (name: string): string => String(field.getAttribute(name) ?? field[name] ?? '').trim();
  // A "show password" button turns the field into plain text.
  if (/^password$/i.test(read('type'))) field[wasPassword] = true;
  if (field[wasPassword] || SECRET_AUTOCOMPLETE.test(read('autocomplete'))) return true;
  return !NEVER_SECRET_TYPE.test(read('type')) && [read('name'), read('id')].some(isSecretName);
}

const isSecretName = (name: string): boolean =>
  SECRET_NAME.test(
    name
      .slice(-80)
      .replace(/([a-z])(?=[A-Z])|\W+/g, '$1_')
      .toLowerCase(),
  );
