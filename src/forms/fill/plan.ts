import { describeChoices, loosely, matchChoice } from '../model/choices.js';
import { isDisabled, type Control } from '../../dom/controls.js';
import { choicesOf, type Choice, type Field } from '../model/field.js';
import { FILE_SHAPE, fileFor } from './files.js';
import { stateOf, type ControlState, type FieldState, type Planned } from './state.js';
import { rowEntries } from './rows.js';
import { describeWidget, widgetPlan } from './widget-plan.js';
import { describeText, textFor } from './text-values.js';

/** What a field should hold, or why the argument does not fit it. */
export type Plan = Planned | { message: string };

class Misfit extends Error {}

function fitting<Fit extends object>(result: Fit | { message: string }): Fit {
  if ('message' in result) throw new Misfit(result.message);
  return result;
}

const usableChoices = (field: Field, control?: Control): Choice[] =>
  choicesOf(field, control).filter(({ element }) => field.kind === 'submitter' || !isDisabled(element));

/** What a field takes, in words. */
export function describeField(field: Field): string {
  if (field.kind === 'boolean') return 'true';
  if (field.kind === 'file') return FILE_SHAPE;
  if (field.rows) return 'a list with one entry for each row';
  if (field.widget) return describeWidget(field, field.widget);
  if (field.kind === 'value' && field.type !== 'select') return describeText(field);
  return describeChoices(
    usableChoices(field).filter(({ element }) => element.value || field.type !== 'select'),
  );
}

const formerNames = new WeakMap<Element, Set<string>>();

export function choose(
  field: Field,
  given: unknown,
  choices = usableChoices(field),
): { choice: Choice } | { message: string } {
  // A button may rename itself as the form is filled.
  const renamed =
    field.kind === 'submitter' &&
    choices.find(({ element }) => formerNames.get(element)?.has(loosely(String(given))));
  if (field.kind === 'submitter') {
    for (const { element, label } of choices) {
      formerNames.set(element, (formerNames.get(element) ?? new Set<string>()).add(loosely(label)));
    }
  }
  const blank = given === '' && choices.find(({ element }) => element.value === '');
  const match = blank ? { choice: blank } : matchChoice(choices, given);
  if ('choice' in match) return match;
  // A select's prompt undoes a choice, but is not one to suggest.
  return renamed
    ? { choice: renamed }
    : matchChoice(
        choices.filter(({ element }) => element.value || field.type !== 'select'),
        given,
      );
}

function tick(given: unknown): boolean {
  if (typeof given !== 'object' && /^(true|false)$/i.test(String(given))) return /true/i.test(String(given));
  throw new Misfit('must be true or false');
}

function planChoices(field: Field, given: unknown[]): FieldState {
  const choices = usableChoices(field);
  const chosen = new Set(
    [...new Set(given)].map((value) => fitting(choose(field, value, choices)).choice.element),
  );
  if (field.type !== 'select') return field.controls.map((control) => chosen.has(control));
  return [choices.filter(({ element }) => chosen.has(element)).map(({ element }) => String(element.value))];
}

/** One value for each control. Those that get none keep what they hold. */
function planEach(field: Field, given: unknown[]): FieldState {
  const { controls, type } = field;
  if (given.length > controls.length) {
    throw new Misfit(
      controls.length > 1 ? `takes at most ${controls.length} values` : 'takes a single value, not a list',
    );
  }
  return stateOf(field).map((held, index): ControlState => {
    const [control, value] = [controls[index]!, given[index]];
    if (value === undefined || value === null) return held;
    if (type === 'file') return [fitting(fileFor(control, value)).file];
    return type === 'select'
      ? [fitting(choose(field, value, usableChoices(field, control))).choice.element.value]
      : fitting(textFor(field, control, value)).text;
  });
}

function stateFor(field: Field, given: unknown): FieldState {
  const { kind, controls } = field;
  const list = Array.isArray(given) ? given : [given];
  if (kind === 'boolean') return [tick(given)];
  if (kind === 'choice' || kind === 'submitter') return planChoices(field, [given]);
  if (kind === 'choices') return planChoices(field, list);
  if (kind === 'file' && controls[0]!.multiple) {
    return [list.map((file) => fitting(fileFor(controls[0]!, file)).file)];
  }
  if (Array.isArray(given) && controls.length === 1 && !field.name.endsWith('[]')) {
    throw new Misfit(`must be ${describeField(field)}, not a list`);
  }
  return planEach(field, list);
}

/** Checks an argument against the field as it is now, without touching the page. */
export function plan(field: Field, given: unknown): Plan {
  try {
    if (field.rows) return fitting(rowEntries(field, given)) && { state: [] };
    return field.widget && field.kind !== 'boolean'
      ? widgetPlan(field, field.widget, given)
      : { state: stateFor(field, given) };
  } catch (error) {
    if (error instanceof Misfit) return { message: error.message };
    throw error;
  }
}
