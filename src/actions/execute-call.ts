import { messageOf } from '../core/errors.js';
import type { Arguments } from '../core/tool.js';
import { scriptedOutcome } from '../engine/answer/scripted.js';
import type { Verdict } from '../engine/answer/verdict.js';
import type { Interaction } from '../engine/interaction.js';
import type { Action } from './spec.js';

export { checkArguments as check } from './check-arguments.js';

export async function run(
  { execute, schemas, readOnly }: Action,
  input: Arguments,
  interaction: Interaction,
): Promise<Verdict> {
  const { context, isAttended } = interaction;
  // Only the author knows that the function changes nothing.
  if (!readOnly) interaction.markSent();
  let verdict: Verdict;
  try {
    const returned = await execute!(input, {
      signal: context.signal,
      progress: (progress) => context.progress(progress),
    });
    verdict = scriptedOutcome(returned);
    if (schemas?.output && typeof returned !== 'object') verdict.data = returned;
  } catch (error) {
    verdict = { status: 'rejected', text: messageOf(error) || 'The page refused the call.' };
  }
  return { ...verdict, isUnshown: isAttended };
}
