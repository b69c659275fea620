import { loadPerform } from '../../actions/assemble.js';
import type { Action } from '../../actions/spec.js';
import { invalid } from '../../core/outcome.js';
import { wordsFor } from '../../core/registry/words.js';
import { closest, matches, tagOf } from '../../dom/tree.js';

import { getRegistry } from '../../core/registry/registry.js';
import { formSentBy, isPlainLink } from '../buttons.js';
import { captionsOf } from '../captions.js';
import { needsPerson, purposeOf } from '../form-purpose.js';
import { destinationOf, SENDS_BY_SCRIPT } from '../links.js';
import { chooseAmong, findButton, unknownLabel, type Choice } from './find-button.js';
import { keyOf, performAs, type SiteCall } from './site-action.js';
import type { SiteSpec } from './site-spec.js';
import { openDrawnMenu, openMenusTo, searchDrawnMenus } from './work-menus.js';

/** Why this tool must not press the element, if it must not. */
function objectionTo(site: SiteSpec, element: Element): string | undefined {
  const ownTool = site.authored().get(element);
  if (ownTool !== undefined) return `is a button that has a tool of its own: call ${ownTool}`;
  const form = formSentBy(element);
  if (form) {
    const tool = [...getRegistry().tools.values()].find(({ targets }) => targets?.includes(form));
    return `is the button of a form${tool ? `: call ${tool.descriptor.name}` : ' that is left to the person'}`;
  }
  const url = tagOf(element) === 'a' ? destinationOf(element) : undefined;
  return url && url.origin !== location.origin ? 'is a link to another site' : undefined;
}

async function asksFirst(site: SiteSpec, element: Element): Promise<boolean> {
  if (isPlainLink(element) && !element.hasAttribute('onclick')) return false;
  // A script's button beside a password or a card may send them, so it is treated like the form's own.
  const form = closest(element, 'form') as HTMLFormElement | null;
  if (!site.runsUnasked(element) || (form && needsPerson(purposeOf(form)))) return true;
  // A link over the person's unsent text is refused later.
  // Of a button there is no telling whether it will move the tab.
  return !destinationOf(element) && !!(await loadPerform()).draftRefusal();
}

async function press(
  call: SiteCall,
  label: string,
  judged: Element,
  how: Pick<Action, 'findTargets' | 'prepare'>,
): Promise<unknown> {
  const asks = await asksFirst(call.site, judged);
  return performAs(call, {
    ...how,
    kind: 'click',
    title: label,
    description: wordsFor(
      getRegistry(),
      call.site.element,
      'press',
      'The agent wants to press this on the page.',
    ),
    asks,
    consequential: !isPlainLink(judged) && !!destinationOf(judged),
    isVisit: keyOf(call.input) === 'url' && !matches(judged, SENDS_BY_SCRIPT),
  });
}

/**
 * Presses the element once the person allows it, if `isStillMeant`:
 * a list may have changed while they were asked.
 */
export function pressElement(
  call: SiteCall,
  { element, label }: Omit<Choice, 'caption'>,
  isStillMeant: () => boolean,
): unknown {
  const objection = objectionTo(call.site, element);
  if (objection) return invalid([{ name: keyOf(call.input), message: objection }]);
  return press(call, label, element, {
    findTargets: () => (element.isConnected && isStillMeant() ? [element] : []),
    prepare: () => openMenusTo(element),
  });
}

/** Presses an item that its menu draws only while it is open. */
function pressInDrawnMenu(call: SiteCall, { element: menuButton, caption, label }: Choice): Promise<unknown> {
  let targets = [menuButton];
  return press(call, label, menuButton, {
    findTargets: () => targets.filter(({ isConnected }) => isConnected),
    async prepare() {
      const items = await openDrawnMenu(menuButton);
      targets = items
        .filter((item) => captionsOf(item).includes(caption) && !objectionTo(call.site, item))
        .slice(0, 1);
    },
  });
}

export async function pressButton(call: SiteCall): Promise<unknown> {
  const { site } = call;
  const label = call.input.label as string;
  const found = findButton(site, label);
  if (found && 'message' in found) return invalid([found]);
  if (found) {
    return pressElement(
      call,
      found,
      () => (findButton(site, label) as Partial<Choice> | undefined)?.element === found.element,
    );
  }

  const menus = await searchDrawnMenus(site, label);
  const chosen = menus.length ? chooseAmong(menus, label) : unknownLabel(site, label);
  return 'message' in chosen ? invalid([chosen]) : pressInDrawnMenu(call, chosen);
}
