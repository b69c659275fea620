// Filters out a page's malformed tools, because a client rejects the whole list for one bad entry.
import { isSpecType, type Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { exceedsBytes, isDeeperThan, isObject } from '../core/json.js';
import { MAX_DEPTH, MAX_TOOLS } from '../core/limits.js';
import { isPattern } from '../core/schema/faults.js';
import { MAX_DESCRIPTOR_BYTES } from './limits.js';
import { warnOnce } from './log.js';

const each = (keywords: string, schema: z.ZodType): Record<string, z.ZodType> =>
  Object.fromEntries(keywords.split(' ').map((keyword) => [keyword, schema.optional()]));

const typeName = z.enum(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const subschema: z.ZodType = z.lazy(() => z.union([z.boolean(), selfContained]));

/**
 * Clients compile every output schema as they list, and fail on a bad one.
 * These are the schemas that are sure to compile.
 */
const selfContained = z.strictObject({
  ...each('$schema', z.string().regex(/^https?:\/\/json-schema\.org\/(draft-07|draft\/2020-12)\/schema#?$/)),
  ...each('type', z.union([typeName, z.array(typeName).min(1)])),
  ...each('properties', z.record(z.string(), subschema)),
  ...each('items additionalProperties propertyNames not', subschema),
  ...each('anyOf oneOf allOf prefixItems', z.array(subschema).min(1)),
  ...each('required', z.array(z.string())),
  ...each('enum', z.array(z.unknown()).min(1)),
  ...each('pattern', z.string().refine(isPattern)),
  ...each('title description format', z.string()),
  ...each(
    'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems',
    z.number(),
  ),
  ...each('uniqueItems readOnly deprecated', z.boolean()),
  ...each('const default examples', z.unknown()),
});

function toUsable(given: unknown): Tool | undefined {
  if (
    !isObject(given) ||
    isDeeperThan(given, MAX_DEPTH) ||
    exceedsBytes(JSON.stringify(given), MAX_DESCRIPTOR_BYTES)
  ) {
    return undefined;
  }
  const { name, title, description, inputSchema, outputSchema, annotations } = given;
  const keepsOutput =
    isObject(outputSchema) && outputSchema.type === 'object' && selfContained.safeParse(outputSchema).success;
  const tool = { name, title, description, inputSchema, annotations, ...(keepsOutput && { outputSchema }) };
  if (!isSpecType.Tool(tool) || !tool.name || tool.name.length > 128) return undefined;
  // JSON Schema allows `true` as a property's schema. Handshake-era clients do not.
  const hasOnlyObjects = (schema?: Record<string, unknown>): boolean =>
    Object.values(schema?.properties ?? {}).every(isObject);
  return hasOnlyObjects(tool.inputSchema) && hasOnlyObjects(tool.outputSchema) ? (tool as Tool) : undefined;
}

/** The well-formed tools in a page's answer to `tools/list`, each name once. */
export function usableTools(answer: unknown, origin: string): Tool[] {
  const listed: unknown[] = isObject(answer) && Array.isArray(answer.tools) ? answer.tools : [];
  const tools = new Map<string, Tool>();
  if (listed.length > MAX_TOOLS) {
    warnOnce(`A page from ${origin} has more than the limit of ${MAX_TOOLS} tools. The rest are left out.`);
  }
  for (const given of listed.slice(0, MAX_TOOLS)) {
    const tool = toUsable(given);
    const name = isObject(given) && typeof given.name === 'string' ? given.name.slice(0, 128) : '';
    if (!tool) {
      warnOnce(
        `Left out tool "${name}" of ${origin}: it is not a valid MCP tool of at most ${MAX_DESCRIPTOR_BYTES / 1e6} MB.`,
      );
    } else if (!tools.has(tool.name)) tools.set(tool.name, tool);
  }
  return [...tools.values()];
}
