import { answerFromOutcome, toOutcome } from '../../core/call/answer.js';
import { messageOf } from '../../core/errors.js';
import { sent, type Outcome } from '../../core/outcome.js';

/** What an author's code answered for a tool, as an outcome of plain JSON. */
export function scriptedOutcome(returned: unknown): Outcome {
  try {
    return answerFromOutcome(toOutcome(returned)).value as Outcome;
  } catch (error) {
    return sent(`The tool ran, but its result cannot be returned: ${messageOf(error).split('\n')[0]}.`);
  }
}
