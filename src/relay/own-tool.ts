import type { Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Arguments } from '../core/tool.js';
import type { CallRequest } from './page.js';

/** A tool of the relay itself, as opposed to a page's. */
export interface OwnTool {
  descriptor: Tool;
  run(input: Arguments, options: CallRequest): Promise<unknown>;
}

/** Several providers refuse these keywords. They are enforced, but not listed. */
const UNPORTABLE = ['minimum', 'maximum', 'exclusiveMinimum', 'propertyNames'];

/** Models often quote a number. */
export const numeric = (schema: z.ZodNumber): z.ZodType<number> =>
  z.preprocess((value) => (typeof value === 'string' && value.trim() ? Number(value) : value), schema);

export function ownTool<Shape extends z.ZodRawShape>(
  descriptor: Omit<Tool, 'inputSchema'>,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, options: CallRequest) => Promise<unknown>,
): OwnTool {
  const schema = z.object(shape);
  const { properties, required } = z.toJSONSchema(schema, {
    override: ({ jsonSchema }) => UNPORTABLE.forEach((keyword) => delete jsonSchema[keyword]),
  });
  return {
    descriptor: {
      ...descriptor,
      inputSchema: { type: 'object', properties, required } as Tool['inputSchema'],
    },
    async run(input, options) {
      // Some providers send null for what they mean to leave out.
      const parsed = schema.safeParse(
        Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)),
      );
      if (!parsed.success) {
        throw new Error(`Invalid arguments for tool "${descriptor.name}":\n${z.prettifyError(parsed.error)}`);
      }
      return run(parsed.data, options);
    },
  };
}
