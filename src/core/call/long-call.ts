import { MCP_PATIENCE_SECONDS } from '../limits.js';
import type { Outcome } from '../outcome.js';
import type { Registry } from '../registry/registry.js';
import type { Answer, Caller } from '../tool.js';
import { answerFromOutcome } from './answer.js';
import { LAST_OUTCOME, oweOutcome } from './last-outcome.js';
import type { RunningCall } from './running-call.js';

const MCP_CALLERS: Caller[] = ['tab', 'iframe', 'relay', 'custom'];

function soFar({ record, wasSent }: RunningCall): Outcome {
  const what = wasSent
    ? 'It is under way, and the site has not answered yet.'
    : `Nothing was sent yet: the call is waiting for ${record.state === 'waiting' ? 'the person' : 'the page'}.`;
  const text = `${what} Do not call it again. Call ${LAST_OUTCOME} to go on waiting.`;
  return { status: wasSent ? 'sent' : 'waiting', text, next: LAST_OUTCOME, pending: true };
}

/** The call's final outcome if it comes while an MCP client still waits, else how far the call has got. */
async function whileClientWaits(call: RunningCall, final: Promise<Answer>): Promise<Outcome> {
  const { promise: timeIsUp, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, MCP_PATIENCE_SECONDS * 1000);
  const answer = await Promise.race([final, timeIsUp]);
  clearTimeout(timer);
  return answer ? (answer.value as Outcome) : soFar(call);
}

/**
 * Most MCP clients give up after 60 seconds.
 * Before that, `answerEarly` gets an answer with `next`, and the call goes on.
 */
export async function answerInTime(
  registry: Registry,
  call: RunningCall,
  final: Promise<Answer>,
  answerEarly: (answer: Answer) => void,
): Promise<void> {
  if (!MCP_CALLERS.includes(call.record.caller)) return;
  const outcome = await whileClientWaits(call, final);
  if (call.record.state === 'done') return;
  call.outliveCaller();
  oweOutcome(registry, call.record, () => whileClientWaits(call, final));
  answerEarly(answerFromOutcome(outcome));
}
