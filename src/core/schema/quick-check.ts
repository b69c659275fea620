import { isObject } from '../json.js';
import type { JsonSchema } from '../tool.js';

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'object') return isObject(value);
  if (type === 'array') return Array.isArray(value);
  return type === 'integer' ? Number.isInteger(value) : typeof value === type;
}

function surelyMeets(value: unknown, keyword: string, schema: JsonSchema): boolean {
  const { required } = schema;
  const properties = schema.properties ?? {};
  switch (keyword) {
    case 'description':
    case 'title':
    case 'default':
      return true;
    case 'type':
      return hasType(value, schema.type);
    case 'enum':
      return Array.isArray(schema.enum) && schema.enum.includes(value);
    case 'minimum':
      return typeof value === 'number' && value >= (schema.minimum as number);
    case 'maximum':
      return typeof value === 'number' && value <= (schema.maximum as number);
    case 'items':
      return Array.isArray(value) && value.every((item) => isSurelyValid(item, schema.items));
    case 'required':
      return isObject(value) && Array.isArray(required) && required.every((key) => Object.hasOwn(value, key));
    case 'properties':
      return (
        isObject(value) &&
        Object.keys(properties).every(
          (key) => !Object.hasOwn(value, key) || isSurelyValid(value[key], properties[key]),
        )
      );
    case 'additionalProperties':
      return isObject(value) && Object.keys(value).every((key) => Object.hasOwn(properties, key));
    default:
      return false;
  }
}

/**
 * Most calls are right and most schemas are plain. This sees that without the validator, which is a download
 * and most of a call's time. False means only that the validator must decide.
 */
export function isSurelyValid(value: unknown, schema: JsonSchema | undefined): boolean {
  if (!isObject(schema)) return false;
  for (const keyword in schema) if (!surelyMeets(value, keyword, schema)) return false;
  return true;
}
