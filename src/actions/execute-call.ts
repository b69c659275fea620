import { toOutcome } from '../core/call/answer.js';
import { messageOf } from '../core/errors.js';
import { DEFAULT_MAX_LENGTH } from '../core/limits.js';
import type { Outcome } from '../core/outcome.js';
import type { Arguments, CallContext } from '../core/tool.js';
import { cut } from '../reader/cut.js';
import type { Action } from './spec.js';

export { checkArguments as check } from './check-arguments.js';

export async function run(
  { execute, schemas, readOnly, maxLength = DEFAULT_MAX_LENGTH }: Action,
  input: Arguments,
  context: CallContext,
): Promise<Outcome> {
  // Only the author knows that the function changes nothing.
  if (!readOnly) context.markSent();
  let outcome: Outcome;
  try {
    const returned = await execute!(input, {
      signal: context.signal,
      progress: (progress) => context.progress(progress),
    });
    outcome = toOutcome(returned);
    if (schemas?.output && typeof returned !== 'object') outcome.data = returned;
  } catch (error) {
    outcome = { status: 'rejected', text: messageOf(error) || 'The page refused the call.' };
  }
  return { ...outcome, text: cut(outcome.text, maxLength) };
}
