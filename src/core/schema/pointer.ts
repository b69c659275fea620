/** The keys that a JSON Pointer such as "#/$defs/a~1b" names, in order. */
export const stepsOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

/** What a `$ref` points at within its own schema, or undefined. */
export function resolveReference(reference: unknown, root: unknown): unknown {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
  return stepsOf(reference).reduce<unknown>((node, step) => Object(node)[step], root);
}
