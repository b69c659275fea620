import { onceMade, type Made, type Watch } from '../core/registry/made.js';
import type { Tool } from '../core/tool.js';
import { describeForm, type FormSpec } from '../forms/describe-form.js';
import { assemble, loadPerform } from './assemble.js';

/** The tool of one or several forms. Throws an authoring mistake. */
export function formTool(spec: FormSpec, watch: Watch): Made<Tool> {
  return onceMade(describeForm(spec, watch), (description) => {
    const parts = {
      ...description,
      annotations: { untrustedContentHint: true },
      // The live form is the judge: it knows labels, and fields that the schema cannot.
      checkInput: (value) => ({ value }),
      values: async () => (await loadPerform()).formValues(spec),
    } satisfies Parameters<typeof assemble>[1];
    return assemble(spec, parts);
  });
}
