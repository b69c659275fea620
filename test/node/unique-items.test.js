import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { validate } from '../../dist/lib/core/schema/validate.js';

const rows = (length) => Array.from({ length }, (_, id) => ({ id, tags: [id % 3] }));
const unique = { type: 'array', uniqueItems: true };
const holding = (list) => ({ type: 'object', properties: { list } });

it('checks uniqueItems over 20,000 objects, and names a repeat whose keys are in another order', () => {
  const list = rows(20_000);
  assert.deepEqual(validate(holding(unique), { list }), { value: { list } });
  assert.deepEqual(validate(holding(unique), { list: [...list, { tags: [1], id: 19_999 }] }).problems, [
    { name: 'list', message: 'must not hold the same item twice' },
  ]);
  assert.match(
    validate(holding({ ...unique, maxItems: 10 }), { list }).problems[0].message,
    /too many items/,
  );
});

it('gives the verdict of comparing every pair, wherever uniqueItems stands', () => {
  const list = fc
    .tuple(fc.integer({ min: 98, max: 103 }), fc.boolean())
    .map(([length, repeats]) => [...rows(length), ...rows(Number(repeats))]);
  const member = fc.constantFrom(
    unique,
    { type: 'array' },
    { not: unique },
    { anyOf: [unique, { maxItems: 101 }] },
    { ...unique, allOf: [{ minItems: 102 }] },
    { $ref: '#/$defs/unique' },
  );
  fc.assert(
    fc.property(fc.record({ a: member, b: member }), fc.record({ a: list, b: list }), (properties, value) => {
      const schema = JSON.parse(JSON.stringify({ properties, $defs: { unique } }));
      return 'value' in validate(schema, value) === new Validator(schema, '2020-12').validate(value).valid;
    }),
    { seed: 2027, numRuns: 150 },
  );
});
