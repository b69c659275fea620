import { lazy } from '../core/lazy.js';
import type { Tool, ToolDescriptor } from '../core/tool.js';
import type { FormSpec } from '../forms/describe-form.js';
import type { Action } from './spec.js';

/** All call-time code is this one chunk, so a page has one lock and one tap however it loads the library. */
export const loadPerform = lazy(() => import('./perform.js'));

type Parts = Partial<Tool> & Pick<ToolDescriptor, 'inputSchema' | 'outputSchema' | 'annotations'>;

/** Joins what every spec says with the parts that depend on its kind. */
export function assemble(spec: FormSpec | Action, parts: Parts): Tool {
  const { name, title, description, element, timeout, readOnly, consequential } = spec;
  const { inputSchema, outputSchema, annotations, ...rest } = parts;
  return {
    ...rest,
    source: 'element',
    element,
    timeout,
    descriptor: {
      name,
      title,
      description,
      inputSchema,
      outputSchema,
      annotations: {
        ...annotations,
        ...(readOnly && { readOnlyHint: true }),
        ...(consequential && { consequentialHint: true }),
      },
    },
    run: async (input, context) => (await loadPerform()).perform(spec, input, context),
  };
}
