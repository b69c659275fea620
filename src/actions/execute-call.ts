import { toOutcome } from '../core/call/answer.js';
import { messageOf } from '../core/errors.js';
import { DEFAULT_MAX_LENGTH } from '../core/limits.js';
import { cancelled, type Outcome } from '../core/outcome.js';
import { getRegistry } from '../core/registry/registry.js';
import type { Arguments, CallContext } from '../core/tool.js';
import { cut } from '../reader/cut.js';
import type { Action } from './action.js';

export { checkArguments as check } from './check-arguments.js';

export async function run(
  { element, asks, maxLength = DEFAULT_MAX_LENGTH }: Action,
  input: Arguments,
  context: CallContext,
): Promise<Outcome> {
  if (typeof element.execute !== 'function') {
    const fix =
      'Give it read, click or src, set its execute property (.execute in Vue), or answer webmcp-call with respondWith.';
    getRegistry().diagnostics.report(
      'no-action',
      `Tool "${element.name}" has nothing to do. ${fix}`,
      element,
    );
    return cancelled('The page has not connected this tool to anything yet.');
  }
  // Only the author knows whether the function changes anything.
  if (asks || element.consequential) context.markSent();
  let outcome: Outcome;
  try {
    const returned = await element.execute(input, {
      signal: context.signal,
      progress: (progress) => context.progress(progress),
    });
    outcome = toOutcome(returned);
    if (element.outputSchema && typeof returned !== 'object') outcome.data = returned;
  } catch (error) {
    outcome = { status: 'rejected', text: messageOf(error) || 'The page refused the call.' };
  }
  return { ...outcome, text: cut(outcome.text, maxLength) };
}
