import { zodToJsonSchema } from 'zod-to-json-schema';
import { object as object3, type ZodRawShape } from 'zod/v3';
import { toJSONSchema, type $ZodShape, type $ZodType } from 'zod/v4/core';
import { object as object4 } from 'zod/v4/mini';
import type { Direction, LibrarySchema, Shape } from './schemas.js';
import type { JsonSchema } from '../tool.js';
import { suspendEval } from './zod-eval.js';

function objectOf(shape: Shape): unknown {
  if (!Object.values(shape).some((member) => '_zod' in member)) return object3(shape as ZodRawShape);
  const resumeEval = suspendEval();
  const schema = object4(shape as unknown as $ZodShape);
  resumeEval();
  return schema;
}

/** For the schemas that cannot describe themselves: Zod 3, Zod Mini, and Zod 4 before 4.2. */
export function convert(given: LibrarySchema | Shape, io: Direction): JsonSchema {
  const schema = (
    typeof given.safeParseAsync === 'function' ? given : objectOf(given as Shape)
  ) as Parameters<typeof zodToJsonSchema>[0];
  const json =
    '_zod' in schema
      ? toJSONSchema(schema as unknown as $ZodType, { io, unrepresentable: 'any' })
      : zodToJsonSchema(schema, {
          $refStrategy: 'root',
          pipeStrategy: io,
          effectStrategy: io === 'input' ? 'input' : 'any',
          // Zod strips unknown keys by default; it does not refuse them.
          removeAdditionalStrategy: 'strict',
          allowedAdditionalProperties: undefined,
        });
  return { ...json, $schema: undefined } as JsonSchema;
}
