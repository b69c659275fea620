import { cancelled, invalid, type FieldProblem, type Outcome } from '../core/outcome.js';
import type { Arguments, CallContext, Checked } from '../core/tool.js';
import { describeChoices, matchChoice } from '../forms/model/choices.js';
import { itemLabels } from '../forms/model/items.js';
import { tidy } from '../dom/labels.js';
import { PageWatch } from '../engine/observe/page-activity.js';
import { press } from '../dom/press.js';
import type { Submitter } from '../forms/submit/request.js';
import { pressSubmitter } from '../forms/submit/submit.js';
import { takePageTurn } from '../engine/turns.js';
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
  const isGiven = given !== undefined && given !== null;
  if (targets.length < 2) {
    const [target] = targets;
    if (!target || !isGiven) return { target };
    return isLabelled(target, String(given))
      ? { target, item: String(given) }
      : { name: 'item', message: 'is not there. There is only one now: leave item out to press it' };
  }
  const items = itemLabels(targets, itemLabel).map((label, index) => ({
    value: label,
    label,
    target: targets[index]!,
  }));
  const match = isGiven ? matchChoice(items, given) : { message: `is required: ${describeChoices(items)}` };
  return 'choice' in match
    ? { target: match.choice.target, item: match.choice.label }
    : { name: 'item', message: match.message };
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
  return 'message' in chosen ? { problems: [chosen] } : { value: chosen.item ? { item: chosen.item } : {} };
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

/** Presses the target, and gives the URL that the browser now opens, if it is a link that no script took over. */
function pressFollowing(target: Element): string | undefined {
  const { href } = target.closest<HTMLAnchorElement>('a[href]') ?? {};
  let click: Event | undefined;
  const note = (event: Event): void => void (click ??= event);
  addEventListener('click', note, true);
  press(target);
  removeEventListener('click', note, true);
  return click && !click.defaultPrevented && /^http/.test(String(href)) ? href : undefined;
}

async function pressAndWatch(target: Element, action: Action, context: CallContext): Promise<Outcome> {
  const button = target.closest('button,input') as Submitter | null;
  if (button?.form && /^(submit|image)$/.test(button.type)) return pressSubmitter(button, context, action);
  const before = stateOf(target);
  context.markSent();
  const watch = new PageWatch(context, action);
  const followed = pressFollowing(target);
  const outcome = await watch.outcome();
  // Only browsers with the Navigation API tell the watch where the tab is going.
  outcome.url ??= followed;
  const after = stateOf(target);
  return after && after !== before ? { ...outcome, text: `It is now ${after}.\n\n${outcome.text}` } : outcome;
}

export async function run(action: Action, input: Arguments, context: CallContext): Promise<Outcome> {
  const release = await takePageTurn(context.signal);
  try {
    const chosen = findPressable(action, input.item);
    if ('message' in chosen) return invalid([chosen]);
    return chosen.target
      ? await pressAndWatch(chosen.target, action, context)
      : cancelled('The button is no longer on the page.');
  } finally {
    release();
  }
}
