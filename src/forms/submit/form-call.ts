import { cancelled, invalid, type Outcome } from '../../core/outcome.js';
import type { Arguments } from '../../core/tool.js';
import { formMember, type Control } from '../../dom/controls.js';
import type { Verdict } from '../../engine/answer/verdict.js';
import { draftRefusal, pauseInTyping, refusalToLose } from '../../engine/drafts.js';
import type { Interaction } from '../../engine/interaction.js';
import { showNotice } from '../../engine/present/notice.js';
import { linesOf } from '../../engine/present/shown-values.js';
import { takeTurn } from '../../engine/turns.js';
import type { FormSpec } from '../describe-form.js';
import { FormGone } from '../fill/filler.js';
import { checkEntries, checkPayload } from '../fill/last-check.js';
import { wantedFrom, type Wanted } from '../fill/problems.js';
import { sameState, type FieldState } from '../fill/state.js';
import { readForm, type FieldRules } from '../model/fields.js';
import { widgetFinderFor } from '../model/widget-finder.js';
import { awaitPerson, type Handover } from './await-person.js';
import { sendByChanges } from './change-call.js';
import { focusSubmit, watchWithdrawal, withdrawalOf } from './declarative.js';
import { editsSince } from './edits.js';
import { FilledForm, type Ready } from './filled-form.js';
import { isPreview } from './leftovers.js';
import { Submission, type SubmissionOptions } from './submission.js';
import { findTarget, rulesFor, valuesIn, type Target } from './target.js';
import { scriptButtonOf, sendsOnChange } from './ways-to-send.js';

const MAX_REPLACEMENTS = 8;
const POSTED_BY_PAGE =
  'The page did send a request of its own when a field changed, which may have saved that.';

/** One call of one form, from filling it to leaving it fit for the next. */
class FormCall {
  readonly #spec: FormSpec;
  readonly #interaction: Interaction;
  readonly #rules: FieldRules;
  readonly #filled: FilledForm;
  readonly #wanted: Wanted;
  #sender?: Submission['sender'];
  #button?: Control;

  constructor(
    spec: FormSpec,
    interaction: Interaction,
    filled: FilledForm,
    rules: FieldRules,
    wanted: Wanted,
  ) {
    this.#spec = spec;
    this.#interaction = interaction;
    this.#filled = filled;
    this.#rules = rules;
    this.#wanted = new Map(wanted);
  }

