// The entry of the chunk that finds and describes widgets. It is loaded for the first form that shows a sign of one.
import { isSecretField } from '../../../core/secrets/secret-fields.js';
import { isCustom, nameOf, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import type { Option } from '../../model/choices.js';
import type { Field, FieldRules, Wizard } from '../../model/field.js';
import type { FormVisibility } from '../../model/visibility.js';
import type { Widget, WidgetParts } from '../../model/widget.js';
import { isOff, textIn } from '../looks.js';
import { notationIn } from '../notation.js';
import { POPUP, selectOf } from '../options.js';
import { widgetSchema } from './describe.js';
import { widgetHint, widgetLabel } from './naming.js';
import { Pairing } from './pairing.js';
import { carriedBy, isMultiple, optionsOnPage, readWidget } from './reading.js';
import { findAddButtons, gatherRows } from './rows.js';
import { findWizard } from './steps.js';
import { findSurfaces, notationOf, takesTime } from './surfaces.js';

export interface FoundWidgets {
  fields: Field[];
  /** The controls that are no part of any widget. */
  otherControls: Control[];
  wizard?: Wizard;
  gatherRows(fields: Field[], rules: FieldRules): Field[];
}

/** What must not change as a widget is used, or its schema and its key would. */
interface FirstSight {
  name: string;
  label: string;
  hasDefault?: boolean;
  multiple?: boolean;
  notation?: string;
  /** Some lists move the chosen option to the end. */
  options?: Option[];
  /** A list that had no options fetches them, so those that it has later are not all. */
  fetchesOptions: boolean;
}

const firstSights = new WeakMap<Element, FirstSight>();

/** Inside a popup, and in an editor's toolbar, nothing is a field of the form. */
const FURNITURE = `:is(${POPUP},[role=combobox]) *`;
const TOOLBAR = ':is([role=toolbar],[role=menubar],[class*=toolbar]) *';

function completed(parts: WidgetParts): [Widget, string] {
  const { kind, surface, backing } = parts;
  const options = optionsOnPage(parts);
  const named = [
    ...(kind === 'suggest' || kind === 'two-lists' ? [surface as Control] : []),
    ...backing,
    surface as Control,
  ];
  const name = named.map(nameOf).find(Boolean);
  if (!firstSights.has(surface)) {
    const label = widgetLabel(parts);
    const fetchesOptions =
      kind === 'list' &&
      options.length <= (selectOf(parts)?.selectedOptions.length ?? 0) &&
      !options.some(({ value }) => !carriedBy(parts).includes(value));
    firstSights.set(surface, {
      name: name ?? (kind === 'drop' ? 'file' : label.toLowerCase() || surface.id || kind),
      label,
      fetchesOptions,
    });
  }
  const first = firstSights.get(surface)!;
  const isSame = (a: Option[], b: Option[]): boolean =>
    String(a.map((option) => JSON.stringify(option)).sort()) ===
    String(b.map((option) => JSON.stringify(option)).sort());
  if (!first.options || !isSame(first.options, options)) first.options = options;
  first.label ||= widgetLabel(parts);
  if (kind === 'date') first.notation ??= notationOf(surface as Control) ?? notationIn(textIn(surface));
  const widget: Widget = {
    ...parts,
    label: first.label,
    hint: widgetHint(parts),
    disabled: isOff(surface) || backing.some((control) => control.localName === 'select' && control.disabled),
    hasDefault: false,
    multiple: (first.multiple ||= isMultiple(parts)),
    options: options.length && !first.fetchesOptions ? first.options : undefined,
    notation: first.notation,
    read: () => readWidget(widget),
    carried: () => carriedBy(parts),
  };
  widget.hasDefault = first.hasDefault ??= [widget.read()].flat().some(Boolean);
  // Rows are numbered anew when one is removed, so the name of a control counts over the one first seen.
  return [widget, name && /\d/.test(name) ? name : first.name];
}

function kindOfField({ kind, multiple }: Widget): Field['kind'] {
  if (kind === 'list' || kind === 'radios' || kind === 'two-lists') return multiple ? 'choices' : 'choice';
  return kind === 'toggle' ? 'boolean' : kind === 'drop' ? 'file' : 'value';
}

const isInside = (element: Element, boxes: Set<Element>): boolean => {
  for (let node: Element | null = element; node; node = parentElementOf(node)) {
    if (boxes.has(node)) return true;
  }
  return false;
};

export function findWidgets(
  scope: HTMLElement,
  controls: Control[],
  visibility: FormVisibility,
  fieldOf: (name: string, type: string, kind: Field['kind'], controls: Control[]) => Field,
): FoundWidgets {
  const wizard = findWizard(scope, controls);
  for (const step of wizard?.steps ?? []) visibility.steps.add(step);
  const natives = controls.filter((control) =>
    control.matches('input:not([type=submit],[type=button],[type=image]),select,textarea'),
  );
  const hidden = new Set(
    natives.filter(
      (control) =>
        control.type === 'hidden' ||
        control.ariaHidden === 'true' ||
        visibility.ofControl(control, 'text') === 'hidden',
    ),
  );
  const customs = new Set<Element>(
    controls.filter((control) => isCustom(control) && !control.isContentEditable),
  );

  const candidates = findSurfaces(scope, natives, (control) => hidden.has(control));
  const hasEditor = candidates.some(({ kind }) => kind === 'editor' || kind === 'code');
  const isFurniture = (element: Element): boolean =>
    element.matches(FURNITURE) ||
    (hasEditor &&
      !nameOf(element as Control) &&
      element.matches(TOOLBAR) &&
      !(element as HTMLElement).isContentEditable);
  const isField = ({ kind, surface }: WidgetParts): boolean =>
    !isInside(surface, customs) &&
    (surface.matches('[role=combobox]') || !isSecretField(surface)) &&
    (!isFurniture(surface) || (kind === 'suggest' && !surface.closest(POPUP)));
  const surfaces = candidates.filter(isField);
  const anchors = new Set<Element>([
    ...surfaces
      .filter(
        ({ kind, backing, surface }) =>
          kind !== 'drop' &&
          !(kind === 'list' && (backing.length || surface.matches('[role=listbox]'))) &&
          kind !== 'text',
      )
      .map(({ surface }) => surface),
    ...natives.filter((control) => !hidden.has(control) && nameOf(control) && !isFurniture(control)),
    ...customs,
  ]);
  const pairing = new Pairing(scope, anchors, [...hidden]);

  const boxes = new Set<Element>();
  const claimed = new Set<Element>(wizard ? [...wizard.buttons.next, ...wizard.buttons.back] : []);
  const fields: Field[] = [];
  for (const parts of surfaces) {
    const { kind, surface } = parts;
    if (
      claimed.has(surface) ||
      (kind !== 'drop' && isInside(surface, boxes)) ||
      parts.backing.some((control) => claimed.has(control))
    ) {
      continue;
    }
    pairing.pair(parts);
    if (kind === 'text' && !parts.backing.length && !takesTime(surface as Control)) continue;
    const [widget, name] = completed(parts);
    const own = [...new Set([parts.box, surface, ...parts.parts, ...parts.backing])] as Control[];
    for (const element of own) claimed.add(element);
    if (parts.box !== scope) boxes.add(parts.box);
    fields.push({
      ...fieldOf(name, 'widget', kindOfField(widget), own),
      widget,
      describe: (notes) => widgetSchema(widget, notes),
    });
  }
  // A named control keeps its place unless it is a widget's search box, and so does a form's submit button.
  const isPart = (control: Control): boolean =>
    claimed.has(control) ||
    (control.type !== 'hidden' && isFurniture(control) && !/^(checkbox|radio)$/.test(control.type)) ||
    (!nameOf(control) && !control.matches('[type=submit]') && isInside(control, boxes));
  const addButtons = findAddButtons(scope).filter((button) => !isInside(button, boxes));
  return {
    fields,
    otherControls: controls.filter(
      (control) =>
        !isPart(control) &&
        !(
          addButtons.includes(control) &&
          control.form === null &&
          controls.some((other) => other.type === 'submit' && !addButtons.includes(other))
        ),
    ),
    wizard,
    gatherRows: (all, rules) => gatherRows(scope, addButtons, all, rules),
  };
}
