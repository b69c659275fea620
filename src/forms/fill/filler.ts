import { lazy } from '../../core/lazy.js';
import type { FieldProblem } from '../../core/outcome.js';
import { press } from '../../dom/press.js';
import { nextTask } from '../../dom/waiting.js';
import { Activity, type ActivityOptions } from '../../engine/observe/activity.js';
import { withMembers, type Field, type FieldRules, type FormModel } from '../model/field.js';
import { readForm } from '../model/fields.js';
import type { Operator } from '../widgets/work/work-widgets.js';
import { BorrowedFocus } from './focus.js';
import { holds, notePick } from './holds.js';
import { plan } from './plan.js';
import { fieldsByKey, obstacle } from './problems.js';
import { reveal } from './reveal.js';
import { addRows, restoreRows } from './row-buttons.js';
import { byMember, type Wanted } from './rows.js';
import { quoted } from './same-value.js';
import { sameState, stateOf, writeState, type FieldState } from './state.js';
import { finish, problemsOfStep, rewind, stepButton, stepsTo, turn } from './steps.js';

const loadOperator = lazy(() => import('../widgets/work/work-widgets.js'));

/** A debounce is shorter than this; a longer timer is about something else. */
const MAX_TIMER_MS = 1500;
/** For options that are being fetched. */
const OPTIONS_PATIENCE_MS = 15_000;
/** For requests that no field is known to need: a live check, a price, a statistic. */
const BACKGROUND_PATIENCE_MS = 2000;
/** For a change whose cause we cannot see, such as an animation frame or a socket. */
const UNSEEN_CAUSE_MS = 300;
/** A later answer can reset an earlier one, which is then given again. */
const MAX_ROUNDS = 3;

const MASKABLE = 'input:is(:not([type]),[type=text],[type=tel],[type=search]):not([readonly])';

const notKept = (field: Field): string =>
  field.kind === 'value'
    ? `was not kept: the page made it ${quoted(field, stateOf(field).flat())}`
    : 'was not kept: the page changed it back';

export class FormGone extends Error {
  override message = 'The form went away while it was being filled.';
}

/** Fills one form and follows its changes. It works until `signal` aborts. */
export class Filler {
  model: FormModel;
  /** What each field held before the filling. */
  readonly before: Map<string, FieldState>;
  readonly form: HTMLElement;
  readonly #rules: FieldRules;
  readonly #signal: AbortSignal;
  readonly #activity: Activity;
  readonly #observer: MutationObserver;
  readonly #focus: BorrowedFocus;
  #changed = false;
  #operator?: Operator;

