import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { isSurelyValid } from '../../dist/lib/core/schema/quick-check.js';
import { validate } from '../../dist/lib/core/schema/validate.js';

const key = fc.constantFrom('a', 'b', 'constructor');
const primitive = fc.constantFrom(null, true, 0, 1, 1.5, -1, '', 'a');
const { value, schema } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    primitive,
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(key, tie('value'), { noNullPrototype: true }),
  ),
  member: fc.oneof({ maxDepth: 2 }, fc.boolean(), tie('schema'), tie('schema')),
  keyword: fc.oneof(
    fc.record({
      type: fc.constantFrom('object', 'array', 'string', 'number', 'integer', 'boolean', 'null', [
        'string',
        'null',
      ]),
    }),
    fc.record({ enum: fc.array(primitive, { maxLength: 3 }) }),
    fc.record({ required: fc.array(key, { maxLength: 2 }) }),
    fc.record({ properties: fc.dictionary(key, tie('member')) }),
    fc.record({ items: tie('member') }),
    fc.record({ additionalProperties: tie('member') }),
    fc.constantFrom(
      { minimum: 1 },
      { maximum: 0 },
      { exclusiveMinimum: 0 },
      { minLength: 1 },
      { description: 'Words' },
    ),
  ),
  schema: fc
    .array(tie('keyword'), { minLength: 1, maxLength: 2 })
    .map((keywords) => Object.assign({}, ...keywords)),
}));

it('the quick check passes nothing that the validator refuses', () => {
  let passed = 0;
  const agrees = fc.property(schema, value, (schema, value) => {
    if (!isSurelyValid(value, schema)) return;
    passed++;
    assert.deepEqual(validate(schema, value), { value });
  });
  fc.assert(agrees, { seed: 1, numRuns: 20_000 });
  assert.ok(passed > 1000, `Only ${passed} cases took the quick way`);
});
