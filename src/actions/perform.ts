// The entry of the call-time chunk.
import { ToolCallEvent } from '../core/call/tool-call-event.js';
import { cancelled, type Outcome } from '../core/outcome.js';
import type { Arguments, CallContext, Checked } from '../core/tool.js';
import { scriptedOutcome } from '../engine/answer/scripted.js';
import type { Verdict } from '../engine/answer/verdict.js';
import { Interaction } from '../engine/interaction.js';
import { AGREE_KEY } from '../engine/observe/page-dialogs.js';
import type { FormSpec } from '../forms/describe-form.js';
import { callForm } from '../forms/submit/form-call.js';
import * as click from './click-call.js';
import * as execute from './execute-call.js';
import * as open from './open-call.js';
import * as page from './page-call.js';
import * as read from './read-call.js';
import * as src from './request-call.js';
import type { Action } from './spec.js';

export { takeOver } from '../engine/carry/take-over.js';
export { draftRefusal } from '../engine/drafts.js';
export { formValues } from '../forms/submit/target.js';

interface Performer {
  /** Runs before the person is asked, so that nobody is asked about a call that cannot be made. */
  check(action: Action, input: Arguments): Promise<Checked<Arguments>>;
  run(action: Action, input: Arguments, interaction: Interaction): Verdict | Promise<Verdict>;
}

const performers: Record<Action['kind'], Performer> = {
  read: { ...read, run: (action, input) => ({ ...read.run(action, input), isPaged: true }) },
  click,
  open,
  page,
  src,
  execute,
};

export const check: Performer['check'] = (action, input) => performers[action.kind].check(action, input);

/** Fires `webmcp-call`. Gives what a listener has answered in the tool's place. */
function offerToPage(
  spec: FormSpec | Action,
  input: Arguments,
  context: CallContext,
): ToolCallEvent['response'] {
  if (spec.kind === 'form' && spec.declarative) return undefined;
  const event = new ToolCallEvent('webmcp-call', spec.name, input, context);
  if (spec.element.dispatchEvent(event)) return undefined;
  return event.response ?? { value: cancelled('The page declined the call.') };
}

/** `asCalled` is what the agent passed, if `given` was worked out from that. */
export function perform(
  spec: FormSpec | Action,
  given: Arguments,
  context: CallContext,
  asCalled?: Arguments,
): Promise<Outcome> {
  const actsOnPage = spec.kind === 'form' || spec.kind === 'click';
  const { [AGREE_KEY]: agrees, ...others } = given;
  const input = actsOnPage ? others : given;
  return Interaction.run(spec, context, async (interaction) => {
    interaction.agrees = String(agrees) === 'true';
    if (spec.kind !== 'form' && spec.asks) await interaction.ask(spec, input);
    if (spec.kind !== 'read' && spec.kind !== 'execute') interaction.keepSecretsOf(document.documentElement);
    const response = offerToPage(spec, asCalled ?? input, context);
    if (response) return scriptedOutcome(await response.value);
    return spec.kind === 'form'
      ? callForm(spec, input, interaction)
      : performers[spec.kind].run(spec, input, interaction);
  });
}
