import { isObject } from '../json.js';
import { lazy } from '../lazy.js';
import { isMarkup } from '../registry/markup.js';
import { isSurelyValid } from '../schema/quick-check.js';
import type { Arguments, Checked, JsonSchema, Tool } from '../tool.js';

const loadValidator = lazy(() => import('../schema/validate.js'));

const MAX_PROBLEMS = 20;

export async function checkAgainst<Value>(schema: JsonSchema, value: Value): Promise<Checked<Value>> {
  return isSurelyValid(value, schema) ? { value } : (await loadValidator()).validate(schema, value);
}

/** A problem of the value as a whole has no path to name it. */
const tidy = <Value>(checked: Checked<Value>, whole: string): Checked<Value> =>
  'value' in checked
    ? checked
    : {
        problems: checked.problems
          .slice(0, MAX_PROBLEMS)
          .map(({ name, message }) => ({ name: name || whole, message })),
      };

/** Deletes the nulls at the refused paths, and tells whether there were any. */
function dropNulls(value: unknown, refused: Set<string>, prefix = ''): boolean {
  if (typeof value !== 'object' || value === null) return false;
  let dropped = false;
  for (const [key, member] of Object.entries(value)) {
    if (member === null && isObject(value) && refused.has(prefix + key)) dropped = delete value[key];
    else if (dropNulls(member, refused, `${prefix}${key}.`)) dropped = true;
  }
  return dropped;
}

/** Gives each missing property its `default`. */
function fillDefaults(value: unknown, schema: JsonSchema | undefined, onlyRequired: boolean): void {
  if (Array.isArray(value)) for (const item of value) fillDefaults(item, schema?.items, onlyRequired);
  if (!isObject(value)) return;
  for (const key in schema?.properties) {
    const property = schema.properties[key];
    if (Object.hasOwn(value, key)) fillDefaults(value[key], property, onlyRequired);
    else if (property?.default !== undefined && (!onlyRequired || schema.required?.includes(key))) {
      value[key] = structuredClone(property.default);
    }
  }
}

/** Markup, and the tools of other frames, apply their own defaults. */
const takesDefaults = (tool: Tool): boolean => !isMarkup(tool) && !tool.window;

/**
 * The arguments if they plainly pass, without a wait:
 * the standard API starts a tool before it fires `toolactivated`.
 */
export function checkAtOnce(tool: Tool, input: Arguments): Checked<Arguments> | undefined {
  const { inputSchema } = tool.descriptor;
  const passes = Array.isArray(input) ? !tool.givenSchema : isSurelyValid(input, inputSchema);
  if (tool.checkInput || !passes) return undefined;
  if (takesDefaults(tool)) fillDefaults(input, inputSchema, false);
  return { value: input };
}

async function checkOnce(tool: Tool, input: Arguments): Promise<Checked<Arguments>> {
  if (tool.checkInput) return tool.checkInput(input);
  const { inputSchema } = tool.descriptor;
  const hasDefaults = takesDefaults(tool);
  if (hasDefaults) fillDefaults(input, inputSchema, true);
  const checked = await checkAgainst(inputSchema, input);
  // After the check, because a default such as null or "" often breaks its own schema.
  if (hasDefaults && 'value' in checked) fillDefaults(input, inputSchema, false);
  return checked;
}

/** The arguments that the tool is to get, or what is wrong with them. `input` is changed in place. */
export async function checkInput(tool: Tool, input: Arguments): Promise<Checked<Arguments>> {
  const checked = await checkOnce(tool, input);
  if ('value' in checked) return checked;
  // Some providers send null for an optional argument that they mean to leave out.
  const hadNulls = dropNulls(input, new Set(checked.problems.map(({ name }) => name)));
  return tidy(hadNulls ? await checkOnce(tool, input) : checked, 'arguments');
}

export async function checkOutput(tool: Tool, output: unknown): Promise<Checked<unknown>> {
  if (tool.checkOutput) return tidy(await tool.checkOutput(output), 'result');
  if (output === undefined) {
    return { problems: [{ name: isMarkup(tool) ? 'data' : 'structuredContent', message: 'is missing' }] };
  }
  return tidy(await checkAgainst(tool.descriptor.outputSchema!, output), 'result');
}
