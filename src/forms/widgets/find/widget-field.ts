// Makes a field of a widget whose parts have been found.
import { nameOf, type Control } from '../../../dom/controls.js';
import type { Option } from '../../model/choices.js';
import type { Field } from '../../model/field.js';
import type { Widget, WidgetParts } from '../../model/widget.js';
import { isOff, textIn } from '../looks.js';
import { notationIn } from '../notation.js';
import { selectOf } from '../options.js';
import { widgetSchema } from './describe.js';
import { widgetHint, widgetLabel } from './naming.js';
import { carriedBy, isMultiple, optionsOnPage, readWidget } from './reading.js';
import { notationOf } from './text-boxes.js';

export type FieldMaker = (name: string, type: string, kind: Field['kind'], controls: Control[]) => Field;

/** What must not change as a widget is used, or its schema and its key would. */
interface FirstSight {
  name: string;
  label: string;
  hasDefault?: boolean;
  multiple?: boolean;
  notation?: string;
  /** Some lists move the chosen option to the end. */
  options: Option[];
  /** A list that had no options fetches them, so those that it has later are not all. */
  fetchesOptions: boolean;
}

const firstSights = new WeakMap<Element, FirstSight>();

const inAnyOrder = (options: Option[]): string =>
  String(options.map((option) => JSON.stringify(option)).sort());

function firstSightOf(parts: WidgetParts, name: string | undefined): FirstSight {
  const { kind, surface } = parts;
  const options = optionsOnPage(parts);
  let first = firstSights.get(surface);
  if (!first) {
    const label = widgetLabel(parts);
    const chosen = new Set(selectOf(parts) ? carriedBy(parts) : []);
    const fetchesOptions = kind === 'list' && options.every(({ value }) => chosen.has(value));
    name ??= kind === 'drop' ? 'file' : label.toLowerCase() || surface.id || kind;
    firstSights.set(surface, (first = { name, label, options, fetchesOptions }));
  } else if (inAnyOrder(first.options) !== inAnyOrder(options)) first.options = options;
  first.label ||= widgetLabel(parts);
  first.multiple ||= isMultiple(parts);
  if (kind === 'date') first.notation ??= notationOf(surface as Control) ?? notationIn(textIn(surface));
  return first;
}

function kindOfField({ kind, multiple }: Widget): Field['kind'] {
  if (kind === 'list' || kind === 'radios' || kind === 'two-lists') return multiple ? 'choices' : 'choice';
  return kind === 'toggle' ? 'boolean' : kind === 'drop' ? 'file' : 'value';
}

export function widgetField(parts: WidgetParts, fieldOf: FieldMaker): Field {
  const { kind, surface, box, backing } = parts;
  const carriers = kind === 'suggest' || kind === 'two-lists' ? [surface, ...backing] : [...backing, surface];
  const name = (carriers as Control[]).map(nameOf).find(Boolean);
  const first = firstSightOf(parts, name);
  const widget: Widget = {
    ...parts,
    label: first.label,
    hint: widgetHint(parts),
    disabled: isOff(surface) || Boolean(selectOf(parts)?.disabled),
    hasDefault: false,
    multiple: Boolean(first.multiple),
    options: first.options.length && !first.fetchesOptions ? first.options : undefined,
    notation: first.notation,
    read: () => readWidget(widget),
    carried: () => carriedBy(parts),
  };
  widget.hasDefault = first.hasDefault ??= [widget.read()].flat().some(Boolean);
  const controls = [...new Set([box, surface, ...parts.parts, ...backing])] as Control[];
  // Rows are numbered anew when one is removed, so a numbered name counts over the one first seen.
  const field = fieldOf(name && /\d/.test(name) ? name : first.name, 'widget', kindOfField(widget), controls);
  return { ...field, widget, describe: (notes) => widgetSchema(widget, notes) };
}
