import { mistake } from '../errors.js';

/** An attribute as people type it: spaces around it mean nothing, and an empty one is absent. */
export const attributeOf = (element: Element, name: string): string | undefined =>
  Element.prototype.getAttribute.call(element, name)?.trim() || undefined;

/** Templates print `autosubmit="false"` or `"None"`, and mean it. */
export const saysNo = (value: string): boolean => /^\s*(false|no(ne)?|null|off|0)\s*$/i.test(value);

/** The selector in an attribute's value. Throws an authoring mistake if it is not one. */
export function selectorOf(
  element: Element,
  attribute: string,
  value: string | undefined,
): string | undefined {
  // Editors turn straight quotes into curly ones, and spaces into no-break spaces.
  const selector =
    value
      ?.trim()
      .replace(/[“”‘’]/g, '"')
      .replace(/\s/g, ' ') || undefined;
  try {
    if (selector) element.matches(selector);
  } catch {
    throw mistake(
      'bad-selector',
      `${attribute}="${selector}" is not a CSS selector. Write one such as "#id" or ".class".`,
    );
  }
  return selector;
}

/**
 * The number in an attribute's value, if it has one.
 * Throws an authoring mistake if that is no number above 0.
 */
export function positiveNumber(attribute: string, value: string | number | undefined): number | undefined {
  const text = String(value ?? '').trim();
  if (!text) return undefined;
  if (Number(text) > 0) return Number(text);
  throw mistake('bad-number', `${attribute}="${text}" must be a number above 0, in digits alone.`);
}
