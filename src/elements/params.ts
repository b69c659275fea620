import { mistake } from '../core/errors.js';
import { splitOptions, type Param } from '../core/param.js';
import { getRegistry } from '../core/registry.js';
import type { WebMCPParam } from './param-element.js';

const TOOLS = 'webmcp-tool,webmcp-form-tool';
const TYPES: Record<string, Param['type']> = { text: 'string', int: 'integer', float: 'number', bool: 'boolean' };
/** A tool may be rendered after its parameter. */
const TOOL_PATIENCE_MS = 2000;

/** Parameters that stand outside their tool. */
const outsiders = new Set<WebMCPParam>();

const textOf = (value: unknown): string | undefined => String(value ?? '').trim() || undefined;

function toolOf(param: WebMCPParam): Element | undefined {
  const id = textOf(param.for)?.replace(/^#/, '');
  if (id) return (param.getRootNode() as Document).getElementById(id)?.closest(TOOLS) ?? undefined;
  let tool = param.closest(TOOLS) ?? undefined;
  // An editor's paragraphs close the tool early, which leaves its parameters right after it.
  for (let near: Element | null = param.closest('p') ?? param; near && !tool; near = near.previousElementSibling) {
    if (!near.matches(`p,br,webmcp-param,${TOOLS}`)) break;
    tool = near.matches(TOOLS) ? near : [...near.querySelectorAll(TOOLS)].pop();
  }
  return tool;
}

/** Takes note of a parameter that came, changed or went, and gives its tool. */
export function enlist(param: WebMCPParam): Element | undefined {
  const { diagnostics } = getRegistry();
  diagnostics.withdraw(param);
  outsiders.delete(param);
  if (!param.isConnected) return undefined;
  const tool = toolOf(param);
  if (!tool?.contains(param)) outsiders.add(param);
  if (!tool) {
    const message = `Parameter "${param.name}" has no tool. Put it inside one, or give the tool's id in for="…".`;
    setTimeout(() => param.isConnected && !toolOf(param) && diagnostics.report('stray-param', message, param), TOOL_PATIENCE_MS);
  }
  return tool;
}

function read(element: WebMCPParam): Param {
  const name = textOf(element.name) ?? '';
  const refuse = (fix: string): never => {
    throw mistake('bad-param', `<webmcp-param name="${name}">: ${fix}.`);
  };
  const number = (key: string, value: unknown): number | undefined =>
    textOf(value) === undefined ? undefined : isFinite(Number(value)) ? Number(value) : refuse(`${key} must be a number`);
  const { options } = element;
  const given = textOf(element.type)?.toLowerCase();
  const param: Param = {
    name: name || refuse('give it a name'),
    type: given && !Object.hasOwn(TYPES, given) ? (given as Param['type']) : TYPES[given!],
    description: textOf(element.description),
    required: element.required ?? undefined,
    options: textOf(options) ? (Array.isArray(options) ? options.map(String) : splitOptions(options!)) : undefined,
    min: number('min', element.min),
    max: number('max', element.max),
    pattern: textOf(element.pattern),
    default: textOf(element.default),
  };
  const types = 'string, number, integer, boolean, array, object';
  if (param.type && !types.split(', ').includes(param.type)) refuse(`type must be one of ${types}`);
  if (param.type === 'number' || param.type === 'integer') for (const value of [param.default, ...(param.options ?? [])]) number(`"${value}"`, value);
  try {
    new RegExp(param.pattern ?? '', 'u');
  } catch {
    refuse('pattern is not a regular expression');
  }
  return param;
}

/** The parameters of a tool element. Throws an authoring mistake for a bad one. */
export const paramsOf = (tool: Element): Param[] =>
  [...new Set([...tool.querySelectorAll('webmcp-param'), ...outsiders])].filter((param) => param.isConnected && toolOf(param) === tool).map(read);
