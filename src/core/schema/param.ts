import { saysNo } from '../registry/select.js';
import type { JsonSchema } from '../tool.js';

/** What a `<webmcp-param>` says. Whatever it leaves unsaid is undefined. */
export interface Param {
  name: string;
  type?: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  description?: string;
  required?: boolean;
  options?: string[];
  min?: number;
  max?: number;
  pattern?: string;
  default?: string;
}

/** Reads an attribute's text as a value of the parameter's type. */
function typed(text: string, type: Param['type']): unknown {
  if (type === 'number' || type === 'integer') return Number(text);
  if (type === 'boolean') return !saysNo(text);
  return type === 'array' ? splitOptions(text) : text;
}

/**
 * Splits at `|` or line breaks if there are any, else at commas, else at semicolons or another script's
 * commas, else at spaces.
 */
export function splitOptions(text: string): string[] {
  const separator = [/[|\n]/, /,/, /[;；、，،]/].find((mark) => mark.test(text.trim())) ?? /\s/;
  return [
    ...new Set(
      text
        .split(separator)
        .map((option) => option.trim())
        .filter(Boolean),
    ),
  ];
}

/**
 * The keywords that the parameter sets, and no others.
 * `min` and `max` bound a string's length, an array's size, or else the value.
 */
export function paramSchema({
  type,
  description,
  options,
  min,
  max,
  pattern,
  default: fallback,
}: Param): JsonSchema {
  const [lowest, highest] =
    type === 'string'
      ? ['minLength', 'maxLength']
      : type === 'array'
        ? ['minItems', 'maxItems']
        : ['minimum', 'maximum'];
  const member = {
    enum: options?.map((option) => (type === 'array' ? option : typed(option, type))),
    // As on an `<input>`, the whole value must match.
    pattern: pattern && (/^\^[^|]*\$$/.test(pattern) ? pattern : `^(?:${pattern})$`),
  };
  const schema = {
    type,
    description,
    ...(type === 'array' ? { items: { type: 'string', ...member } } : member),
    [lowest]: min,
    [highest]: max,
    default: fallback && typed(fallback, type),
  };
  // Drops what is undefined, at any depth.
  return JSON.parse(JSON.stringify(schema));
}
