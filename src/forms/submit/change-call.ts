// A form whose page sends each change as it is made.
// There, filling is sending: no field is written twice, and none is put back.
import { cancelled, invalid, type Outcome } from '../../core/outcome.js';
import { childController } from '../../dom/waiting.js';
import type { Verdict } from '../../engine/answer/verdict.js';
import type { Interaction } from '../../engine/interaction.js';
import type { PageWatch } from '../../engine/observe/page-watch.js';
import { markFilled } from '../../engine/present/filled-marks.js';
import { bringIntoView, showNotice } from '../../engine/present/notice.js';
import { linesOf } from '../../engine/present/shown-values.js';
import { Filler, FormGone } from '../fill/filler.js';
import { checkPayload } from '../fill/last-check.js';
import { plan } from '../fill/plan.js';
import { obstacle, problemsBeforeFilling, type Wanted } from '../fill/problems.js';
import { sameState, stateOf, type FieldState } from '../fill/state.js';
import type { FieldRules, FormModel } from '../model/fields.js';
import { visibleFace, watchForm } from './await-person.js';
import { expectationFor } from './expectation.js';
import { holdSubmits } from './hold-submits.js';

export interface ChangeCall {
  /** The form as it is now, since each answer may replace it. */
  findForm(): HTMLElement | undefined;
  model: FormModel;
  rules: FieldRules;
  wanted: Wanted;
  before: Map<string, FieldState>;
  autosubmit: boolean;
}

/** The person is asked first, because the filling cannot be shown without sending it. */
async function askFirst(
  { findForm, model, wanted }: ChangeCall,
  interaction: Interaction,
): Promise<Outcome | undefined> {
  const form = findForm()!;
  const { context, subject } = interaction;
  const asking = childController(interaction.signal);
  const { promise, resolve } = Promise.withResolvers<Outcome | undefined>();
  const decline = (): void => resolve(cancelled('The person declined.'));
  const fields = model.fields.filter(({ key }) => wanted.has(key));
  const text = linesOf(
    '',
    Object.fromEntries(wanted),
    fields.flatMap(({ key, secret }) => (secret ? key : [])),
  );
  const notice = showNotice(
    { form, tool: subject.element },
    { heading: 'proposed', text, buttons: { send: () => resolve(undefined), decline } },
  );
  asking.signal.addEventListener('abort', () => resolve(cancelled('The call ended.')));
  watchForm(form, asking.signal, (reason) => resolve(cancelled(reason)));
  markFilled(
    fields.flatMap(({ controls }) => controls.map(visibleFace)),
    asking.signal,
  );
  bringIntoView(notice.host);
  interaction.unlock();
  context.setWaiting(true);
  context.reportQuestion({
    text: `${subject.description}\n${text}`,
    approve: notice.button('send'),
    decline,
  });
  const refusal = await promise;
  asking.abort();
  notice.remove();
  context.setWaiting(false);
  if (!refusal) await interaction.lock();
  interaction.isAttended = !refusal;
  return refusal;
}

/** Makes one change. Gives why it cannot be made, or whether the page answered it by submitting the form. */
async function change(
  call: ChangeCall,
  key: string,
  interaction: Interaction,
  watch: PageWatch,
): Promise<string | boolean> {
  const form = call.findForm();
  if (!form) return 'was not set: the form went away';
  const step = childController(interaction.signal);
  try {
    const filler = new Filler(form, call.rules, call.before, step.signal, { partOf: watch.activity });
    const field = filler.field(key);
    const message = obstacle(filler.model, field, call.wanted.get(key));
    const planned = message === undefined ? plan(field!, call.wanted.get(key)) : { message };
    if ('message' in planned) return planned.message;
    if (sameState(stateOf(field!), planned.state)) return false;
    if (!call.before.has(key)) call.before.set(key, stateOf(field!));
    const held = holdSubmits(form, step.signal);
    watch.noteAction();
    const refusal = await filler.write(field!, planned.state);
    if (refusal) return refusal;
    watch.expectation = expectationFor(form, null);
    await filler.settle().catch((error: unknown) => error instanceof FormGone || Promise.reject(error));
    return held.byPage;
  } finally {
    step.abort();
  }
}

/** Gives the verdict, or nothing if the changes sent nothing and the form is still to be submitted. */
export async function sendByChanges(
  call: ChangeCall,
  interaction: Interaction,
): Promise<Verdict | undefined> {
  const { model, wanted } = call;
  const problems = problemsBeforeFilling(model, wanted, true);
  if (problems.length) return invalid(problems);
  const refusal = call.autosubmit ? undefined : await askFirst(call, interaction);
  if (refusal) return refusal;

  const form = call.findForm()!;
  interaction.keepSecretsOf(form);
  // A request may carry only its own change, so the last one is held to that alone.
  let made: Wanted = new Map();
  interaction.checkRequest = (request) => checkPayload(model, made, { url: request.url, body: request.body });
  const watch = interaction.act(expectationFor(form, null));
  let isSubmitted = false;
  let doubt: string | undefined;
  for (const { key } of model.fields.filter(({ key }) => wanted.has(key))) {
    const result = await change(call, key, interaction, watch);
    if (typeof result === 'string') {
      if (!watch.sawTraffic) return (interaction.takeBack(), invalid([{ name: key, message: result }]));
      doubt = `Only some of the changes were sent: ${key} ${result}.`;
    } else {
      isSubmitted ||= result;
      if (call.before.has(key)) made = new Map([[key, wanted.get(key)]]);
    }
    if (doubt || (watch.mainRequest()?.status ?? 0) >= 400) break;
  }
  if (wanted.size && !call.before.size) {
    interaction.takeBack();
    return cancelled('The form already holds these values, and only a change sends it.');
  }
  if (!watch.sawTraffic && (isSubmitted || form.hasAttribute('action') || !wanted.size)) {
    return void interaction.takeBack();
  }
  await watch.settle();
  return interaction.judge(watch, doubt ? { doubt } : {});
}
