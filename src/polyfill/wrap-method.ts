import { override } from '../dom/override.js';

/**
 * Puts `replacement` in the place of one object's method until `stop` aborts. It goes where the method is,
 * usually on the prototype, with the method's name and length, so that the object still looks like its
 * interface. Other objects keep the original.
 */
export function wrapMethod(
  object: object,
  name: string,
  replacement: (...given: never[]) => unknown,
  stop: AbortSignal,
): void {
  const original = Reflect.get(object, name) as typeof replacement;
  const isOwn = Object.hasOwn(object, name);
  const method = {
    [name](this: unknown, ...given: never[]): unknown {
      return (isOwn || this === object ? replacement : original).apply(this, given);
    },
  }[name]!;
  Object.defineProperty(method, 'length', { value: original.length });
  override(isOwn ? object : Object.getPrototypeOf(object), name, method, stop);
}
