import { formMember } from '../../dom/controls.js';
import { encodeForm, encodingOf } from './encode.js';

export type Submitter = HTMLButtonElement | HTMLInputElement;

/** Where and how a form goes. The submitter's attributes win over the form's. */
export interface Destination {
  action: string;
  method: string;
  enctype: string;
  target: string;
}

const NAVIGATION_ACCEPT = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';

/** What a form is about to send, with whatever the page's `formdata` listeners have done to it. */
export const entriesOf = (form: HTMLFormElement, submitter: Submitter | null): FormData =>
  new FormData(form, submitter?.form === form ? submitter : null);

export function destinationOf(form: HTMLFormElement, submitter: Submitter | null): Destination {
  const has = (attribute: string): Submitter | undefined =>
    submitter?.hasAttribute(attribute) ? submitter : undefined;
  const baseTarget = document.querySelector<HTMLBaseElement>('base[target]')?.target;
  return {
    action: has('formaction')?.formAction ?? formMember(form, 'action'),
    method: has('formmethod')?.formMethod || formMember(form, 'method'),
    enctype: has('formenctype')?.formEnctype || formMember(form, 'enctype'),
    target: has('formtarget')?.formTarget ?? (formMember(form, 'target') || baseTarget || ''),
  };
}

export const isThisTab = (target: string): boolean =>
  target === window.name || /^(_self)?$/i.test(target) || (top === window && /^_(top|parent)$/i.test(target));

/** The very request that the browser would send, or nothing if only the browser can send it. */
export function requestFor(
  form: HTMLFormElement,
  submitter: Submitter | null,
  data: FormData,
): Request | undefined {
  const { action, method, enctype } = destinationOf(form, submitter);
  const url = URL.parse(action);
  if (!url?.protocol.startsWith('http') || url.origin !== window.origin || url.username) return undefined;

  const encoding = encodingOf(form);
  if (
    encoding !== 'utf-8' &&
    data.get('_charset_') === 'UTF-8' &&
    encoding === document.characterSet.toLowerCase()
  ) {
    data.set('_charset_', document.characterSet);
  }
  const encoded = encodeForm(
    data,
    method === 'get' ? 'application/x-www-form-urlencoded' : enctype,
    encoding,
  );
  if (!encoded) return undefined;

  const headers: Record<string, string> = { accept: NAVIGATION_ACCEPT };
  // Like a navigation, `no-cors` follows a redirect to another site with that site's cookies.
  const init: RequestInit = { method, headers, mode: 'no-cors', credentials: 'include' };
  if (/\bnoreferrer\b/i.test(form.getAttribute('rel') ?? '')) init.referrerPolicy = 'no-referrer';
  if (method === 'get') return new Request(`${url.origin}${url.pathname}?${encoded.body as string}`, init);
  if (encoded.type) headers['content-type'] = encoded.type;
  return new Request(url, { ...init, body: encoded.body });
}
