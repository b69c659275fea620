import { nextTask } from '../../dom/waiting.js';
import type { Destination, Submitter } from './request.js';
import { topOf } from './submit-events.js';

/** What a form is about to send, with whatever the page's `formdata` listeners have done to it. */
export const entriesOf = (form: HTMLFormElement, submitter: Submitter | null): FormData =>
  new FormData(form, submitter?.form === form ? submitter : null);

/** Has the browser's submit, which follows at once, send these entries without running the page's listeners again. */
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

/** Has the browser send a form whose listeners have had their turn, as it was then, whatever the page has done to it since. */
export function submitAsItWas(original: HTMLFormElement, data: FormData, destination: Destination): void {
  const { getAttribute, setAttribute, removeAttribute } = Element.prototype;
  const form = original.isConnected
    ? original
    : document.body.appendChild(original.cloneNode() as HTMLFormElement);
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
