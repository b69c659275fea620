// The entry of the chunk that finds and describes widgets.
// It is loaded for the first form that shows a sign of one.
import { isSecretField } from '../../../core/secrets/secret-fields.js';
import { isCustom, nameOf, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import type { Field, FieldRules, Wizard } from '../../model/field.js';
import type { FormVisibility } from '../../model/visibility.js';
import type { WidgetParts } from '../../model/widget.js';
import { TOOLBAR } from '../looks.js';
import { POPUP } from '../options.js';
import { Pairing } from './pairing.js';
import { findAddButtons, gatherRows } from './rows.js';
import { findWizard } from './steps.js';
import { findSurfaces } from './surfaces.js';
import { isSearchBox, takesTime } from './text-boxes.js';
import { widgetField, type FieldMaker } from './widget-field.js';

export interface FoundWidgets {
  fields: Field[];
  /** The controls that are no part of any widget. */
  otherControls: Control[];
  wizard?: Wizard;
  gatherRows(fields: Field[], rules: FieldRules): Field[];
}

const NATIVE_FIELD = 'input:not([type=submit],[type=button],[type=image]),select,textarea';

function isInside(element: Element, wrappers: Set<Element>): boolean {
  for (let node: Element | null = element; node; node = parentElementOf(node)) {
    if (wrappers.has(node)) return true;
  }
  return false;
}

/**
 * Tells what only serves a widget: its search box, and whatever is in its popup or in an editor's toolbar.
 */
function furnitureTest(scope: HTMLElement, hasEditor: boolean): (element: HTMLElement) => boolean {
  const isIn = (element: Element, selector: string): boolean => {
    // The form itself may stand in a menu.
    const wrapper = parentElementOf(element)?.closest(selector);
    return Boolean(wrapper && !wrapper.contains(scope));
  };
  return (element) => {
    if (element.matches('[type=hidden],[type=checkbox],[type=radio]')) return false;
    if (nameOf(element as Control)) return isIn(element, POPUP);
    return (
      isIn(element, `${POPUP},[role=combobox]`) ||
      (hasEditor && !element.isContentEditable && isIn(element, TOOLBAR))
    );
  };
}

/**
 * Whether no other field's box may take it in.
 * A text box, a standing list or a stand-in may yet prove to be part of another widget.
 */
const isSurelyField = ({ kind, backing, surface }: WidgetParts): boolean =>
  kind !== 'drop' &&
  kind !== 'text' &&
  !(kind === 'list' && (backing.length || surface.matches('[role=listbox]')));

/**
 * With no hidden control behind them, these are ordinary text fields.
 * Pressing a search's suggestion would leave the form.
 */
const isPlainText = ({ kind, backing, surface }: WidgetParts): boolean =>
  !backing.length &&
  (kind === 'text' ? !takesTime(surface as Control) : kind === 'suggest' && isSearchBox(surface));

export function findWidgets(
  scope: HTMLElement,
  controls: Control[],
  visibility: FormVisibility,
  fieldOf: FieldMaker,
): FoundWidgets {
  const wizard = findWizard(scope, controls);
  for (const step of wizard?.steps ?? []) visibility.steps.add(step);
  const natives = controls.filter((control) => control.matches(NATIVE_FIELD));
  const isHidden = (control: Control): boolean =>
    control.type === 'hidden' ||
    control.ariaHidden === 'true' ||
    visibility.ofControl(control, 'text') === 'hidden';
  const customs = new Set<Element>(
    controls.filter((control) => isCustom(control) && !control.isContentEditable),
  );

  const candidates = findSurfaces(scope, natives, isHidden);
  const isFurniture = furnitureTest(
    scope,
    candidates.some(({ kind }) => kind === 'editor' || kind === 'code'),
  );
  // Comboboxes claim to be passwords to keep the browser's autofill away.
  const isSecret = (surface: Element): boolean =>
    !surface.matches('[role=combobox]') && isSecretField(surface);
  const surfaces = candidates.filter(
    ({ surface }) => !isInside(surface, customs) && !isSecret(surface) && !isFurniture(surface),
  );
  const anchors = new Set<Element>([
    ...surfaces.filter(isSurelyField).map(({ surface }) => surface),
    ...natives.filter((control) => nameOf(control) && !isHidden(control) && !isFurniture(control)),
    ...customs,
  ]);
  const pairing = new Pairing(scope, anchors, natives.filter(isHidden));

  const boxes = new Set<Element>();
  const claimed = new Set<Element>(wizard ? [...wizard.buttons.next, ...wizard.buttons.back] : []);
  const fields: Field[] = [];
  for (const parts of surfaces) {
    if ([parts.surface, ...parts.backing].some((element) => claimed.has(element))) continue;
    if (parts.kind !== 'drop' && isInside(parts.surface, boxes)) continue;
    pairing.pair(parts);
    // A slider that tells its value nowhere cannot be read back.
    const isMute = parts.kind === 'slider' && !parts.backing.length && !parts.surface.matches('[role],input');
    if (isPlainText(parts) || isMute) continue;
    const field = widgetField(parts, fieldOf);
    fields.push(field);
    for (const control of field.controls) claimed.add(control);
    if (parts.box !== scope && parts.kind !== 'radios') boxes.add(parts.box);
  }
  const addButtons = findAddButtons(scope).filter((button) => !isInside(button, boxes));
  // Outside a form, a button with no type is a submit button too. The only one sends, even if it says Add.
  const sends = (control: Control): boolean => control.type === 'submit' && !addButtons.includes(control);
  if (controls.some(sends)) for (const button of addButtons) claimed.add(button);
  const isPart = (control: Control): boolean =>
    claimed.has(control) ||
    (!(control.type === 'submit' && control.form) &&
      (isFurniture(control) || (!nameOf(control) && isInside(control, boxes))));
  return {
    fields,
    otherControls: controls.filter((control) => !isPart(control)),
    wizard,
    gatherRows: (all, rules) => gatherRows(scope, addButtons, all, rules),
  };
}
