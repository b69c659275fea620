import type { FieldProblem } from '../../core/outcome.js';
import { Activity } from '../../engine/observe/activity.js';
import { readForm, type Field, type FieldRules, type FormModel } from '../model/fields.js';
import { plan } from './plan.js';
import { obstacle, type Wanted } from './problems.js';
import { reveal } from './reveal.js';
import { isEmpty, sameState, stateOf, writeState, type FieldState } from './state.js';
import { nextTask } from '../../dom/waiting.js';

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

export class FormGone extends Error {
  override message = 'The form went away while it was being filled.';
}

/** Fills one form and follows its changes. It works until `signal` aborts. */
export class Filler {
  model: FormModel;
  /** What each field held before the filling. */
  readonly before: Map<string, FieldState>;
  readonly #form: HTMLElement;
  readonly #rules: FieldRules;
  readonly #signal: AbortSignal;
  readonly #activity: Activity;
  readonly #observer: MutationObserver;
  #changed = false;

  constructor(form: HTMLElement, rules: FieldRules, before: Map<string, FieldState>, signal: AbortSignal) {
    this.before = before;
    this.#form = form;
    this.#rules = rules;
    this.#signal = signal;
    this.#activity = new Activity(signal, MAX_TIMER_MS);
    this.model = readForm(form, rules);
    this.#observer = new MutationObserver(() => {
      this.#changed = true;
      this.#activity.wake();
    });
    this.#observer.observe(form, { subtree: true, childList: true, attributes: true });
    signal.addEventListener('abort', () => this.#observer.disconnect());
  }

  /** Reads the form again. A style rule such as `:checked ~ .panel` changes it with no mutation, so this always does. */
  reread(): void {
    this.#signal.throwIfAborted();
    if (!this.#form.isConnected) throw new FormGone();
    this.model = readForm(this.#form, this.#rules);
    this.#changed = false;
  }

  field(key: string): Field | undefined {
    return this.model.fields.find((field) => field.key === key);
  }

  async write(field: Field, state: FieldState): Promise<void> {
    this.#signal.throwIfAborted();
    this.#activity.noteAction();
    await writeState(field, state);
  }

  /** Lets the page finish what the filling has made it start. */
  async settle(patienceMs = BACKGROUND_PATIENCE_MS): Promise<void> {
    await nextTask();
    await this.#activity.finish(patienceMs, this.#signal);
    this.reread();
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

  /** Gives the answers in document order. Returns what could not be given. */
  async fill(wanted: Wanted): Promise<FieldProblem[]> {
    this.#remember();
    const written = new Map<string, FieldState>();
    let pending = new Set(wanted.keys());
    for (let round = 0; round < MAX_ROUNDS && pending.size; round++) {
      await this.#fillPending(pending, wanted, written);
      if (pending.size) return this.#explain(pending, wanted);
      await this.settle();
      const byKey = this.#byKey();
      pending = new Set(
        [...wanted.keys()].filter(
          (key) => !this.#holds(byKey.get(key), wanted.get(key), round ? undefined : written.get(key)),
        ),
      );
    }
    return this.#explain(pending, wanted);
  }

  #byKey(): Map<string, Field> {
    return new Map(this.model.fields.map((field) => [field.key, field]));
  }

  #remember(): void {
    for (const field of this.model.fields) {
      if (!this.before.has(field.key) && field.kind !== 'submitter' && field.omitted !== 'hidden') {
        this.before.set(field.key, stateOf(field));
      }
    }
  }

  async #fillPending(pending: Set<string>, wanted: Wanted, written: Map<string, FieldState>): Promise<void> {
    const isReady = (field: Field): boolean =>
      pending.has(field.key) && !obstacle(this.model, field, wanted.get(field.key));
    do {
      this.#remember();
      for (const field of this.model.fields) {
        if (!pending.has(field.key) || field.omitted) continue;
        // What is on offer may be about to be replaced, or already has been.
        const isOutdated = field.type === 'select' || field.type === 'radio' ? this.#activity.isBusy : false;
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
        if (field.kind !== 'submitter') await this.write(field, planned.state);
        written.set(field.key, stateOf(field));
        pending.delete(field.key);
      }
    } while (pending.size && (await this.until(() => this.model.fields.some(isReady))));
  }

  /** A page may reformat text, as it would a person's. With `written`, any change since the writing counts as a reset. */
  #holds(field: Field | undefined, given: unknown, written: FieldState | undefined): boolean {
    if (!field || field.omitted || field.dormant) return false;
    const planned = plan(field, given);
    if ('message' in planned) return false;
    const state = stateOf(field);
    if (field.kind === 'submitter' || sameState(state, planned.state)) return true;
    // An uploader takes the file and empties its input.
    if (field.kind === 'file') return true;
    const isText = field.kind === 'value' && field.type !== 'select';
    return (
      isText &&
      !isEmpty(state) &&
      (!written || sameState(state, written)) &&
      !sameState(state, this.before.get(field.key))
    );
  }

  #explain(keys: Set<string>, wanted: Wanted): FieldProblem[] {
    const byKey = this.#byKey();
    return [...keys].map((name) => ({
      name,
      message:
        obstacle(this.model, byKey.get(name), wanted.get(name)) ?? 'was not kept: the page changed it back',
    }));
  }
}
