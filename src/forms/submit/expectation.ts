import { elementsOf, nameOf } from '../../dom/controls.js';
import { isSecretField } from '../../core/secrets/secret-fields.js';
import type { Expectation } from '../../engine/observe/main-request.js';
import { destinationOf, type Submitter } from './request.js';

const TYPED = 'textarea,input:not([type=submit],[type=button],[type=checkbox],[type=radio],[type=hidden])';

/** What the request of this form, or of this container of fields, will look like. */
export function expectationFor(form: HTMLElement, submitter: Submitter | null): Expectation {
  // Digests of these go to the next page, and a secret could be guessed from one.
  const fields = elementsOf(form).filter((control) => control.matches(TYPED) && !isSecretField(control));
  const values = new Map(
    fields.map((control, index) => [nameOf(control) || control.id || String(index), control.value]),
  );
  if (!(form instanceof HTMLFormElement)) return { form, values };
  const { action, method } = destinationOf(form, submitter);
  const saysMethod = form.hasAttribute('method') || submitter?.hasAttribute('formmethod');
  return {
    form,
    values,
    action: URL.parse(action)?.pathname,
    method: saysMethod ? method.toUpperCase() : undefined,
  };
}
