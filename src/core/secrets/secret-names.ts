const PASSWORD =
  'pass_?(word|wort|wd|phrase|code)|kennwort|wachtwoord|mot_de_passe|contrase[nñ]a|senha|has[lł]o|пароль|密码|パスワード|(^|(user|login|new|old|current|confirm|db|smtp|admin)_?)(pass|pw)';
const CARD =
  '(?<!(library|loyalty|member|membership|student|identity|_id|^id)_)(card|cc)_?(number|num|no)|credit_?card|kartennummer';
const CODE =
  '(^|_)(pwd|pin|cv[cvn]|csc|[th]?otp|[2m]fa)|(otp|[2m]fa|sms|auth|security|verification|one_?time|factor|recovery|backup)_?codes?';
const KEY =
  'secret|authorization|jwt|sess(id|ionid)|(api|private|secret|access|signing)_?key|(seed|recovery)_?phrase|(?<!(page|next|prev|previous|continuation|cursor|pagination|sync|max|per)_?)token';
const QUALIFIER = 'confirm[a-z]*|again|repeat|field|input|value|hash|first|second|new|old|current';

/**
 * The last word says what a value is:
 * `api_token` is a secret, `token_amount` and `password_reset_email` are not.
 */
const SECRET_NAME = new RegExp(`(${PASSWORD}|${CARD}|${CODE}|${KEY})(_?(${QUALIFIER}))?[\\d_]*$`);

/** Hidden fields by which a server knows its own form. They differ in each copy of it. */
const FORM_TOKEN_NAME = /csrf|xsrf|nonce|viewstate|eventvalidation|form_build_id|form_key/i;

/**
 * Whether an argument, a field, a URL parameter or a label of this name holds a password, a card, a code or a
 * key.
 */
export const isSecretName = (name: string): boolean =>
  SECRET_NAME.test(
    name
      .slice(-80)
      .replace(/([a-z])(?=[A-Z])|[^\p{L}\d]+/gu, '$1_')
      .toLowerCase(),
  );

/** Whether a hidden field of this name holds a CSRF token or the like. */
export const isTokenName = (name: string): boolean => FORM_TOKEN_NAME.test(name) || isSecretName(name);
