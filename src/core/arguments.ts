import { exceedsBytes, isDeeperThan, isObject } from './json.js';
import { MAX_BYTES, MAX_DEPTH } from './limits.js';
import type { Checked } from './tool.js';

const refuse = (message: string): Checked<never> => ({ problems: [{ name: 'arguments', message }] });

/**
 * The arguments as JSON text, if they are an object within the limits.
 * The standard API also lets a list through.
 */
export function serialiseArguments(input: unknown, mayBeList = false): Checked<string> {
  const given: unknown = input ?? {};
  if (!isObject(given) && !(mayBeList && Array.isArray(given))) {
    return refuse('must be an object of named values');
  }
  if (isDeeperThan(given, MAX_DEPTH)) {
    return refuse(`are nested deeper than the limit of ${MAX_DEPTH} levels`);
  }
  try {
    const json = JSON.stringify(given);
    return exceedsBytes(json, MAX_BYTES)
      ? refuse(`are over the limit of ${MAX_BYTES / 1e6} MB`)
      : { value: json };
  } catch {
    return refuse('must be plain JSON');
  }
}
