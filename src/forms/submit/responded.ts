// `event.respondWith()`: the page's own script gives the answer.
import { isOutcome } from '../../core/call/answer.js';
import { messageOf } from '../../core/errors.js';
import { sent } from '../../core/outcome.js';
import { nextTask } from '../../dom/waiting.js';
import { jsonVerdictOf } from '../../engine/answer/json-verdict.js';
import { scriptedOutcome } from '../../engine/answer/scripted.js';
import { receive } from '../../engine/answer/send.js';
import type { Verdict } from '../../engine/answer/verdict.js';
import type { Interaction } from '../../engine/interaction.js';
import type { PageWatch } from '../../engine/observe/page-watch.js';

async function judgeValue(value: unknown, interaction: Interaction, watch: PageWatch): Promise<Verdict> {
  if (value instanceof Response) return receive(value, interaction.sending('POST'));
  // With no value the page has only said when it is done, and what it shows is the answer.
  await (value === undefined ? watch.settle() : nextTask());
  const given = value === undefined ? undefined : scriptedOutcome(value);
  if (given && given.status !== 'ok') return given;
  const words = given && { text: given.text, data: given.data, result: undefined };
  const json = given?.data === undefined || isOutcome(value) ? undefined : jsonVerdictOf(given.data, false);
  const verdict = interaction.judge(watch, { confirmed: true, ...words, ...(json && { json }) });
  return verdict.status === 'ok' && isOutcome(value) ? given! : verdict;
}

/** The page's word counts as evidence of success, but not against what its request or its form says. */
export async function judgeResponse(
  answer: unknown,
  interaction: Interaction,
  watch: PageWatch,
): Promise<Verdict> {
  try {
    return await judgeValue(await answer, interaction, watch);
  } catch (error) {
    const request = watch.mainRequest();
    // If the request did not fail, the page's own code did, after the data had gone.
    const mayHaveWorked = request && (request.status ?? 0) < 400;
    const failure: Verdict = mayHaveWorked
      ? sent(messageOf(error))
      : { status: 'rejected', text: messageOf(error) };
    return { ...failure, httpStatus: request?.status, isDoubted: true };
  }
}
