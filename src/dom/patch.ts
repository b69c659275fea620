/** Wraps a method until `signal` aborts. If another script has wrapped it since, ours stays in that chain and passes through. */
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
  signal.addEventListener('abort', () => {
    if (owner[key] === replacement) owner[key] = original;
  });
}
