// Having the browser send a form with exactly the entries that it had at an earlier moment.
import { patch } from './patch.js';
import { nextTask } from './waiting.js';

/** A submit event does not leave its tree. */
export const topOf = (form: HTMLElement): EventTarget =>
  form.getRootNode() === document ? window : form.getRootNode();

/**
 * `form.submit()` fires no event.
 * Until `signal` aborts, `around` runs in its place, and may call the real one.
 */
export function wrapSubmitMethod(
  signal: AbortSignal,
  around: (form: HTMLFormElement, submit: () => void) => void,
): void {
  patch(
    HTMLFormElement.prototype,
    'submit',
    signal,
    (submit) =>
      function () {
        around(this, () => submit.call(this));
      },
  );
}

/** The form's attributes as they are now, without its fields. */
export const emptyCopyOf = (form: HTMLFormElement): HTMLFormElement =>
  Object.assign(Node.prototype.cloneNode.call(form) as HTMLFormElement, { hidden: true });

/**
 * Has the browser's submit, which follows at once, send these entries without running the page's listeners
 * again.
 */
export function useEntries(form: HTMLFormElement, data: FormData): void {
  const replaying = new AbortController();
  const replay = (event: Event): void => {
    if (event.target !== form) return;
    replaying.abort();
    event.stopImmediatePropagation();
    const { formData } = event as FormDataEvent;
    // Only the browser's own list names the encoding that it will use.
    const charset = formData.get('_charset_');
    for (const name of new Set(formData.keys())) formData.delete(name);
    for (const [name, value] of data) {
      formData.append(name, name === '_charset_' ? (charset ?? value) : value);
    }
  };
  topOf(form).addEventListener('formdata', replay, { capture: true, signal: replaying.signal });
  void nextTask().then(() => replaying.abort());
}

/**
 * Has the browser send a form whose listeners have had their turn, as it was then, whatever the page has done
 * to it since.
 */
export function submitAsItWas(
  original: HTMLFormElement,
  data: FormData,
  destination: Partial<Record<'action' | 'method' | 'enctype' | 'target', string>>,
): void {
  const { getAttribute, setAttribute, removeAttribute } = Element.prototype;
  const form = original.isConnected ? original : document.body.appendChild(emptyCopyOf(original));
  const attributes = Object.entries(destination).map(
    ([name, value]) => [name, value, getAttribute.call(form, name)] as const,
  );
  for (const [name, value] of attributes) setAttribute.call(form, name, value);
  useEntries(form, data);
  try {
    HTMLFormElement.prototype.submit.call(form);
  } catch {
    // Firefox throws when the site's `form-action` policy refuses, and reports the violation too.
  }
  for (const [name, , before] of attributes) {
    if (before === null) removeAttribute.call(form, name);
    else setAttribute.call(form, name, before);
  }
}
