const restorers = new WeakMap<object, () => void>();

/**
 * Wraps a method until `signal` aborts.
 * If another script has wrapped it since, ours stays in that chain and passes through.
 */
export function patch<Owner extends object, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  signal: AbortSignal,
  wrap: (original: Owner[Key]) => (this: Owner, ...args: never[]) => unknown,
): void {
  const original = owner[key];
  const wrapped = wrap(original);
  const replacement = function (this: Owner, ...args: unknown[]): unknown {
    return Reflect.apply((signal.aborted ? original : wrapped) as typeof wrapped, this, args);
  } as Owner[Key];
  owner[key] = replacement;
  const restore = (): void => {
    if (!signal.aborted || owner[key] !== replacement) return;
    owner[key] = original;
    // A patch of ours beneath this one may have ended first.
    restorers.get(original as object)?.();
  };
  restorers.set(replacement as object, restore);
  signal.addEventListener('abort', restore);
}
