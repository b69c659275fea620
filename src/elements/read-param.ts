import { mistake } from '../core/errors.js';
import { paramSchema, splitOptions, type Param } from '../core/schema/param.js';
import type { FieldParam } from '../forms/model/fields.js';
import type { WebMCPParam } from './param-element.js';

const TYPES: Record<string, Param['type']> = {
  text: 'string',
  int: 'integer',
  float: 'number',
  bool: 'boolean',
};

const textOf = (value: unknown): string | undefined => String(value ?? '').trim() || undefined;

/** Throws an authoring mistake for a bad one. */
export function readParam(element: WebMCPParam): FieldParam {
  const name = textOf(element.name) ?? '';
  const refuse = (fix: string): never => {
    throw mistake('bad-param', `<webmcp-param name="${name}">: ${fix}.`);
  };
  const number = (key: string, value: unknown): number | undefined =>
    textOf(value) === undefined
      ? undefined
      : isFinite(Number(value))
        ? Number(value)
        : refuse(`${key} must be a number`);
  const { options } = element;
  const given = textOf(element.type)?.toLowerCase();
  const param: Param = {
    name: name || refuse('give it a name'),
    type: given && !Object.hasOwn(TYPES, given) ? (given as Param['type']) : TYPES[given!],
    description: textOf(element.description),
    required: element.required ?? undefined,
    options: textOf(options)
      ? Array.isArray(options)
        ? options.map(String)
        : splitOptions(options!)
      : undefined,
    min: number('min', element.min),
    max: number('max', element.max),
    pattern: textOf(element.pattern),
    default: textOf(element.default),
  };
  const types = 'string, number, integer, boolean, array, object';
  if (param.type && !types.split(', ').includes(param.type)) refuse(`type must be one of ${types}`);
  if (param.type === 'number' || param.type === 'integer') {
    for (const value of [param.default, ...(param.options ?? [])]) number(`"${value}"`, value);
  }
  try {
    new RegExp(param.pattern ?? '', 'u');
  } catch {
    refuse('pattern is not a regular expression');
  }
  return {
    ...param,
    constraintsAs: (type) => paramSchema({ ...param, type, default: undefined, description: undefined }),
  };
}
