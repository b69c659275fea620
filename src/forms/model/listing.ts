import { isTokenName } from '../../core/secrets/secret-names.js';
import { controlsOf, nameOf } from '../../dom/controls.js';
import { parentElementOf } from '../../dom/tree.js';

/** All that decides what a form sends, apart from the answers given. */
function signatureOf(form: HTMLElement): string {
  const attributes = form
    .getAttributeNames()
    .filter((name) => /^(action|method|hx-|data-)/.test(name))
    .sort();
  const controls = controlsOf(form).filter((control) => nameOf(control) && !isTokenName(nameOf(control)));
  return JSON.stringify([
    attributes.map((name) => form.getAttribute(name)),
    controls.map((control) => [
      nameOf(control),
      /^(hidden|submit)$/.test(control.type) && control.value,
      control.getAttribute('formaction'),
    ]),
  ]);
}

/** False for copies of one form, such as a search box in both header and footer. */
export function formsDiffer(forms: HTMLElement[]): boolean {
  if (forms.length < 2) return false;
  if (new Set(forms.map(signatureOf)).size > 1) return true;
  // A script's forms look alike and keep their item in a closure.
  // Only the repeated card around them shows it.
  const pathTo = (element: Element | null): string =>
    element ? pathTo(parentElementOf(element)) + element.tagName : '';
  return (
    /^(#|javascript:|$)/.test(forms[0]!.getAttribute('action') ?? '') && new Set(forms.map(pathTo)).size === 1
  );
}
