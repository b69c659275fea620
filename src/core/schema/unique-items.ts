// For `uniqueItems` the validator compares every pair of items, which freezes the tab on a long list.
// So long lists are checked here, and the schema is rewritten to look the answer up.
import { isObject } from '../json.js';
import type { JsonSchema } from '../tool.js';

/** The validator still checks a list up to this length, and names the two items. */
const SHORT_LIST = 100;
/** How the validator's `keywordLocation` ends when a long list fails the rewritten schema. */
export const REPEAT_LOCATION = '/else/allOf/0/not';

function longListsIn(value: unknown, found: unknown[][] = []): unknown[][] {
  if (typeof value !== 'object' || value === null) return found;
  if (Array.isArray(value) && value.length > SHORT_LIST) found.push(value);
  for (const member of Object.values(value)) longListsIn(member, found);
  return found;
}

const withSortedKeys = (_: string, member: unknown): unknown =>
  isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member;

const hasRepeats = (list: unknown[]): boolean =>
  new Set(list.map((item) => JSON.stringify(item, withSortedKeys))).size < list.length;

/** A schema that gives the same verdict on `value`, without comparing the items of its long lists. */
export function withQuickUniqueness(schema: JsonSchema, value: unknown): JsonSchema {
  const longLists = longListsIn(value);
  const source = longLists.length ? JSON.stringify(schema) : '';
  if (!source.includes('"uniqueItems":true')) return schema;
  const repeating = longLists.filter(hasRepeats);
  return JSON.parse(source, (_, node: unknown) => {
    if (!isObject(node) || node.uniqueItems !== true) return node;
    const { uniqueItems, allOf = [], ...others } = node;
    const lookUp = { allOf: [{ not: { enum: repeating } }] };
    const check = { if: { maxItems: SHORT_LIST }, then: { uniqueItems }, else: lookUp };
    return { ...others, allOf: [allOf, check].flat() };
  });
}
