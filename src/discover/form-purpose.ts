import { isSecretField } from '../core/secrets/secret-fields.js';
import { innerField, nameOf, optionsOf, typeOf, type Control } from '../dom/controls.js';
import { labelOf } from '../dom/labels.js';
import { attribute, closest, matches, queryAll } from '../dom/tree.js';
import { captionOf } from './captions.js';
import type { FormPurpose } from './finding.js';
import { codeNamesOf, hasName, partsOf, type FormParts } from './form-parts.js';
import { SENDS_BY_SCRIPT, urlActs } from './links.js';
import {
  BACKS_OUT,
  COMMITS,
  IS_CHANGE,
  plainWords,
  SAYS_NOTHING,
  SEARCHES,
  SIGNS_IN,
  SIGNS_UP,
} from './vocabulary.js';

const CARD_WORDS =
  /(^| )(cc|card|credit ?card|cardnumber|ccnum|cv[cvn]2?|csc|kartennummer|carte|tarjeta)( |$)/;
/** Payment providers put the card's fields in a frame of their own. */
const CARD_FRAME =
  'iframe:is([allow*=payment],[title*=card i],[title*=payment i],[name*=card i],[name*=stripe i],[name*=braintree i])';
const QUERY_NAME = /^(q|s|k|query|search\w*|keys|keywords?|terms?)$/i;

const isSecret = (field: Control): boolean => isSecretField(field) || isSecretField(innerField(field));
const isText = (field: Control): boolean => /^(text|search|email|tel)$/.test(typeOf(field));
const autocompleteOf = (field: Control): string => attribute(field, 'autocomplete')?.toLowerCase() ?? '';

/** Sites add a password field that nobody can reach, to keep the browser from filling in the others. */
const isDecoy = (field: Control): boolean =>
  !nameOf(field) && field.tabIndex < 0 && !!closest(field, '[aria-hidden=true]');

const takesCard = (field: Control): boolean =>
  /cc-(number|csc|exp)/.test(autocompleteOf(field)) ||
  (isSecret(field) && CARD_WORDS.test(plainWords(`${nameOf(field)} ${field.id} ${labelOf(field)}`)));

function signsIn(parts: FormParts, secrets: Control[], buttonWords: string): boolean {
  const others = parts.fields.filter((field) => isText(field) && !secrets.includes(field));
  const isNew = secrets.some((field) => autocompleteOf(field).includes('new-password'));
  if (others.length > 2 || secrets.length > 2 || SIGNS_UP.test(buttonWords)) return false;
  if (SIGNS_IN.test(`${buttonWords} ${plainWords(codeNamesOf(parts).join(' '))}`)) {
    // Some sites ask for the user's name on one page and for the password on the next.
    return secrets.length > 0 || others.some((field) => autocompleteOf(field).includes('username'));
  }
  return (
    !isNew &&
    secrets.length === 1 &&
    typeOf(secrets[0]!) === 'password' &&
    others.length === 1 &&
    parts.fields.every((field) => !/^(textarea|file|number)$/.test(typeOf(field)))
  );
}

/** A list of bulk actions, in a form that may also hold a search box. */
const offersChange = (field: Control): boolean =>
  typeOf(field) === 'select' &&
  hasName(field, /action|bulk|operation|^(op|do|cmd)$/i) &&
  optionsOf(field).length > 1;

/** Whether anything about the form says that it changes something, or leaves the site. */
function mayCommit({ form, fields, hidden, buttons, action }: FormParts, buttonWords: string): boolean {
  return (
    COMMITS.test(buttonWords) ||
    (!!action && (action.origin !== location.origin || urlActs(action))) ||
    [form, ...buttons].some((element) => matches(element, `${SENDS_BY_SCRIPT},[formmethod=post i]`)) ||
    fields.some((field) => /^(textarea|file|email)$/.test(typeOf(field)) || offersChange(field)) ||
    hidden.some((field) => hasName(field, /^_method$/) || IS_CHANGE.test(plainWords(field.value)))
  );
}

function searches(parts: FormParts, buttonWords: string): boolean {
  const { form, fields, buttons, method } = parts;
  if (!fields.length || mayCommit(parts, buttonWords)) return false;
  const boxes = fields.filter(isText);
  const isMarked = !!closest(form, 'search,[role=search]') || boxes.some((box) => typeOf(box) === 'search');
  const hasQuery = boxes.some((box) => hasName(box, QUERY_NAME));
  const buttonSaysSo = SEARCHES.test(buttonWords);
  if (method !== 'get') return buttonSaysSo && (isMarked || hasQuery) && fields.length === 1;

  const saysSo = SEARCHES.test(
    plainWords([...codeNamesOf(parts), ...boxes.slice(0, 1).map(labelOf)].join(' ')),
  );
  const fitsSearch = (button: Control): boolean => {
    const words = plainWords(captionOf(button));
    return (
      !words || words === 'apply' || [SEARCHES, SAYS_NOTHING, BACKS_OUT].some((kind) => kind.test(words))
    );
  };
  if (buttons.every(fitsSearch)) return buttonSaysSo || isMarked || hasQuery || saysSo;
  // The button may say "search" in a language that we lack. It then takes two signs.
  return buttons.length === 1 && [isMarked, hasQuery, saysSo].filter(Boolean).length > 1;
}

export function purposeIn(parts: FormParts): FormPurpose {
  const { form, fields, buttons } = parts;
  if (fields.some(takesCard) || queryAll(form, CARD_FRAME).length) return 'card';
  const secrets = fields.filter((field) => isSecret(field) && !isDecoy(field));
  const buttonWords = buttons.map((button) => plainWords(captionOf(button))).join(' ');
  if (signsIn(parts, secrets, buttonWords)) return 'sign-in';
  if (secrets.length) return 'password';
  return searches(parts, buttonWords) ? 'search' : 'other';
}

/** What a form is for, as far as that decides who may send it. */
export const purposeOf = (form: HTMLFormElement): FormPurpose => purposeIn(partsOf(form));

/** Whether only the person may send a form of this purpose, whatever the markup says. */
export const needsPerson = (purpose?: FormPurpose): boolean =>
  purpose === 'sign-in' || purpose === 'password' || purpose === 'card';