  constructor(
    form: HTMLElement,
    rules: FieldRules,
    before: Map<string, FieldState>,
    signal: AbortSignal,
    activity?: ActivityOptions,
  ) {
    this.before = before;
    this.form = form;
    this.#rules = rules;
    this.#signal = signal;
    this.#activity = new Activity(signal, MAX_TIMER_MS, activity);
    this.#focus = new BorrowedFocus(signal);
    this.model = readForm(form, rules);
    this.#observer = new MutationObserver(() => {
      this.#changed = true;
      this.#activity.wake();
    });
    this.#observer.observe(form, { subtree: true, childList: true, attributes: true });
    signal.addEventListener('abort', () => this.#observer.disconnect());
  }

  /**
   * Reads the form again.
   * A style rule such as `:checked ~ .panel` changes it with no mutation, so this always does.
   */
  reread(): void {
    this.#signal.throwIfAborted();
    if (!this.form.isConnected) throw new FormGone();
    this.model = readForm(this.form, this.#rules);
    this.#changed = false;
  }

  field(key: string): Field | undefined {
    return withMembers(this.model.fields).find((field) => field.key === key);
  }

  async #operate(): Promise<Operator> {
    const { Operator } = await loadOperator();
    this.#signal.throwIfAborted();
    return (this.#operator ??= new Operator(this.form, this.#activity, this.#focus, this.#signal));
  }

  /** Makes a field hold `state`, also one that it held before. Gives the reason if its widget refused. */
  async write(field: Field, state: FieldState, byKeys = false): Promise<string | undefined> {
    this.#signal.throwIfAborted();
    const { widget, rows } = field;
    const isRight = (): boolean => holds(field, state);
    if (rows) return void (await restoreRows(this, field.key, state));
    if (widget) {
      if (sameState(stateOf(field), state) || (widget.kind !== 'editor' && isRight())) return undefined;
      const refusal = await (await this.#operate()).set(widget, state[0]!, isRight);
      if (
        refusal === undefined &&
        (field.kind !== 'value' || widget.kind === 'suggest') &&
        field.kind !== 'boolean'
      ) {
        notePick(widget, state[0]!);
      }
      return refusal === '' ? notKept(field) : refusal;
    }
    this.#focus.borrow();
    this.#activity.noteAction();
    if (byKeys) await this.#retype(field, state);
    if (!byKeys || !isRight()) await writeState(field, state);
    return isRight() ? undefined : this.#retype(field, state);
  }

  /** A mask may take text only key by key. */
  async #retype(field: Field, state: FieldState): Promise<string | undefined> {
    for (const [index, control] of field.controls.entries()) {
      const isRight = (): boolean => holds({ ...field, controls: [control] }, [state[index]!]);
      if (!control.matches(MASKABLE) || isRight() || !control.checkVisibility()) continue;
      const refusal = await (await this.#operate()).retype(control, state[index] as string, isRight);
      if (refusal) return refusal;
    }
  }

  async press(button: Element): Promise<void> {
    this.#focus.borrow();
    this.#activity.noteAction();
    press(button);
    await nextTask();
    this.reread();
  }

  /** Lets the page finish what the filling has made it start. */
  async settle(patienceMs = BACKGROUND_PATIENCE_MS): Promise<void> {
    await nextTask();
    await this.#activity.finish(patienceMs, this.#signal);
    // Widgets move the focus a moment after they close, so it goes back only now.
    this.#focus.giveBack();
    this.reread();
    if (this.model.loading && (await this.model.loading)) this.reread();
  }

  /** Waits for the form to come right by itself, for as long as it shows signs of life. */
  async until(isRight: () => boolean): Promise<boolean> {
    if (isRight()) return true;
    await this.settle(OPTIONS_PATIENCE_MS);
    const deadline = performance.now() + BACKGROUND_PATIENCE_MS;
    while (!isRight()) {
      if (performance.now() > deadline || !(await this.#activity.wakesWithin(UNSEEN_CAUSE_MS))) return false;
      await this.settle(OPTIONS_PATIENCE_MS);
    }
    return true;
  }

  /** Gives the answers in document order, and reads each back. Returns what could not be given. */
  async fill(given: Wanted): Promise<FieldProblem[]> {
    const isOnLaterStep =
      this.model.wizard &&
      [...given.keys()].some((key) => !this.field(key) || stepsTo(this.model, this.field(key)!) < 0);
    if (isOnLaterStep) await rewind(this);
    const problems: FieldProblem[] = [];
    for (const wanted = new Map(given); ;) {
      this.#remember();
      const here = this.#forThisStep(wanted);
      problems.push(...(await addRows(this, here)));
      if (!problems.length) problems.push(...(await this.#fillStep(byMember(this.model, here))));
      for (const key of here.keys()) wanted.delete(key);
      if (problems.length) return problems;
      if (!(wanted.size ? await turn(this, 'next') : await finish(this))) return problemsOfStep(this);
      if (!wanted.size) return [];
    }
  }

  /** The answers that are not for a later step of a wizard. */
  #forThisStep(wanted: Wanted): Wanted {
    if (!stepButton(this.model, 'next')) return new Map(wanted);
    const byKey = fieldsByKey(this.model);
    const isLater = (field: Field | undefined): boolean =>
      !field || field.kind === 'submitter' || stepsTo(this.model, field) > 0;
    const isLast = this.model.wizard!.steps.at(-1)?.checkVisibility();
    return new Map([...wanted].filter(([key]) => isLast || !isLater(byKey.get(key))));
  }

  async #fillStep(wanted: Wanted): Promise<FieldProblem[]> {
    const refusals = new Map<string, string>();
    // An uploader takes the file, and empties or hides its input.
    const attached = new Set(
      withMembers(this.model.fields).flatMap(({ kind, key }) => (kind === 'file' ? key : [])),
    );
    let pending = new Set(wanted.keys());
    for (let round = 0; round < MAX_ROUNDS && pending.size && !refusals.size; round++) {
      await this.#fillPending(pending, wanted, refusals, round === MAX_ROUNDS - 1);
      if (pending.size) break;
      await this.settle();
      const byKey = fieldsByKey(this.model);
      pending = new Set(
        [...wanted.keys()].filter(
          (key) => !attached.has(key) && !this.#holds(byKey.get(key), wanted.get(key)),
        ),
      );
    }
    const byKey = fieldsByKey(this.model);
    return [...new Set([...refusals.keys(), ...pending])].map((name) => ({
      name,
      message:
        refusals.get(name) ??
        obstacle(this.model, byKey.get(name), wanted.get(name)) ??
        notKept(byKey.get(name)!),
    }));
  }

  #remember(): void {
    for (const field of this.model.fields) {
      if (!this.before.has(field.key) && field.kind !== 'submitter' && field.omitted !== 'hidden') {
        this.before.set(field.key, stateOf(field));
      }
    }
  }

  async #fillPending(
    pending: Set<string>,
    wanted: Wanted,
    refusals: Map<string, string>,
    byKeys: boolean,
  ): Promise<void> {
    const isReady = (field: Field): boolean =>
      pending.has(field.key) && !obstacle(this.model, field, wanted.get(field.key));
    do {
      this.#remember();
      for (const field of withMembers(this.model.fields)) {
        if (!pending.has(field.key) || field.omitted) continue;
        // What is on offer may be about to be replaced, or already has been.
        const isOutdated =
          (field.type === 'select' || field.type === 'radio' || field.widget?.options) &&
          this.#activity.isBusy;
        if (isOutdated || !field.controls[0]!.isConnected) {
          await this.settle(OPTIONS_PATIENCE_MS);
          break;
        }
        if (field.kind !== 'submitter') reveal(field.controls[0]!);
        const planned = field.dormant ? undefined : plan(field, wanted.get(field.key));
        if (!planned || 'message' in planned) {
          // It keeps its turn if an earlier answer is about to make it ready.
          if (!this.#activity.isBusy && !this.#changed) continue;
          await this.settle(OPTIONS_PATIENCE_MS);
          break;
        }
        const refusal =
          field.kind === 'submitter' ? undefined : await this.write(field, planned.state, byKeys);
        if (refusal) refusals.set(field.key, refusal);
        pending.delete(field.key);
      }
    } while (pending.size && (await this.until(() => withMembers(this.model.fields).some(isReady))));
  }

  #holds(field: Field | undefined, given: unknown): boolean {
    if (!field || field.omitted || field.dormant) return false;
    const planned = plan(field, given);
    return 'state' in planned && holds(field, planned.state);
  }
}
