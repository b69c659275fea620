import { messageOf, mistake } from '../core/errors.js';
import { isObject } from '../core/json.js';
import { lazy } from '../core/lazy.js';
import { paramSchema, type Param } from '../core/schema/param.js';
import type { Watch } from '../core/registry/made.js';
import { getRegistry } from '../core/registry/registry.js';
import { readSchema, type Direction, type ReadSchema } from '../core/schema/schemas.js';
import type { JsonSchema, Tool } from '../core/tool.js';
import { itemSchema } from '../forms/model/items.js';
import { keysFor } from '../forms/model/keys.js';
import { assemble, loadPerform } from './assemble.js';
import { jsonOf } from './json-attribute.js';
import type { Action, ActionSpec } from './spec.js';

const loadValidator = lazy(() => import('../core/schema/validate.js'));

/** Schemas that had to wait for Zod's converter. */
const converted = new WeakMap<object, ReadSchema>();

function schemaOf(
  { name, schemas, remake }: ActionSpec,
  direction: Direction,
  pending: Promise<void>[],
): ReadSchema | undefined {
  const given = jsonOf(`${direction}-schema`, schemas?.[direction]) as object | undefined;
  if (given === undefined) return undefined;
  const schema = converted.get(given) ?? readSchema(given, direction);
  const convert = async (): Promise<void> => {
    const { diagnostics } = getRegistry();
    // The tool still checks its arguments, so it stays, with what is known of its schema.
    const json = await schema.convert!().catch((error: unknown) =>
      diagnostics.report('bad-schema', `${name}: ${messageOf(error)}`),
    );
    converted.set(given, { json: json ?? schema.json, check: schema.check });
    await remake?.();
    getRegistry().announceChange(name);
  };
  if (schema.convert) pending.push(convert());
  return schema;
}

/** The parameters that come with the kind of action. */
function ownParameters({ kind, findTargets, itemLabel }: ActionSpec, watch: Watch): JsonSchema {
  if (kind === 'read') {
    return {
      properties: {
        offset: { type: 'integer', minimum: 0, description: 'Where to go on, if the last answer was cut' },
      },
    };
  }
  const targets = kind === 'click' ? findTargets() : [];
  if (targets.length < 2) return {};
  // A list may be given new labels while its buttons stay the same.
  let list: Node = targets[0]!;
  while (list.parentNode && !list.contains(targets.at(-1)!)) list = list.parentNode;
  watch(list);
  return { properties: { item: itemSchema(targets, itemLabel) }, required: ['item'] };
}

function describeInput(
  action: ActionSpec,
  given: JsonSchema,
  own: JsonSchema,
): Pick<Action, 'inputSchema' | 'names'> {
  const { params, endpoint } = action;
  const { type = 'object', properties: members = {}, required: needed = [] } = given;
  if (
    type !== 'object' ||
    !isObject(members) ||
    !Object.values(members).every(isObject) ||
    !Array.isArray(needed)
  ) {
    throw mistake(
      'bad-schema',
      'input-schema must describe an object: {"properties": {"a": {"type": "string"}}, "required": ["a"]}.',
    );
  }
  const properties = new Map(Object.entries({ ...own.properties, ...members }));
  const required = new Set([...(own.required ?? []), ...needed]);
  const declared = new Map<string, Param>(endpoint?.placeholders.map((name) => [name, { name }]));
  for (const param of params) declared.set(param.name, param);
  // A server's names, such as `filter[status]`, need keys that every provider accepts.
  const keys = keysFor([...declared.keys()], []);
  const names = new Map<string, string>();
  [...declared.values()].forEach((param, index) => {
    const key = endpoint && !properties.has(param.name) ? keys[index]! : param.name;
    const known = properties.get(key);
    names.set(key, param.name);
    properties.set(key, {
      ...known,
      ...paramSchema({ ...param, type: param.type ?? (known ? (known.type as Param['type']) : 'string') }),
    });
    if ((param.required || endpoint?.placeholders.includes(param.name)) && param.default === undefined) {
      required.add(key);
    }
  });
  const inputSchema = {
    ...given,
    type: 'object',
    properties: Object.fromEntries(properties),
    required: required.size ? [...required] : undefined,
  };
  return { inputSchema: JSON.parse(JSON.stringify(inputSchema)), names };
}

/** Callers get the whole outcome, of which the author's schema describes the `data`. */
const aroundData = (data: JsonSchema): JsonSchema => ({
  type: 'object',
  properties: {
    status: { type: 'string' },
    text: { type: 'string' },
    data: JSON.parse(
      JSON.stringify({ ...data, $id: undefined }).replaceAll('"$ref":"#', '$&/properties/data'),
    ),
  },
  required: ['status', 'text'],
});

/** The tool that reads, presses, requests or runs a function. Throws an authoring mistake. */
export function actionTool(spec: ActionSpec, watch: Watch): Tool {
  const { kind, endpoint, asks, consequential } = spec;
  const pending: Promise<void>[] = [];
  const input = schemaOf(spec, 'input', pending);
  const output = schemaOf(spec, 'output', pending);
  const action: Action = {
    ...spec,
    ...describeInput(spec, input?.json ?? {}, ownParameters(spec, watch)),
    libraryCheck: input?.check,
  };
  const checkData: Tool['checkOutput'] = async (data) =>
    (await loadValidator()).validate(output!.json, data ?? null);
  return assemble(action, {
    inputSchema: action.inputSchema,
    outputSchema: output && aroundData(output.json),
    annotations: {
      untrustedContentHint: kind !== 'execute' || undefined,
      readOnlyHint:
        kind === 'read' || (kind === 'src' && endpoint!.isSafe && !asks && !consequential) || undefined,
    },
    ready: pending.length ? Promise.all(pending).then(() => {}) : undefined,
    checkInput: async (given) => (await loadPerform()).check(action, given),
    checkOutput: output && (output.check ?? checkData),
  });
}
