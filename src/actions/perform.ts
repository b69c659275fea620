// The entry of the call-time chunk.
import type { Arguments, CallContext, Checked } from '../core/tool.js';
import { ask } from '../engine/present/confirm-dialog.js';
import type { FormSpec } from '../forms/describe-form.js';
import { callForm } from '../forms/submit/form-call.js';
import * as click from './click-call.js';
import * as execute from './execute-call.js';
import * as read from './read-call.js';
import * as src from './request-call.js';
import type { Action, ToolHooks } from './spec.js';

interface Performer {
  /** Runs before the person is asked, so that nobody is asked about a call that cannot be made. */
  check(action: Action, input: Arguments): Promise<Checked<Arguments>>;
  run(action: Action, input: Arguments, context: CallContext): unknown;
}

const performers: Record<Action['kind'], Performer> = { read, click, src, execute };

export const check: Performer['check'] = (action, input) => performers[action.kind].check(action, input);

export async function perform(
  spec: FormSpec | Action,
  input: Arguments,
  context: CallContext,
  intercept: ToolHooks['intercept'],
): Promise<unknown> {
  const refusal = spec.kind !== 'form' && spec.asks && (await ask(spec, input, context));
  if (refusal) return refusal;
  const intercepted = intercept?.(input, context);
  if (intercepted) return intercepted.value;
  return spec.kind === 'form'
    ? callForm(spec, input, context)
    : performers[spec.kind].run(spec, input, context);
}
