import { cancelled, invalid, sent, type FieldProblem, type Outcome } from '../../core/outcome.js';
import type { Arguments, CallContext } from '../../core/tool.js';
import { awaitPerson } from './await-person.js';
import { formMember, isFormShown, type Control } from '../../dom/controls.js';
import { editsSince } from './edits.js';
import { readForm, type FieldRules } from '../model/fields.js';
import { Filler, FormGone } from '../fill/filler.js';
import type { FormSpec } from '../describe-form.js';
import { holdSubmits, type HeldSubmits } from './hold-submits.js';
import { itemLabels } from '../model/items.js';
import { labelOf } from '../../dom/labels.js';
import { removeNotice } from '../../engine/present/notice.js';
import { PageWatch } from '../../engine/observe/page-activity.js';
import { choose } from '../fill/plan.js';
import { problemsAfterFilling, problemsBeforeFilling, wantedFrom, type Wanted } from '../fill/problems.js';
import { redactorFor } from './redact.js';
import { reveal } from '../fill/reveal.js';
import { holdsDraft, showResult } from './show-result.js';
import { sameState, type FieldState } from '../fill/state.js';
import { Submission, type Submitted } from './submission.js';
import { expectationFor } from '../../engine/observe/main-request.js';
import { isPressable, scriptButtonOf, sendsOnChange, submitBy } from './submit.js';
import { findTarget, type Target } from './target.js';
import { takePageTurn, takeTurn } from '../../engine/turns.js';
import { applyUndo, keepLeftovers, takeLeftovers, undoFor, type Undo } from './undo.js';
import { childController } from '../../dom/waiting.js';

const MAX_REPLACEMENTS = 8;

/** One call of one form, from filling it to leaving it fit for the next. */
class FormCall {
  readonly #form: HTMLFormElement;
  readonly #id: string;
  readonly #options: FormSpec;
  readonly #rules: FieldRules;
  readonly #context: CallContext;
  readonly #before: Map<string, FieldState>;
  #undo: Undo = [];
  /** The person's text that was replaced without their being asked. */
  #overwrittenDrafts: Undo = [];
  #closeDialogs?: () => void;
  /** For a form that a script may send as soon as it changes. */
  #changeWatch?: PageWatch;

