// A form that shows its fields a step at a time, with buttons that send nothing.
import type { Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import type { Wizard } from '../../model/field.js';
import { all, PRESSABLE, wordsOf } from '../looks.js';

const NEXT =
  /^\W*(next|weiter|suivant|siguiente|avanti|successivo|volgende|próximo|seguinte|dalej|nästa|neste|næste|далее|次へ|下一步|다음)/iu;
const CONTINUE = /^\W*(continu|proceed|forward|fortfahren)/i;
const BACK =
  /^\W*(back|prev|zurück|précédent|retour|anterior|atrás|indietro|vorige|terug|voltar|wstecz|tillbaka|назад|戻る|上一步|이전)/iu;
const STEP_SIGN = '[aria-current=step],[class*=step i],[class*=wizard i],[data-step]';
const FIELD = 'input:not([type=hidden]),select,textarea,[role=combobox],[contenteditable]';

/** Steps are siblings that are made alike, of which one is on show. */
function stepsAround(hidden: Element): Element[] {
  const firstClass = (element: Element): string =>
    element.className
      .replace(/\b(\S*(hid|none|active|current|show)\S*)/g, '')
      .trim()
      .split(/[\s\d]/)[0]!;
  const alike = [...parentElementOf(hidden)!.children].filter(
    (each) =>
      each.localName === hidden.localName &&
      firstClass(each) === firstClass(hidden) &&
      each.matches(`:has(${FIELD},button,[type=submit])`),
  );
  const shown = alike.filter((step) => step.checkVisibility());
  return shown.length === 1 && alike.length > 1 ? alike : [];
}

export function findWizard(scope: HTMLElement, controls: Control[]): Wizard | undefined {
  const buttons = all(scope, PRESSABLE).filter(
    (button) =>
      !button.matches('a[href]:not([href^="#"],[href^=javascript]),[class*=calendar] *,[class*=picker] *'),
  );
  const saying = (...words: RegExp[]): HTMLElement[] =>
    buttons.filter((button) => words.some((each) => each.test(wordsOf(button))));
  const onward = saying(NEXT, CONTINUE);
  if (!onward.length && !saying(BACK).length) return undefined;
  const tried = new Set<Element>();
  for (const control of controls.filter((each) => each.type !== 'hidden' && !each.checkVisibility())) {
    let region: Element = control;
    while (parentElementOf(region) !== scope && parentElementOf(region)?.checkVisibility() === false) {
      region = parentElementOf(region)!;
    }
    const steps = region === control || tried.has(region) ? [] : stepsAround(region);
    tried.add(region);
    // The last step's button sends the form, whatever it says, and so does a submit button outside the steps.
    const next = onward.filter(
      (button) =>
        !steps.at(-1)?.contains(button) &&
        ((button as Control).type !== 'submit' ||
          !(button as Control).form ||
          steps.some((step) => step.contains(button))),
    );
    if (steps.length && next.length) return { steps, buttons: { next, back: saying(BACK) } };
  }
  const sendsNothing = (button: HTMLElement): boolean => (button as Control).type !== 'submit';
  const hasSteps =
    scope.matches(STEP_SIGN) ||
    scope.querySelector(STEP_SIGN) ||
    /(step|schritt|étape|paso|passo|stap|krok|шаг) ?\d/i.test(scope.textContent);
  return hasSteps
    ? {
        steps: [],
        buttons: { next: saying(NEXT).filter(sendsNothing), back: saying(BACK).filter(sendsNothing) },
      }
    : undefined;
}
