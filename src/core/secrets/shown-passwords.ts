// A Show button turns a password field into plain text, so a field is marked while it is still known to be
// one.

/** Kept on the element, since every lazy chunk has its own copy of this module. */
const KEY = Symbol.for('webmcp-elements.was-password');

export const wasPassword = (field: object): boolean => KEY in field;

/** Marks the field if `type`, its present or former type, is `password`. */
export function notePassword(field: object, type: string | null | undefined): void {
  if (/^password$/i.test(type ?? '')) Reflect.set(field, KEY, true);
}

/** Marks each field whose `type` changes from `password`, until `stop` aborts. */
export function rememberPasswords(stop: AbortSignal): void {
  const observer = new MutationObserver((records) => {
    for (const { target, oldValue } of records) notePassword(target, oldValue);
  });
  observer.observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  stop.addEventListener('abort', () => observer.disconnect());
}
