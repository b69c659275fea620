// What a widget holds and offers, read without touching it.
import { nameOf, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import { tidy } from '../../../dom/labels.js';
import type { Option } from '../../model/choices.js';
import type { Widget, WidgetParts } from '../../model/widget.js';
import { isoOf, readingsOf, timeIn } from '../dates.js';
import { codeModelOf, plainTextOf, richTextOf } from '../editor-text.js';
import { all, isOff, textIn } from '../looks.js';
import { orderOf } from '../notation.js';
import {
  isChosen,
  optionOf,
  popupsOf,
  radioOption,
  selectOf,
  selectOption,
  shownLabels,
} from '../options.js';
import { segmentsValue } from '../segments.js';

const CHIP =
  '[class*=multiValue],[class*=multi-value],[class*=chip i],[class*=tag i],[class*=remove i],[aria-label^=remove i]';

const optionsIn = (select: Element): Option[] =>
  all<HTMLOptionElement>(select, 'option:enabled').map(selectOption);

/** The options that stand in the page while the widget is closed. */
export function optionsOnPage(widget: WidgetParts): Option[] {
  const { kind, parts } = widget;
  if (kind === 'radios') return parts.filter((radio) => !isOff(radio)).map(radioOption);
  if (kind === 'two-lists') return parts.flatMap(optionsIn).sort((a, b) => a.label.localeCompare(b.label));
  if (kind !== 'list') return [];
  const select = selectOf(widget);
  const inSelect = select ? optionsIn(select) : [];
  const isWhole = inSelect.filter(({ value }) => value).length > (select?.selectedOptions.length ?? 0);
  const drawn = isWhole
    ? []
    : popupsOf(widget)
        .flatMap((popup) => all(popup, select ? '[data-value]' : '[role=option],[data-value]'))
        .filter((element) => !isOff(element))
        .map(optionOf)
        .map(({ value, label }) => ({ value, label }));
  return [
    ...new Map(
      [...drawn, ...inSelect].filter(({ value }) => value).map((option) => [option.value, option]),
    ).values(),
  ];
}

export function isMultiple(widget: WidgetParts): boolean {
  const { kind, surface, box, backing } = widget;
  if (kind === 'radios') {
    const [first] = widget.parts;
    // Toggle buttons do not say how many may be pressed.
    return first!.ariaPressed ? widget.parts.filter(isChosen).length > 1 : first!.role !== 'radio';
  }
  if (kind !== 'list') return kind === 'two-lists';
  const select = selectOf(widget);
  if (select) return select.multiple;
  const wrappers: HTMLElement[] = [];
  for (
    let node: HTMLElement | null = surface;
    node && node.localName !== 'form';
    node = parentElementOf(node)
  ) {
    wrappers.push(node);
    if (!box.contains(node)) break;
  }
  const marks = wrappers.map((element) => `${element.className} ${Object.values(element.dataset)}`).join(' ');
  return (
    backing.length > 1 ||
    /(\[\]|_ids)$/.test(backing[0] ? nameOf(backing[0]) : '') ||
    [surface, ...popupsOf(widget)].some((element) => element.ariaMultiSelectable === 'true') ||
    /multiple|\bmulti(\s|$)|\btag(s|ify|it)|chips|token/i.test(marks) ||
    (box.querySelector(CHIP) !== null &&
      (shownLabels(widget).length > 1 || /multi|chip/i.test(box.querySelector(CHIP)!.className)))
  );
}

/** A list with several values may have one hidden input for each, which come and go. */
export function carriedBy({ kind, backing, box }: WidgetParts): string[] {
  const name = kind === 'list' && backing[0]?.localName === 'input' && nameOf(backing[0]);
  const wrapper = parentElementOf(box);
  const isOwn = name && wrapper && wrapper.localName !== 'form';
  const current = isOwn ? all<Control>(wrapper, `input[name="${CSS.escape(name)}"]`) : [];
  return (current.length ? current : backing.filter(({ isConnected }) => isConnected)).flatMap((control) => {
    if (control.localName === 'select') {
      return all<HTMLOptionElement>(control, ':checked').map(({ value }) => value);
    }
    return /^(checkbox|radio)$/.test(control.type) && !control.checked ? [] : control.value;
  });
}

function chosenIn(widget: Widget): string[] {
  const { options, surface } = widget;
  const select = selectOf(widget);
  if (select) {
    return [...select.selectedOptions]
      .filter(({ value }) => value)
      .map((option) => (options ? option.value : tidy(option.label)));
  }
  if (surface.matches('[role=listbox]')) {
    return all(surface, '[aria-selected=true]').map((element) => optionOf(element).value);
  }
  const carried = widget.carried().filter(Boolean);
  const known = new Set(options?.map(({ value }) => value));
  const values = carried.flatMap((value) => (known.has(value) ? value : value.split(',')));
  if (values.length && values.every((value) => known.has(value))) return values;
  if (widget.backing.length && carried.every((value) => options && value === '0')) return [];
  const labels = shownLabels(widget).filter((label) => label !== widget.label || carried.length);
  const hasChips = labels.length > 1 || widget.box.querySelector(CHIP);
  return (widget.multiple ? (hasChips ? labels : (labels[0]?.split(', ') ?? [])) : labels.slice(0, 1)).map(
    (label) => options?.find((option) => option.label === label)?.value ?? label,
  );
}

/** In ISO notation where it has only one reading. */
function dateIn(widget: Widget): string {
  const shown = textIn(widget.surface);
  const text = [shown, ...widget.carried()].find(
    (each) => new Set(readingsOf(each, orderOf(widget.notation)).map(isoOf)).size === 1,
  );
  if (!text) return /\d/.test(shown) ? shown : '';
  return isoOf(readingsOf(text, orderOf(widget.notation))[0]!) + (timeIn(text) ? `T${timeIn(text)}` : '');
}

export function readWidget(widget: Widget): ReturnType<Widget['read']> {
  const { kind, surface, parts } = widget;
  switch (kind) {
    case 'list':
      return chosenIn(widget);
    case 'two-lists':
      return all<HTMLOptionElement>(surface, 'option').map(({ value }) => value);
    case 'radios':
      return parts.filter(isChosen).map((radio) => radioOption(radio).value);
    case 'toggle':
      return surface.ariaChecked === 'true';
    case 'slider':
      return String(parseFloat(surface.ariaValueNow ?? widget.carried()[0] ?? textIn(surface))).replace(
        'NaN',
        '',
      );
    case 'segments':
      return segmentsValue(parts);
    case 'editor':
      return richTextOf(surface);
    case 'code':
      return (
        codeModelOf(widget)?.getValue() ??
        widget.carried()[0] ??
        (surface.isContentEditable ? plainTextOf(surface) : '')
      ).replace(/\r\n/g, '\n');
    case 'date':
      return dateIn(widget);
    case 'drop':
      return [];
    default:
      return textIn(surface);
  }
}
