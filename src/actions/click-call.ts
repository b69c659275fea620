import { cancelled, invalid, type FieldProblem } from '../core/outcome.js';
import type { Arguments, Checked } from '../core/tool.js';
import { chooseItem } from '../forms/model/choose-item.js';
import { tidy } from '../dom/labels.js';
import { press } from '../dom/press.js';
import type { Verdict } from '../engine/answer/verdict.js';
import { draftRefusal } from '../engine/drafts.js';
import type { Interaction } from '../engine/interaction.js';
import { AGREE_KEY } from '../engine/observe/page-dialogs.js';
import { isThisTab, type Submitter } from '../forms/submit/request.js';
import { Submission } from '../forms/submit/submission.js';
import type { Action } from './spec.js';
import { obstacleTo } from './obstacles.js';

const STATES = {
  'aria-pressed': ['on', 'off'],
  'aria-checked': ['checked', 'unchecked'],
  'aria-expanded': ['expanded', 'collapsed'],
};

/** The last of a list has no label of its own, and must not be pressed in place of an item that has gone. */
function isLabelled(target: Element, item: string): boolean {
  const card = target.closest('li,tr,article') ?? target.parentElement ?? target;
  const texts = [...card.querySelectorAll('*'), card].flatMap((element) =>
    [element, ...element.childNodes].map((node) => tidy(node.textContent)),
  );
  return [...texts, target.ariaLabel].includes(item);
}

function choose(
  { findTargets, itemLabel }: Action,
  given: unknown,
): { target?: Element; item?: string } | FieldProblem {
  const targets = findTargets();
  if (targets.length > 1) return chooseItem(targets, given, itemLabel);
  const [target] = targets;
  if (!target || given === undefined || given === null) return { target };
  return isLabelled(target, String(given))
    ? { target, item: String(given) }
    : { name: 'item', message: 'is not there. There is only one now: leave item out to press it' };
}

/** The page as it is now is the judge, since its items may have changed since the agent listed the tools. */
function findPressable(action: Action, given: unknown): ReturnType<typeof choose> {
  const chosen = choose(action, given);
  if ('message' in chosen || !chosen.target) return chosen;
  const message = obstacleTo(chosen.target);
  return message ? { name: chosen.item ? 'item' : 'button', message } : chosen;
}

export async function check(action: Action, input: Arguments): Promise<Checked<Arguments>> {
  const chosen = findPressable(action, input.item);
  if ('message' in chosen) return { problems: [chosen] };
  return {
    value: {
      ...(chosen.item && { item: chosen.item }),
      ...(AGREE_KEY in input && { [AGREE_KEY]: input[AGREE_KEY] }),
    },
  };
}

/** A toggle may change no text at all. */
function stateOf(target: Element): string | undefined {
  const box = (target as HTMLLabelElement).control ?? target;
  if (box.matches('input:is([type=checkbox],[type=radio])')) {
    return box.matches(':checked') ? 'checked' : 'unchecked';
  }
  const [attribute, words] = Object.entries(STATES).find(([name]) => target.hasAttribute(name)) ?? [];
  return words?.[target.getAttribute(attribute!) === 'true' ? 0 : 1];
}

/**
 * The address that the browser loads in this tab for a press on `target`, unless a script takes the press
 * over.
 */
function destinationOfLink(target: Element): string | undefined {
  const link = target.closest<HTMLAnchorElement>('a[href]:not([download])');
  const isOtherPage =
    link && /^http/.test(link.href) && link.href.split('#')[0] !== location.href.split('#')[0];
  return isOtherPage && isThisTab(link.target) ? link.href : undefined;
}

/** Presses a button or link, and says what came of it. The interaction must hold the page's lock. */
export async function pressAndJudge(target: Element, interaction: Interaction): Promise<Verdict> {
  const button = target.closest('button,input') as Submitter | null;
  if (button?.form && /^(submit|image)$/.test(button.type)) {
    const { form } = button;
    return new Submission(form, interaction, { stopsLeaving: () => draftRefusal(form) }).submitBy(button);
  }
  const url = destinationOfLink(target);
  const refusal = url && draftRefusal();
  if (refusal) return refusal;

  const before = stateOf(target);
  const watch = interaction.act({ url, values: new Map() });
  press(target);
  await watch.settle();
  const after = stateOf(target);
  const isToggled = after !== undefined && after !== before;
  if (isToggled) interaction.wording.preface = [`It is now ${after}.`];
  // With no request, the new state is all that there is to achieve.
  return interaction.judge(watch, { ...(isToggled && !watch.sawTraffic && { confirmed: true }) });
}

export async function run(action: Action, input: Arguments, interaction: Interaction): Promise<Verdict> {
  await interaction.lock();
  await action.prepare?.();
  const chosen = findPressable(action, input.item);
  if ('message' in chosen) return invalid([chosen]);
  return chosen.target
    ? pressAndJudge(chosen.target, interaction)
    : cancelled('The button is no longer on the page.');
}
