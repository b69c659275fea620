// Fields that a person works with plain buttons:
// a row of toggle buttons, a menu, and a number between minus and plus.
import type { Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import type { WidgetParts } from '../../model/widget.js';
import { all, namesOf, PRESSABLE, TOOLBAR, widgetAt, wordsOf } from '../looks.js';

const NAMED_GROUP = 'fieldset,[role=group]:is([aria-label],[aria-labelledby])';
const OPENS_MENU =
  '[aria-haspopup=true],[aria-haspopup=menu],[data-toggle=dropdown],[data-bs-toggle=dropdown]';
const LESS = /^[-−–]\s|minus|decre(ase|ment)/i;
const MORE = /^\+\s|plus|incre(ase|ment)/i;

const sends = (button: Element): boolean =>
  (button as Control).type === 'submit' && !!(button as Control).form;

export function toggleButtonsIn(scope: HTMLElement): WidgetParts[] {
  return all(scope, `:is(${NAMED_GROUP}):has([aria-pressed])`).flatMap((group) => {
    const buttons = all(group, `${PRESSABLE},input:not([type=hidden]),select,textarea`);
    const isChoice = buttons.every((button) => button.hasAttribute('aria-pressed') && !sends(button));
    return isChoice && buttons.length > 1 && !group.closest(TOOLBAR)
      ? widgetAt('radios', group, buttons)
      : [];
  });
}

/** A menu is a field only where it shares its wrapper with one hidden input. */
export function menuButtonsIn(scope: HTMLElement): WidgetParts[] {
  return all(scope, `:not(form):has(>[type=hidden][name])>:is(${OPENS_MENU})`).flatMap((button) => {
    const box = parentElementOf(button)!;
    const backing = all<Control>(box, 'input,select,textarea');
    return backing.length === 1 && !sends(button) ? { ...widgetAt('list', button), box, backing } : [];
  });
}

/** A number that can be typed is an ordinary field, whatever stands beside it. */
export function steppersIn(scope: HTMLElement): WidgetParts[] {
  return all<Control>(scope, 'input[readonly]').flatMap((input) => {
    const beside = (button: Element | null, words: RegExp): HTMLElement[] =>
      (button ? [button as HTMLElement, ...all(button, '*')] : []).filter(
        (each) => each.matches(PRESSABLE) && !sends(each) && words.test(`${wordsOf(each)} ${namesOf(each)}`),
      );
    const [less] = beside(input.previousElementSibling, LESS);
    const [more] = beside(input.nextElementSibling, MORE);
    return less && more && /^\d+$/.test(input.value) ? widgetAt('slider', input, [more, less]) : [];
  });
}
