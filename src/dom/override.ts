/** Gives `target` an own property until `signal` aborts. A frozen target is left as it is. */
export function override(target: object, key: PropertyKey, value: unknown, signal: AbortSignal): void {
  const original = Object.getOwnPropertyDescriptor(target, key);
  if (!Reflect.defineProperty(target, key, { value, configurable: true, writable: true })) return;
  signal.addEventListener('abort', () =>
    original ? Reflect.defineProperty(target, key, original) : Reflect.deleteProperty(target, key),
  );
}
