import { cancelled, invalid, sent, type Outcome } from '../../core/outcome.js';
import { formMember, isFormShown, type Control } from '../../dom/controls.js';
import { labelOf } from '../../dom/labels.js';
import { childController } from '../../dom/waiting.js';
import { accountFor, holdsDraft, wasTyped } from '../../engine/drafts.js';
import { mayChangeSite } from '../../engine/observe/main-request.js';
import { removeNotice } from '../../engine/present/notice.js';
import { Filler } from '../fill/filler.js';
import { choose } from '../fill/plan.js';
import { problemsAfterFilling, problemsBeforeFilling, type Wanted } from '../fill/problems.js';
import { reveal } from '../fill/reveal.js';
import { sameState, stateOf, type FieldState } from '../fill/state.js';
import type { FieldRules, FormModel } from '../model/fields.js';
import { holdSubmits, type HeldSubmits } from './hold-submits.js';
import {
  clearLeftovers,
  isEditForm,
  joinUndos,
  keepLeftovers,
  leftoversOf,
  unclearLeftovers,
  type Leftovers,
} from './leftovers.js';
import { applyUndo, restoreEditedDrafts, undoFor, type Undo } from './undo.js';
import { isPressable, scriptButtonOf } from './ways-to-send.js';

export interface Ready {
  model: FormModel;
  /** The button that the agent chose, or under `autosubmit` the one to press. */
  button?: Control;
}

function chosenButton({ fields }: FormModel, wanted: Wanted): Control | undefined {
  const field = fields.find(({ kind, key }) => kind === 'submitter' && wanted.has(key));
  const match = field && choose(field, wanted.get(field.key));
  return match && 'choice' in match ? (match.choice.element as Control) : undefined;
}

/**
 * One call's values in one form:
 * puts them in, and afterwards leaves the form fit for the person and the next call.
 */
export class FilledForm {
  readonly form: HTMLElement;
  /** What the call has changed. */
  undo: Undo = [];
  /** A field that the person had typed in, and that the call has written over. */
  overwritten?: Control;
  closeDialogs?: () => void;
  /** Hears that the filling has made the page send something that may change the site. */
  onPost?: () => void;
  readonly #id: string;
  readonly #rules: FieldRules;
  readonly #before: Map<string, FieldState>;
  /** The keys of the fields that may hold the person's text, and of those that surely do. */
  #drafts = new Set<string>();
  #typed = new Set<string>();
  /** What earlier calls left, and this one has kept. */
  #inherited: Undo = [];
  #isEditForm = false;

  /**
   * `id` names the form across calls.
   * `before` is what its fields held, also in a form that this one has replaced.
   */
  constructor(form: HTMLElement, id: string, rules: FieldRules, before: Map<string, FieldState>) {
    this.form = form;
    this.#id = id;
    this.#rules = rules;
    this.#before = before;
  }

  /** Fills the form, or gives the outcome that ends the call. */
  fill(wanted: Wanted, autosubmit: boolean, signal: AbortSignal): Promise<Ready | Outcome> {
    return this.#withFiller(signal, async (filler, held) => {
      const leftovers = leftoversOf(this.#id);
      const early = [
        ...problemsBeforeFilling(filler.model, wanted),
        ...unclearLeftovers(filler, leftovers, wanted),
      ];
      if (early.length) return invalid(early);

      this.#inherited = await clearLeftovers(filler, leftovers);
      if (!this.#inherited.length) keepLeftovers(this.#id, undefined);
      held.byPage = false;
      removeNotice(this.form);
      this.closeDialogs = reveal(this.form);
      const problems = await this.#write(filler, wanted, leftovers);
      if (held.byPerson) {
        return sent('The person submitted the form while it was being filled, with whatever it held then.');
      }
      return problems.length ? invalid(problems) : this.#findButton(filler, held, wanted, autosubmit);
    });
  }

