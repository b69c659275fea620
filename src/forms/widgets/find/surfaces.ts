// Finds what a person can operate in a form besides its native controls, by role and by behaviour.
import { nameOf, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import { hintOf, labelOf } from '../../../dom/labels.js';
import { addTo } from '../../../dom/page-index.js';
import type { WidgetKind, WidgetParts } from '../../model/widget.js';
import { all, EDITABLE, namesOf, outermost, PRESSABLE, TEXT_BOX } from '../looks.js';
import { notationIn } from '../notation.js';
import { POPUP } from '../options.js';

const COMBOBOX =
  '[role=combobox],[aria-haspopup=listbox],input[aria-autocomplete]:not([aria-autocomplete=none])';
const SUGGESTS = /auto-?(complete|suggest)|typeahead|tt-input/i;
const TAGS = /(^|[\s_-])(tags?(ify|it|s?-?input)?|chips?|token(field|izer)?)([\s_-]|$)/i;
const PICKS_DATE = /date.?(time)?.?(picker|field|input)|pickr|pika|calendar/i;
const DATE_WORD = /(^|[^a-z])(date|datum|fecha|birthday|birthdate|dob)(\W*$| of )/i;
const DROPS = /drop-?_?(zone|area|box|target)|file-?_?drop|drag-?(and-?)?drop/i;

const widgetAt = (kind: WidgetKind, surface: HTMLElement, parts: HTMLElement[] = []): WidgetParts => ({
  kind,
  surface,
  box: surface,
  parts,
  backing: [],
});

/** The classes of an element and of its two nearest wrappers. */
const classesAround = (element: Element, scope: Element): string =>
  [element, parentElementOf(element), parentElementOf(parentElementOf(element) ?? element)]
    .map((node) => (node && !node.contains(scope) ? node.getAttribute('class') : ''))
    .join(' ');

/** A frame of another origin has no `contentDocument`. */
const isEditableFrame = ({ contentDocument }: HTMLIFrameElement): boolean =>
  Boolean(contentDocument?.body?.isContentEditable);

/** A code editor draws its own text, and takes the keys in a textarea or an edit context that nobody sees. */
function isKeySink(element: HTMLElement): boolean {
  if (element.localName !== 'textarea') return Boolean((element as { editContext?: unknown }).editContext);
  return (
    !nameOf(element as Control) &&
    element.matches('[autocorrect=off][autocapitalize]:not([aria-hidden=true],[type=search])') &&
    getComputedStyle(element).position === 'absolute'
  );
}

function editorsIn(scope: HTMLElement): WidgetParts[] {
  return [
    ...all<HTMLIFrameElement>(scope, 'iframe')
      .filter(isEditableFrame)
      .map((frame) => widgetAt('editor', frame)),
    ...all(scope, 'textarea,[role=textbox]')
      .filter(isKeySink)
      .map((sink) => widgetAt('code', sink)),
    ...outermost(all(scope, EDITABLE))
      .filter(
        (element) =>
          !element.closest('[role=spinbutton],[aria-hidden=true],[tabindex="-1"][class*=clipboard]') &&
          !element.querySelector('[role=spinbutton]'),
      )
      .map((element) => {
        if (
          element.ariaMultiLine !== 'true' &&
          (element.matches(COMBOBOX) || TAGS.test(classesAround(element, scope)))
        ) {
          return widgetAt('list', element);
        }
        return widgetAt(
          /monospace/.test(getComputedStyle(element).fontFamily) ||
            element.matches('[data-language],[translate=no][autocorrect=off]')
            ? 'code'
            : 'editor',
          element,
        );
      }),
  ];
}

/** Elements of one role that share a group are one widget. */
function groupsIn(scope: HTMLElement, kind: WidgetKind, role: string, group: string): WidgetParts[] {
  const groups = new Map<HTMLElement, HTMLElement[]>();
  for (const part of all(scope, `[role=${role}]:not(input,:has(input:not([aria-hidden=true])))`)) {
    const around = part.closest<HTMLElement>(group);
    addTo(groups, around && scope.contains(around) ? around : parentElementOf(part)!, part);
  }
  return [...groups].map(([around, parts]) => widgetAt(kind, around, parts));
}

function listsIn(scope: HTMLElement): WidgetParts[] {
  const isArrow = (element: Element): boolean =>
    element.matches(
      ':is(:has(>input[role=combobox]):not(form)>*,input[role=combobox]+*):not(input,[role=combobox])',
    );
  const comboboxes = outermost(
    all(scope, COMBOBOX).filter(
      (element) => !element.matches('select,textarea[name],[list]') && !isArrow(element),
    ),
  ).map((element) => {
    const input = element.matches('input')
      ? element
      : element.querySelector<HTMLElement>(
          `${TEXT_BOX}[name]:not([name=""],[aria-hidden=true],[tabindex="-1"],:is(${POPUP}) *)`,
        );
    return input && nameOf(input as Control) ? widgetAt('suggest', input) : widgetAt('list', element);
  });
  // A menu is a field only where a hidden input stands right by it.
  const menus = all(
    scope,
    '[type=hidden]+:is([role=menu],[aria-haspopup],.dropdown):has([data-value]),.dropdown:has(>[type=hidden]):has([data-value])',
  );
  const standing = all(scope, '[role=listbox]:not(select):has([role=option])').filter(
    (list) => list.checkVisibility() && list.matches('[tabindex="0"],:has([tabindex="0"])'),
  );
  return [
    ...comboboxes,
    ...[...menus, ...standing]
      .filter((list) => !list.matches(`${COMBOBOX},:has(${COMBOBOX})`))
      .map((list) => widgetAt('list', list)),
  ];
}

/** Two lists with buttons between them that move options across. */
function twoListsIn(scope: HTMLElement, isHidden: (control: Control) => boolean): WidgetParts[] {
  const lists = all<Control>(scope, 'select:is([multiple],[size])').filter((list) => !isHidden(list));
  return lists.flatMap((offered, index) => {
    const chosen = lists[index + 1];
    let box = parentElementOf(offered);
    while (box && chosen && !box.contains(chosen)) box = parentElementOf(box);
    if (!box || !chosen || box.contains(lists[index - 1] ?? null) || box.contains(lists[index + 2] ?? null)) {
      return [];
    }
    const between = all(box, PRESSABLE).filter(
      (button) => offered.compareDocumentPosition(button) & 4 && chosen.compareDocumentPosition(button) & 2,
    );
    const moves = between.some((button) =>
      /remove|left|deselect|[<←«‹]/i.test(namesOf(button) + button.textContent),
    );
    return moves
      ? { ...widgetAt('two-lists', chosen, [offered, chosen]), box: box === scope ? chosen : box }
      : [];
  });
}

function dropZonesIn(scope: HTMLElement): WidgetParts[] {
  const zones = [scope, ...all(scope, '[class*=drop i],[id*=drop i],[ondrop],:has(>[type=file])')].filter(
    (element) => {
      const input = element.querySelector<Control>('[type=file]');
      if (element.localName === 'label' || (input && element === scope)) return false;
      // A visible or labelled file input is an ordinary field.
      if (
        input &&
        (input.closest('label') ||
          input.labels?.length ||
          (input.checkVisibility({ opacityProperty: true }) && input.tabIndex >= 0))
      ) {
        return false;
      }
      return (
        element.hasAttribute('ondrop') ||
        DROPS.test(namesOf(element)) ||
        (input && /\b(drop|drag)\b/i.test(element.textContent))
      );
    },
  );
  return outermost(zones).map((zone) => ({
    ...widgetAt('drop', zone),
    backing: all<Control>(zone, '[type=file]'),
  }));
}

/** The notation of a date field, from whatever the page says about it. */
export function notationOf(input: Control): string | undefined {
  const formats = Object.entries(input.dataset).flatMap(([name, value]) =>
    /format|mask/i.test(name) ? value! : [],
  );
  return [input.placeholder, ...formats, input.title, labelOf(input), hintOf(input)]
    .map(notationIn)
    .find(Boolean);
}

/** A date that cannot be typed is picked, or only shown. */
const hasPicker = (input: Control): boolean =>
  input.tabIndex >= 0 &&
  (getComputedStyle(input).cursor === 'pointer' ||
    !input.defaultValue ||
    document.querySelector('body>:is([class*=picker],[id*=picker])') !== null);

export const takesTime = (input: Control): boolean =>
  /(^|[^a-z]|\bv)time(field|-?picker)?\W*$/i.test(input.className) ||
  /^(time|uhrzeit|heure|hora)$/i.test(labelOf(input));

function isDateBox(input: Control, classes: string): boolean {
  // One part of a date, such as its day, is an ordinary field.
  if (
    input.maxLength > 0
      ? input.maxLength < 6
      : input.inputMode === 'numeric' && !notationIn(input.placeholder)
  ) {
    return false;
  }
  const twins = nameOf(input)
    ? []
    : [input.previousElementSibling, input.nextElementSibling].filter((twin) => twin?.matches('input'));
  const marks = [
    classes,
    input.id,
    ...Object.values(input.dataset),
    ...twins.map((twin) => twin!.className),
  ].join(' ');
  if (PICKS_DATE.test(marks)) return !/time-?pick/i.test(marks) || /date/i.test(marks);
  const saysDate = DATE_WORD.test(nameOf(input)) || DATE_WORD.test(labelOf(input));
  return input.readOnly ? saysDate && hasPicker(input) : saysDate || notationOf(input) !== undefined;
}

function kindOfTextBox(input: Control, scope: HTMLElement): WidgetKind | undefined {
  const classes = classesAround(input, scope);
  if (isDateBox(input, classes)) return 'date';
  if (input.readOnly) return undefined;
  if (SUGGESTS.test(`${classes} ${Object.keys(input.dataset)}`)) return nameOf(input) ? 'suggest' : 'list';
  if (nameOf(input)) return takesTime(input) ? 'text' : undefined;
  return TAGS.test(classes) ? 'list' : 'text';
}

/** A hidden select with no roles beside it: the element next to it is what a person uses. */
function standInFor(select: Control): WidgetParts | [] {
  const standIn = [select.nextElementSibling, select.previousElementSibling].find(
    (element) =>
      element?.matches('div,span,button') && /select|chosen|dropdown|picker|combo/i.test(namesOf(element)),
  ) as HTMLElement | undefined;
  if (!standIn) return [];
  const surface = standIn.querySelector<HTMLElement>('a,button,[tabindex="0"],input') ?? standIn;
  return { ...widgetAt('list', surface), box: standIn, backing: [select] };
}

/** Each widget's surface, the surest kinds first. A text box of kind `text` is a widget only if a hidden control mirrors it. */
export function findSurfaces(
  scope: HTMLElement,
  controls: Control[],
  isHidden: (control: Control) => boolean,
): WidgetParts[] {
  const editors = editorsIn(scope);
  const textBoxes = controls.filter((control) => control.matches(TEXT_BOX) && !isHidden(control));
  const kinds = new Map(textBoxes.map((input) => [input, kindOfTextBox(input, scope)]));
  const textBoxesOf = (fits: (kind: WidgetKind) => boolean): WidgetParts[] =>
    [...kinds].flatMap(([input, kind]) => (kind && fits(kind) ? widgetAt(kind, input) : []));
  return [
    ...editors,
    ...twoListsIn(scope, isHidden),
    ...groupsIn(scope, 'segments', 'spinbutton', '[role=group]').map((group) =>
      group.parts.length > 1 ? group : widgetAt('slider', group.parts[0]!),
    ),
    ...groupsIn(scope, 'radios', 'radio', '[role=radiogroup],[role=group]'),
    ...all(
      scope,
      ':is([role=checkbox],[role=switch]):not(input,:has(input:not([aria-hidden=true],[type=hidden])))',
    ).map((toggle) => widgetAt('toggle', toggle)),
    ...all(scope, '[role=slider]:not(input,:has([type=range]))').map((thumb) => widgetAt('slider', thumb)),
    // A date field may call itself a combobox, for its calendar.
    ...textBoxesOf((kind) => kind === 'date'),
    ...listsIn(scope),
    ...controls.filter((control) => control.localName === 'select' && isHidden(control)).flatMap(standInFor),
    ...textBoxesOf((kind) => kind !== 'date'),
    ...dropZonesIn(scope),
  ];
}
