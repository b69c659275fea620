import type { FieldProblem } from '../../core/outcome.js';
import { describeChoices, matchChoice } from './choices.js';
import { itemLabels } from './items.js';

/** The one of several forms or buttons that the argument `item` names, with its label. */
export function chooseItem<Target extends Element>(
  targets: Target[],
  given: unknown,
  labelSelector?: string,
): { target: Target; item: string } | FieldProblem {
  const items = itemLabels(targets, labelSelector).map((label, index) => ({
    value: label,
    label,
    target: targets[index]!,
  }));
  const isGiven = given !== undefined && given !== null;
  const match = isGiven ? matchChoice(items, given) : { message: `is required: ${describeChoices(items)}` };
  return 'choice' in match
    ? { target: match.choice.target, item: match.choice.label }
    : { name: 'item', message: match.message };
}
