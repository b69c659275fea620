import { messageOf, mistake } from '../core/errors.js';
import { checkIdentity, type Registry } from '../core/registry/registry.js';
import { readSchema } from '../core/schema/schemas.js';
import type { Tool, ToolSource } from '../core/tool.js';
import type { ToolDefinition } from './types.js';

/** Makes a tool of what a script passed. Throws an authoring mistake that names it. */
export function scriptTool(registry: Registry, definition: ToolDefinition, source: ToolSource): Tool {
  const { name, title, description, inputSchema, outputSchema, annotations, execute, timeout } = Object(
    definition,
  ) as ToolDefinition;
  checkIdentity(name, description);
  try {
    if (typeof execute !== 'function') throw new Error('its execute must be a function');
    const input = readSchema(inputSchema ?? { properties: {} }, 'input');
    const output = outputSchema && readSchema(outputSchema, 'output');
    const describe = (): Tool['descriptor'] => {
      if ((input.json.type ?? 'object') !== 'object') {
        throw new Error('its inputSchema must describe an object');
      }
      return JSON.parse(
        JSON.stringify({
          name,
          title,
          description,
          inputSchema: { ...input.json, type: 'object' },
          outputSchema: output?.json,
          annotations,
        }),
      );
    };
    const tool: Tool = {
      descriptor: describe(),
      source,
      givenSchema: inputSchema && input.json,
      timeout: timeout! > 0 ? timeout : undefined,
      checkInput: input.check,
      checkOutput: output?.check,
      run: (input, call) =>
        execute.call(definition, input, {
          get signal() {
            return call.signal;
          },
          progress: (progress) => call.progress(progress),
        }),
    };
    const convert = async (): Promise<void> => {
      try {
        for (const schema of [input, output]) if (schema?.convert) schema.json = await schema.convert();
        tool.descriptor = describe();
        tool.givenSchema = input.json;
      } catch (error) {
        // The tool still checks its arguments, so it stays, with what is known of its schema.
        registry.diagnostics.report(
          'bad-schema',
          `The schema of tool "${name}" could not be converted: ${messageOf(error)}`,
        );
      }
      tool.ready = undefined;
      registry.announceChange(name);
    };
    if (input.convert || output?.convert) tool.ready = convert();
    return tool;
  } catch (error) {
    throw mistake('bad-tool', `Tool "${name}" was refused: ${messageOf(error)}.`);
  }
}
