import { elementsOf, isFormShown } from '../../dom/controls.js';
import { matches, queryAll } from '../../dom/tree.js';

import type { Finding } from '../finding.js';
import { discoverForms } from '../forms.js';
import { isDrawn, openersOf } from '../menus.js';
import type { SiteSpec } from './site-spec.js';

const MAX_FORM_TOOLS = 20;
/** A search box often unfolds only when its icon is pressed. */
const SEARCH = '[role=search],search *,:has([type=search],[name=q],[name=s])';
/**
 * What a form tool opens by itself.
 * A dialog's form is offered once the dialog is open, since its button may prepare it.
 */
const DISCLOSURE =
  'summary,[aria-controls]:not([aria-haspopup=dialog],[data-bs-toggle=modal]),[popovertarget]';

function isWithinReach(form: HTMLFormElement): boolean {
  // The form's own box says little: it may be there while all that is in it is hidden.
  const controls = queryAll(form, 'input:not([type=hidden i]),select,textarea,button');
  if (controls.some(isDrawn) || matches(form, SEARCH)) return true;
  // Its controls may also be custom elements, or stand outside it.
  if (!controls.length) return isFormShown(form);
  const openers = !matches(form, 'dialog *') && openersOf(controls.at(-1)!);
  return !!openers && openers.every((opener) => matches(opener, DISCLOSURE));
}

/** The forms that may get a tool. This runs after every change of the page, and reads no field. */
export function candidateForms(site: SiteSpec, trees: (Document | ShadowRoot)[]): HTMLFormElement[] {
  if (!site.parts.includes('forms')) return [];
  const authored = site.authored();
  return trees
    .flatMap((tree) => [...tree.querySelectorAll('form')])
    .filter((form) => !authored.has(form) && !site.isExcluded(form) && isWithinReach(form));
}

/** The tools to offer for these forms. Signing in is left to the person. */
export function offeredForms(
  site: SiteSpec,
  candidates: Element[],
  takenNames: Set<string>,
  earlier: Finding[],
): Finding[] {
  const allowed = new Set(candidates);
  const hasExcludedButton = (form: HTMLFormElement): boolean =>
    elementsOf(form).some((control) => control.type === 'submit' && site.isExcluded(control));
  const skip = (form: Element): boolean => !allowed.has(form) || hasExcludedButton(form as HTMLFormElement);
  return discoverForms({ skip, takenNames, earlier })
    .filter(({ purpose }) => purpose !== 'sign-in')
    .slice(0, MAX_FORM_TOOLS);
}
