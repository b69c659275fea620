import type { FieldProblem } from '../../core/outcome.js';
import { isShown } from '../../reader/visibility.js';
import { nameOf, parentOf, type Control } from '../../dom/controls.js';
import { referencedBy, tidy } from '../../dom/labels.js';

/** Laravel's and Bootstrap's templates often have only a colour to mark an error. In another form, it may be any warning. */
export const RED_TEXT =
  'form :is(.text-danger,[class*=text-red-]):not(label,label *,a,button,input,select,textarea)';

/** Elements in which frameworks print an error. `role=alert` is not one: it announces success as often. */
const MESSAGES = [
  '#error_explanation,.flash-error,.flash.error', // Rails
  '.errorlist,.errornote,.messages .error,.messagelist .error', // Django
  '.alert-danger,.alert-error,.invalid-feedback.d-block', // Laravel, Bootstrap
  '.field-validation-error,.validation-summary-errors', // ASP.NET
  '.wp-die-message,#login_error,.woocommerce-error,.wpcf7-not-valid-tip,.gform_validation_errors,em.wpforms-error', // WordPress
  '.govuk-error-summary,.govuk-error-message', // GOV.UK
  '.messages--error,.form-item--error-message,.form-error-message', // Drupal, Symfony
  RED_TEXT,
  'form :is(.error,.errors,.error-message,.field-error,.form-error):not(input,select,textarea,:has(input,select,textarea))',
].join();

/** Fields that are marked as wrong, by themselves or by their wrapper. */
const FLAGGED = [
  '[aria-invalid=true i],.is-invalid,.input-validation-error,.wpcf7-not-valid',
  ':is(.field_with_errors,.has-error,.gfield_error,.govuk-form-group--error) :is(input,select,textarea):not([type=hidden])',
].join();

export interface ErrorMark {
  element: Element;
  /** Set for a flagged field. */
  field?: string;
  message: string;
  /** Equal for the same mark on another copy of the page. */
  identity: string;
}

/** Block by block, so that the items of a list do not run together. */
function messageIn(element: Element): string {
  const parts = [...element.childNodes].map((child) => {
    if (!(child instanceof Element)) return child instanceof Text ? child.data : '';
    if (child.matches('script,style,button,[hidden]')) return '';
    return /^(a|b|i|em|strong|code|span)$/.test(child.localName) ? messageIn(child) : ` ${messageIn(child)} `;
  });
  return parts.join('');
}

function messageFor(field: Element): string {
  const described = [...referencedBy(field, 'aria-errormessage'), ...referencedBy(field, 'aria-describedby')];
  let messages = described.filter((element) => /error|invalid/i.test(element.id + element.className));
  // Failing that, the nearest message that is not about another field.
  for (let box = parentOf(field); !messages.length && box && box.localName !== 'form'; box = parentOf(box)) {
    if (
      [...box.querySelectorAll<Control>('input:not([type=hidden]),select,textarea')].some(
        (other) => nameOf(other) !== nameOf(field as Control),
      )
    ) {
      break;
    }
    messages = [...box.querySelectorAll(`${MESSAGES},.invalid-feedback,.help-block`)];
  }
  return tidy((messages.length ? messages : described).map(messageIn).join(' '));
}

function toMark(element: Element, field: string | undefined, message: string): ErrorMark {
  const look =
    field === undefined ? ['class', 'style', 'hidden'].map((name) => element.getAttribute(name)) : field;
  return { element, field, message, identity: JSON.stringify([look, message]) };
}

/** Every error mark in these trees, shown or not. `errorSelector` is the author's own. */
export function findErrorMarks(roots: ParentNode[], errorSelector?: string): ErrorMark[] {
  return roots.flatMap((root) => [
    ...[...root.querySelectorAll(errorSelector ? `${errorSelector},${MESSAGES}` : MESSAGES)]
      .map((element) => toMark(element, undefined, tidy(messageIn(element))))
      .filter(({ message }) => /[\p{L}\p{N}]/u.test(message)),
    ...[...root.querySelectorAll<Control>(FLAGGED)].map((element) =>
      toMark(element, nameOf(element) || element.id, messageFor(element)),
    ),
  ]);
}

/** A styled checkbox hides its input, so a field counts as shown if its surroundings are. */
export const isOnShow = ({ element, field }: ErrorMark): boolean =>
  isShown(field === undefined ? element : (parentOf(element) ?? element));

export function fieldProblems(marks: ErrorMark[]): FieldProblem[] | undefined {
  const byName = new Map(
    marks.flatMap(({ field, message }) =>
      field ? [[field, message || 'The site marked this field as wrong.'] as const] : [],
    ),
  );
  return byName.size ? [...byName].map(([name, message]) => ({ name, message })) : undefined;
}

/** The marks' messages, each once, without those that `alreadySaid` holds. */
export function markMessages(marks: ErrorMark[], alreadySaid: string): string {
  const lettersOf = (text: string): string => text.replace(/\]\(\S*\)/g, '').replace(/[^\p{L}\p{N}]/gu, '');
  let said = lettersOf(alreadySaid);
  const lines: string[] = [];
  for (const { field, message } of marks) {
    const line = message || `${field}: marked as wrong`;
    if (said.includes(lettersOf(line))) continue;
    said += lettersOf(line);
    lines.push(line);
  }
  return lines.join('\n');
}
