import { controlsOf, nameOf } from '../../dom/controls.js';
import type { FormSpec } from '../../forms/describe-form.js';
import type { Finding } from '../finding.js';
import { needsPerson, purposeOf } from '../form-purpose.js';
import type { SiteSpec } from './site-spec.js';

/** Whether a form may be sent without the person. */
export function sendsUnasked(site: SiteSpec, form: HTMLFormElement): boolean {
  const purpose = purposeOf(form);
  return purpose === 'search' || (!needsPerson(purpose) && site.runsUnasked(form));
}

export function formSpecOf(site: SiteSpec, { name, description, targets, isHarmless }: Finding): FormSpec {
  const findTargets = (): HTMLFormElement[] =>
    (targets as HTMLFormElement[]).filter((form) => form.isConnected && site.element.isConnected);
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
    exclude: [...new Set(excluded.map(nameOf))].filter(Boolean),
    params: [],
  };
}