  async run(autosubmit: boolean): Promise<Verdict> {
    let verdict: Verdict | undefined;
    try {
      const ready = await this.#filled.fill(this.#wanted, autosubmit, this.#interaction.signal);
      if ('status' in ready) {
        // The person has sent the form themselves.
        if (ready.status === 'sent') this.#interaction.markSent();
        return (verdict = ready);
      }
      const withdrawal = this.#spec.declarative && withdrawalOf(this.#filled.form, this.#spec.name);
      if (withdrawal) return (verdict = cancelled(withdrawal));
      this.#button = ready.button;
      return (verdict = await (autosubmit ? this.#submit(ready) : this.#ask(ready)));
    } finally {
      await this.#tidyUp(verdict, autosubmit);
    }
  }

  /** The last check, on what the browser or the page's script sends. */
  #checks({ model }: Ready): SubmissionOptions {
    this.#interaction.wording.keys = model.fields.map(({ name, key }) => [name, key]);
    this.#interaction.checkRequest = ({ url, body }) => checkPayload(model, this.#wanted, { url, body });
    const stopsEntries = (data: FormData): Outcome | undefined => {
      const problems = checkEntries(model, this.#wanted, data);
      return problems.length ? invalid(problems) : undefined;
    };
    return { stay: this.#spec.stay, isDeclarative: !!this.#spec.declarative, stopsEntries };
  }

  async #submit(ready: Ready): Promise<Verdict> {
    const { form, overwritten } = this.#filled;
    const stopsLeaving = (): Outcome | undefined =>
      overwritten ? refusalToLose(overwritten) : draftRefusal(form);
    const submission = new Submission(form, this.#interaction, { ...this.#checks(ready), stopsLeaving });
    const submitted = submission.submitBy(ready.button);
    this.#spec.declarative?.activate();
    const verdict = await submitted;
    this.#sender = submission.sender;
    return verdict;
  }

  async #ask(ready: Ready): Promise<Verdict> {
    const { form, undo } = this.#filled;
    const { model, button: chosen } = ready;
    const editsIn = editsSince(model.fields, chosen);
    const changed = undo.flatMap(([key, before, after]) => {
      const field = model.fields.find((each) => each.key === key && !each.omitted);
      if (field?.rows) {
        return field.rows.members.flatMap((row, index) =>
          before[index] === after[index] ? [] : row.map(({ controls }) => controls[0]!),
        );
      }
      return (field?.controls ?? []).filter(
        (control, index) =>
          !sameState(before[index], after[index]) && (control.type !== 'radio' || after[index]),
      );
    });
    const onAttempt = (submitter: Element | null): void => {
      const edits = editsIn(readForm(form, this.#rules).fields, submitter);
      for (const { key } of edits) this.#wanted.delete(key);
      const told = edits.map(({ words }) => words).join(', ');
      this.#interaction.wording.preface = told ? [`Before submitting, the person ${told}.`] : [];
      this.#button = (submitter as Control | null) ?? chosen;
    };
    const buttons = model.submitters.length ? model.submitters : [scriptButtonOf(form) ?? []].flat();
    const { name, declarative } = this.#spec;
    const handover: Handover = {
      form,
      marked: chosen ? [...changed, chosen] : changed,
      buttons: chosen ? [chosen, ...buttons] : buttons,
      onShown:
        declarative &&
        ((signal, cancel) => {
          watchWithdrawal(form, name, signal, cancel);
          focusSubmit(form, chosen ?? buttons[0]);
          declarative.activate();
        }),
      question: linesOf(
        this.#spec.description,
        { ...valuesIn(model), ...Object.fromEntries(this.#wanted) },
        model.fields.flatMap(({ key, secret }) => (secret ? key : [])),
      ),
    };
    const [verdict, { sender }] = await awaitPerson(handover, this.#interaction, {
      ...this.#checks(ready),
      onAttempt,
    });
    this.#sender = sender;
    return verdict;
  }

  async #tidyUp(verdict: Verdict | undefined, autosubmit: boolean): Promise<void> {
    const filled = this.#filled;
    const { state, signal, isLeaving, isAttended } = this.#interaction;
    if (state === 'preparing') {
      // The person may be reading the values, or have worked on them.
      if (isAttended && !autosubmit && signal.aborted) return this.#announceExpiry();
      if (isLeaving) return;
      if (!isAttended || verdict?.status !== 'invalid') filled.closeDialogs?.();
      return filled.takeBack();
    }
    const { form } = filled;
    const method = form instanceof HTMLFormElement && formMember(form, 'method');
    const isLookup = this.#sender
      ? method === 'get' && !this.#spec.consequential
      : this.#interaction.wasLookup;
    const isUnfinished = verdict?.status === 'rejected' || isPreview(this.#button);
    if (
      this.#sender === 'library' &&
      verdict?.status === 'ok' &&
      !isLookup &&
      !isUnfinished &&
      !filled.isEditForm
    ) {
      return filled.clear();
    }
    filled.leave(isLookup ? 'unsaved' : isUnfinished ? 'unfinished' : 'saved');
    if (autosubmit && !isLeaving) await filled.giveDraftsBack();
  }

  #announceExpiry(): void {
    const filled = this.#filled;
    if (!filled.undo.length) return filled.closeDialogs?.();
    filled.leave('unsaved');
    const undo = (): Promise<void> => filled.takeBack();
    showNotice(
      { form: filled.form, tool: this.#spec.element },
      { heading: 'expired', buttons: { undo, dismiss() {} } },
    );
  }
}

async function callTarget(
  spec: FormSpec,
  target: Target,
  input: Arguments,
  interaction: Interaction,
  before: Map<string, FieldState>,
): Promise<Verdict> {
  const rules = rulesFor(spec, target.item !== undefined);
  await widgetFinderFor(target.form).loading;
  const model = readForm(target.form, rules);
  const given = Object.entries(input).filter(([key]) => key !== 'item' || target.item === undefined);
  const wanted = wantedFrom(Object.fromEntries(given), model);
  let { form } = target;
  let { autosubmit } = spec;
  interaction.form = form;
  interaction.keepSecretsOf(form);
  if (sendsOnChange(form, model)) {
    const findForm = (): HTMLElement | undefined =>
      form.isConnected ? form : (findTarget(spec, target.item) as Partial<Target>).form;
    const verdict = await sendByChanges({ findForm, model, rules, wanted, before, autosubmit }, interaction);
    if (verdict) return verdict;
    form = findForm() ?? form;
    // The person has agreed already, if they had to.
    autosubmit = true;
  }
  const filled = new FilledForm(form, `${spec.name} ${target.item ?? ''}`, rules, before);
  filled.onPost = () => (interaction.wording.caveat = POSTED_BY_PAGE);
  return new FormCall(spec, interaction, filled, rules, wanted).run(autosubmit);
}

/** Calls on one form take turns, and each finds the form anew: the one before may have replaced it. */
export async function callForm(spec: FormSpec, input: Arguments, interaction: Interaction): Promise<Verdict> {
  const before = new Map<string, FieldState>();
  const seenValues = new Set<string>();
  const valuesAt = (target: Target | Outcome): string =>
    'status' in target ? '' : JSON.stringify(valuesIn(readForm(target.form, rulesFor(spec, false))));
  await pauseInTyping(interaction.signal);
  for (;;) {
    const target = findTarget(spec, input.item);
    if ('status' in target) return target;
    const release = await takeTurn(target.form, interaction.signal);
    try {
      await interaction.lock();
      if (!target.form.isConnected) continue;
      seenValues.add(valuesAt(target));
      return await callTarget(spec, target, input, interaction, before);
    } catch (error) {
      if (!(error instanceof FormGone) || interaction.state !== 'preparing') throw error;
      // Some pages answer a change with a whole new form, in which the filling goes on if the change has
      // held.
      if (seenValues.has(valuesAt(findTarget(spec, input.item))) || seenValues.size > MAX_REPLACEMENTS) {
        return cancelled(
          'The page redrew the form without what had been filled in, so it was not submitted.',
        );
      }
    } finally {
      interaction.unlock();
      release();
    }
  }
}