  constructor(
    { form, item }: Target,
    options: FormSpec,
    before: Map<string, FieldState>,
    context: CallContext,
  ) {
    this.#before = before;
    this.#form = form;
    this.#id = `${options.name} ${item ?? ''}`;
    this.#options = options;
    this.#rules = {
      ...options,
      labelItems: (buttons) => itemLabels(buttons, options.itemLabel),
      reservedKeys: item === undefined ? [] : ['item'],
    };
    this.#context = context;
  }

  async run(input: Arguments): Promise<Outcome> {
    const context = this.#context;
    const releasePage = await takePageTurn(context.signal);
    let submitted: Submitted | undefined;
    try {
      const ready = await this.#withFiller(context.signal, (filler, held) =>
        this.#prepare(filler, held, input),
      );
      const sentByChange = this.#changeWatch?.mainRequest() && (await this.#changeWatch.verdict());
      this.#changeWatch?.stop();
      if (sentByChange) {
        // Taking the values back would send the form again.
        this.#undo = this.#overwrittenDrafts = [];
        return this.#finisher()(sentByChange).outcome;
      }
      if ('status' in ready) return ready;
      if (!this.#options.autosubmit) releasePage();
      submitted = await (this.#options.autosubmit
        ? this.#submit(ready.button, releasePage)
        : this.#ask(ready.button));
      return submitted.outcome;
    } finally {
      this.#changeWatch?.stop();
      releasePage();
      await this.#tidyUp(submitted);
    }
  }

  async #withFiller<Value>(
    signal: AbortSignal,
    use: (filler: Filler, held: HeldSubmits) => Promise<Value>,
  ): Promise<Value> {
    const controller = childController(signal);
    try {
      return await use(
        new Filler(this.#form, this.#rules, this.#before, controller.signal),
        holdSubmits(this.#form, controller.signal),
      );
    } finally {
      controller.abort();
    }
  }

  /** Fills the form. Gives the button to press, if any, or the outcome that ends the call. */
  async #prepare(
    filler: Filler,
    held: HeldSubmits,
    input: Arguments,
  ): Promise<{ button?: Control } | Outcome> {
    const form = this.#form;
    const wanted = wantedFrom(input, filler.model);
    const early = problemsBeforeFilling(filler.model, wanted);
    if (early.length) return invalid(early);

    await applyUndo(filler, takeLeftovers(this.#id));
    held.byPage = false;
    removeNotice(form);
    this.#closeDialogs = reveal(form);
    const drafts = new Set(
      filler.model.fields.filter(({ controls }) => controls.some(holdsDraft)).map(({ key }) => key),
    );
    if (sendsOnChange(form, filler.model)) {
      if (this.#options.autosubmit) this.#context.markSent();
      this.#changeWatch = new PageWatch(this.#context, this.#options, expectationFor(form, null));
    }
    let problems: FieldProblem[];
    try {
      problems = await filler.fill(wanted);
    } finally {
      this.#undo = undoFor(filler);
      if (this.#options.autosubmit) this.#overwrittenDrafts = this.#undo.filter(([key]) => drafts.has(key));
    }
    if (held.byPerson) {
      return sent('The person submitted the form while it was being filled, with whatever it held then.');
    }
    if (problems.length) return invalid(problems);

    const { autosubmit } = this.#options;
    // A person who changes only the order of a list never gets to press its button.
    const goesByItself =
      held.byPage &&
      (!filler.model.submitters.length || (wanted.size === 1 && formMember(form, 'method') === 'get'));
    const findButton = (): Control | undefined =>
      this.#chosenButton(filler, wanted) ??
      (goesByItself ? undefined : (filler.model.submitters[0] ?? scriptButtonOf(form)));
    problems = problemsAfterFilling(filler.model, wanted, !autosubmit, Boolean(findButton()?.formNoValidate));
    if (problems.length) return invalid(problems);
    if (!autosubmit) {
      return (await filler.until(() => isFormShown(form)))
        ? { button: this.#chosenButton(filler, wanted) }
        : cancelled('The form is not on show, so the person cannot confirm it. Ask them to open it.');
    }
    const isReady = await filler.until(() => !findButton() || isPressable(findButton()!));
    return isReady
      ? { button: findButton() }
      : invalid([
          {
            name: 'form',
            message: `Its button "${labelOf(findButton()!)}" stays disabled with these answers. The page wants more, or other values`,
          },
        ]);
  }

  #chosenButton(filler: Filler, wanted: Wanted): Control | undefined {
    const field = filler.model.fields.find(({ kind, key }) => kind === 'submitter' && wanted.has(key));
    const match = field && choose(field, wanted.get(field.key));
    return match && 'choice' in match ? (match.choice.element as Control) : undefined;
  }

  /** Site errors name fields as the HTML does; the agent knows them by their keys. */
  #finisher(): (submitted: Submitted) => Submitted {
    const model = readForm(this.#form, this.#rules);
    const redact = redactorFor(this.#form, model);
    const keys = new Map(model.fields.map(({ name, key }) => [name, key]));
    return (submitted) => {
      const isMoving = showResult(
        this.#form,
        submitted,
        { ...this.#options, stay: this.#options.stay || this.#overwrittenDrafts.length > 0 },
        this.#context,
      );
      const fields = submitted.outcome.fields?.map(({ name, message }) => ({
        name: keys.get(name) ?? name,
        message,
      }));
      if (isMoving && submitted.destination?.method === 'get') {
        const isPublic = (key: string): boolean =>
          model.fields.some((field) => field.key === key && !field.secret && field.kind !== 'file');
        keepLeftovers(
          this.#id,
          this.#undo.filter(([key]) => isPublic(key)),
          true,
        );
      }
      return { ...submitted, outcome: redact({ ...submitted.outcome, fields }) };
    };
  }

  async #submit(button: Control | undefined, onDecided: () => void): Promise<Submitted> {
    const finish = this.#finisher();
    const submission = new Submission(this.#form, this.#context, this.#options, { onDecided });
    submitBy(submission, this.#form, button);
    return finish(await submission.result);
  }

  async #ask(chosen: Control | undefined): Promise<Submitted> {
    const form = this.#form;
    const { fields, submitters } = readForm(form, this.#rules);
    const editsIn = editsSince(fields, chosen);
    const marked = this.#undo.flatMap(([key, before, after]) => {
      const controls = fields.find((field) => field.key === key && !field.omitted)?.controls ?? [];
      return controls.filter(
        (control, index) =>
          !sameState(before[index], after[index]) && (control.type !== 'radio' || after[index]),
      );
    });
    let finish = this.#finisher();
    let edits: string[] = [];
    const onAttempt = (submitter: Element | null): void => {
      finish = this.#finisher();
      edits = editsIn(readForm(form, this.#rules).fields, submitter);
    };
    const buttons = submitters.length ? submitters : [scriptButtonOf(form) ?? []].flat();
    const handover = {
      form,
      element: this.#options.element,
      marked: chosen ? [...marked, chosen] : marked,
      buttons,
      onAttempt,
    };
    const submitted = await awaitPerson(handover, this.#options, this.#context);
    const { outcome } = submitted;
    if (edits.length && outcome.status !== 'cancelled') {
      outcome.text = `Before submitting, the person ${edits.join(', ')}.\n\n${outcome.text}`;
    }
    return finish(submitted);
  }

  /** Gives back what the person had typed. What stays in the form is taken out before the next call. */
  async #tidyUp(submitted: Submitted | undefined): Promise<void> {
    const status = submitted?.outcome.status ?? 'cancelled';
    const wentOut =
      this.#context.wasSent &&
      status !== 'invalid' &&
      (status !== 'cancelled' || this.#context.signal.aborted);
    const isPersonsToFix = status === 'rejected' && !this.#options.autosubmit;
    // A page's script may still be using the values, and shows results that belong to them.
    const staysFilled = isPersonsToFix || (wentOut && !submitted?.destination && status !== 'rejected');
    const now = staysFilled ? this.#overwrittenDrafts : this.#undo;
    if (staysFilled) keepLeftovers(this.#id, this.#undo, false);
    if (!wentOut) this.#closeDialogs?.();
    // This must be done even if the call was aborted, and must not change its outcome if the form goes away meanwhile.
    if (now.length && this.#form.isConnected) {
      await this.#withFiller(new AbortController().signal, (filler) => applyUndo(filler, now)).catch(
        () => {},
      );
    }
  }
}

/** Calls on one form take turns, and each finds the form anew: the one before may have replaced it. */
export async function callForm(options: FormSpec, input: Arguments, context: CallContext): Promise<Outcome> {
  const before = new Map<string, FieldState>();
  for (let replacements = 0; ;) {
    const target = findTarget(options, input.item);
    if ('status' in target) return target;
    const release = await takeTurn(target.form, context.signal);
    try {
      if (!target.form.isConnected) continue;
      const others = Object.fromEntries(Object.entries(input).filter(([key]) => key !== 'item'));
      return await new FormCall(target, options, before, context).run(
        target.item === undefined ? input : others,
      );
    } catch (error) {
      // Some pages answer a change with a whole new form, in which the filling goes on.
      if (!(error instanceof FormGone) || ++replacements > MAX_REPLACEMENTS) throw error;
    } finally {
      release();
    }
  }
}
