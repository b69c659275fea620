import { controlsOf, nameOf } from '../../dom/controls.js';
import type { FormSpec } from '../../forms/describe-form.js';
import { formsDiffer } from '../../forms/model/listing.js';
import { captionOf } from '../captions.js';
import { BACKS_OUT, plainWords } from '../vocabulary.js';
import type { Finding } from '../finding.js';
import { needsPerson, purposeOf } from '../form-purpose.js';
import { candidateForms } from './offered-forms.js';
import type { SiteSpec } from './site-spec.js';

/** Whether a form may be sent without the person. */
export function sendsUnasked(site: SiteSpec, form: HTMLFormElement): boolean {
  const purpose = purposeOf(form);
  return purpose === 'search' || (!needsPerson(purpose) && site.runsUnasked(form));
}

/** A search is sent as by the Enter key, so the agent need not choose between "Search" and "Go". */
function buttonChoice(form: HTMLFormElement): string[] {
  const buttons = controlsOf(form).filter((control) => control.type === 'submit');
  const isFirstApt = buttons.length > 1 && !BACKS_OUT.test(plainWords(captionOf(buttons[0]!)));
  // Buttons of one name are a choice that the search needs, such as where to look.
  return isFirstApt ? ['submit_button'] : [];
}

/**
 * The one form that would send the same.
 * Some pages answer a change by drawing their form anew, while a call is filling it.
 */
function copyOf(site: SiteSpec, form: HTMLFormElement): HTMLFormElement[] {
  const copies = candidateForms(site, [document]).filter((other) => !formsDiffer([form, other]));
  return copies.length === 1 ? copies : [];
}

export function formSpecOf(site: SiteSpec, { name, description, targets, isHarmless }: Finding): FormSpec {
  const forms = targets as HTMLFormElement[];
  const address = location.href;
  const findTargets = (): HTMLFormElement[] => {
    if (!site.element.isConnected) return [];
    // At another address, the same form may be about another record. A search has none.
    const isRedrawn =
      forms.length === 1 && !forms[0]!.isConnected && (isHarmless || location.href === address);
    return isRedrawn ? copyOf(site, forms[0]!) : forms.filter((form) => form.isConnected);
  };
  const isUnasked = (): boolean => findTargets().every((form) => sendsUnasked(site, form));
  const excluded = findTargets().flatMap((form) =>
    controlsOf(form).filter((control) => site.isExcluded(control)),
  );
  return {
    kind: 'form',
    name,
    description: isUnasked() ? description : `${description} The person checks it and sends it.`,
    element: site.element,
    findTargets,
    // Judged again at each call, since the form may have gained a password field or another button by then.
    get autosubmit() {
      return isUnasked();
    },
    readOnly: isHarmless,
    maxLength: site.maxLength,
    include: [],
    exclude: [
      ...excluded.map(nameOf),
      ...(isHarmless ? buttonChoice(targets[0] as HTMLFormElement) : []),
    ].filter(Boolean),
    isDiscovered: true,
    params: [],
  };
}