  /** Takes the call's values out again, and gives the person's text back. */
  async takeBack(): Promise<void> {
    await this.#afterCall(async (filler) => {
      await restoreEditedDrafts(filler, this.#replacedDrafts());
      await applyUndo(filler, this.undo);
    });
  }

  /** Leaves the values where they are. The next call decides by `kind` what becomes of them. */
  leave(kind: Leftovers['kind']): void {
    const undo = kind === 'unsaved' ? this.undo : joinUndos(this.#inherited, this.undo);
    keepLeftovers(this.#id, { kind, undo, isEditForm: this.#isEditForm });
  }

  get isEditForm(): boolean {
    return this.#isEditForm;
  }

  /** The site has stored the values and would have shown a blank form. */
  async clear(): Promise<void> {
    this.undo = joinUndos(this.#inherited, this.undo);
    keepLeftovers(this.#id, undefined);
    await this.#afterCall((filler) => applyUndo(filler, this.undo));
  }

  /** For text that was replaced without the person being asked. The page may have emptied the field since. */
  async giveDraftsBack(): Promise<void> {
    const drafts = this.#replacedDrafts();
    if (!drafts.length) return;
    await this.#afterCall(async (filler) => {
      const emptied = drafts.map(([key, before, after]): Undo[number] => [key, before, after.map(() => '')]);
      await applyUndo(filler, [...drafts, ...emptied]);
    });
  }

  #replacedDrafts(): Undo {
    return this.undo.filter(([key]) => this.#drafts.has(key));
  }

  async #write(filler: Filler, wanted: Wanted, leftovers: Leftovers | undefined): ReturnType<Filler['fill']> {
    const { fields } = filler.model;
    const inherited = new Set(this.#inherited.map(([key]) => key));
    const drafts = fields.filter(({ key, controls }) => !inherited.has(key) && controls.some(holdsDraft));
    const typed = drafts.filter(({ controls }) => controls.some(wasTyped));
    this.#drafts = new Set(drafts.map(({ key }) => key));
    this.#typed = new Set(typed.map(({ key }) => key));
    try {
      return await filler.fill(wanted);
    } finally {
      this.undo = undoFor(filler);
      const changed = new Set(this.undo.map(([key]) => key));
      this.overwritten = typed.find(({ key }) => changed.has(key))?.controls[0];
      accountFor(filler.model.fields.flatMap(({ key, controls }) => (changed.has(key) ? controls : [])));
      this.#isEditForm = this.#inherited.length
        ? leftovers!.isEditForm
        : isEditForm(filler.model, this.#before, this.#typed);
    }
  }

  async #findButton(
    filler: Filler,
    held: HeldSubmits,
    wanted: Wanted,
    autosubmit: boolean,
  ): Promise<Ready | Outcome> {
    const { form } = this;
    // A sort dropdown submits its form by itself, so a person who changes only that never presses the button.
    const isLookup = form instanceof HTMLFormElement && formMember(form, 'method') === 'get';
    const goesByItself = held.byPage && (!filler.model.submitters.length || (wanted.size === 1 && isLookup));
    const button = (): Control | undefined =>
      chosenButton(filler.model, wanted) ??
      (goesByItself ? undefined : (filler.model.submitters[0] ?? scriptButtonOf(form)));
    const problems = problemsAfterFilling(
      filler.model,
      wanted,
      !autosubmit,
      Boolean(button()?.formNoValidate),
    );
    if (problems.length) return invalid(problems);
    if (!autosubmit) {
      return (await filler.until(() => isFormShown(form)))
        ? { model: filler.model, button: chosenButton(filler.model, wanted) }
        : cancelled('The form is not on show, so the person cannot confirm it. Ask them to open it.');
    }
    if (await filler.until(() => !button() || isPressable(button()!))) {
      return { model: filler.model, button: button() };
    }
    const message = `Its button "${labelOf(button()!)}" stays disabled with these answers. The page wants more, or other values`;
    return invalid([{ name: 'form', message }]);
  }

  async #withFiller<Value>(
    signal: AbortSignal,
    use: (filler: Filler, held: HeldSubmits) => Promise<Value>,
  ): Promise<Value> {
    const controller = childController(signal);
    try {
      return await use(
        new Filler(this.form, this.#rules, this.#before, controller.signal, {
          onRequest: (request) => request.method && mayChangeSite(request) && this.onPost?.(),
        }),
        holdSubmits(this.form, controller.signal),
      );
    } finally {
      controller.abort();
    }
  }

  /**
   * This must be done even if the call was aborted, and must not change its outcome if the form goes away
   * meanwhile.
   */
  async #afterCall(use: (filler: Filler) => Promise<void>): Promise<void> {
    if (!this.undo.length || !this.form.isConnected) return;
    await this.#withFiller(new AbortController().signal, async (filler) => {
      await use(filler);
      // What the page came with is no draft, although it has now been written and may have been submitted.
      const isPages = ([key, before]: Undo[number]): boolean =>
        !this.#typed.has(key) && !!filler.field(key) && sameState(stateOf(filler.field(key)!), before);
      accountFor(this.undo.filter(isPages).flatMap(([key]) => filler.field(key)!.controls));
    }).catch(() => {});
  }
}
