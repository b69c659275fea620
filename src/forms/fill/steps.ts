// Moves through a wizard by its own buttons, so that each step's checks and scripts run as they do for a
// person.
import type { FieldProblem } from '../../core/outcome.js';
import { textOf } from '../../dom/labels.js';
import type { Field, FormModel } from '../model/field.js';
import { all, isOff } from '../widgets/looks.js';
import { problemsAfterFilling } from './problems.js';

/** What moving through a form takes of the filler. */
export interface FormHandle {
  readonly form: HTMLElement;
  readonly model: FormModel;
  press(button: Element): Promise<void>;
  settle(): Promise<void>;
  until(isRight: () => boolean): Promise<boolean>;
}

const MAX_STEPS = 30;
/** How far calls have taken each form, which is all that is known of steps that the page has removed. */
const turnsMade = new WeakMap<Element, number>();
const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });

const stepOnShow = ({ wizard }: FormModel): number => wizard?.steps.findIndex(isShown) ?? -1;

/**
 * How many steps ahead a field lies.
 * It is negative for one behind, and 0 for one on show or outside the steps.
 */
export function stepsTo(model: FormModel, field: Field): number {
  const step = model.wizard?.steps.findIndex((each) => each.contains(field.controls[0]!)) ?? -1;
  return step < 0 ? 0 : step - stepOnShow(model);
}

export const stepButton = ({ wizard }: FormModel, way: 'next' | 'back'): HTMLElement | undefined =>
  wizard?.buttons[way].find((button) => button.isConnected && isShown(button));

/** Presses Next or Back, and says whether another step came. */
export async function turn(handle: FormHandle, way: 'next' | 'back'): Promise<boolean> {
  const place = (): string =>
    `${stepOnShow(handle.model)} ${handle.model.wizard?.steps.length ? '' : handle.model.fields.map(({ key }) => key)}`;
  const isReady = (): boolean => !isOff(stepButton(handle.model, way) ?? handle.form);
  await handle.settle();
  if (!stepButton(handle.model, way) || (way === 'back' ? !isReady() : !(await handle.until(isReady)))) {
    return false;
  }
  const before = place();
  await handle.press(stepButton(handle.model, way)!);
  const hasTurned = await handle.until(
    () => place() !== before && (stepOnShow(handle.model) >= 0 || !handle.model.wizard?.steps.length),
  );
  if (hasTurned) turnsMade.set(handle.form, (turnsMade.get(handle.form) ?? 0) + (way === 'next' ? 1 : -1));
  return hasTurned;
}

/** Why the step on show does not let the person go on. */
export function problemsOfStep({ form, model }: FormHandle): FieldProblem[] {
  const fields = model.fields.filter((field) => field.kind !== 'submitter' && !stepsTo(model, field));
  const problems = problemsAfterFilling({ fields }, new Map(), false, false);
  const said = all(form, '[role=alert],[class*=error],[class*=invalid]')
    .filter(isShown)
    .map((mark) => (mark.querySelector('input') ? '' : mark.textContent.trim()))
    .find(Boolean);
  const message = `Its button "${textOf(stepButton(model, 'next'))}" does not lead to the next step with these answers${said ? `. The page says: ${said.slice(0, 300)}` : ''}`;
  return problems.length ? problems : [{ name: 'form', message }];
}

/** Goes back to the first step. */
export async function rewind(handle: FormHandle): Promise<void> {
  // On the first step, Back may leave the page.
  const stepsBehind = handle.model.wizard?.steps.length
    ? stepOnShow(handle.model)
    : (turnsMade.get(handle.form) ?? 0);
  for (let count = 0; count < stepsBehind && (await turn(handle, 'back')); count++);
}

/** Goes on to the step that has the button that sends. Says whether it got there. */
export async function finish(handle: FormHandle): Promise<boolean> {
  const isLast = ({ wizard, submitters } = handle.model): boolean =>
    !stepButton(handle.model, 'next') ||
    (wizard!.steps.length ? isShown(wizard!.steps.at(-1)!) : submitters.some(isShown));
  for (let count = 0; !isLast(); count++) {
    if (count > MAX_STEPS || !(await turn(handle, 'next'))) return false;
  }
  return true;
}
