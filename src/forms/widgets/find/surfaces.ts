// Finds what a person can operate in a form besides its native controls, by role and by behaviour.
import { nameOf, type Control } from '../../../dom/controls.js';
import { parentElementOf } from '../../../dom/tree.js';
import { addTo } from '../../../dom/page-index.js';
import type { WidgetKind, WidgetParts } from '../../model/widget.js';
import { all, EDITABLE, namesOf, outermost, PRESSABLE, TEXT_BOX, widgetAt } from '../looks.js';
import { POPUP } from '../options.js';
import { menuButtonsIn, steppersIn, toggleButtonsIn } from './button-groups.js';
import { isAmongTags, kindOfTextBox } from './text-boxes.js';

const COMBOBOX =
  '[role=combobox],[aria-haspopup=listbox],input[aria-autocomplete]:not([aria-autocomplete=none])';
const DROPS = /drop-?_?(zone|area|box|target)|file-?_?drop|drag-?(and-?)?drop/i;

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
        if (element.ariaMultiLine !== 'true' && (element.matches(COMBOBOX) || isAmongTags(element, scope))) {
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

/** Toggles whose hidden checkboxes share a name are one choice of several, as the checkboxes would be. */
function togglesIn(scope: HTMLElement): WidgetParts[] {
  const checkboxOf = (toggle: Element): Control | null =>
    toggle.nextElementSibling?.matches('[type=checkbox][name]')
      ? (toggle.nextElementSibling as Control)
      : null;
  const groups = new Map<unknown, HTMLElement[]>();
  const toggles =
    ':is([role=checkbox],[role=switch]):not(input,:has(input:not([aria-hidden=true],[type=hidden])))';
  for (const toggle of all(scope, toggles)) addTo(groups, checkboxOf(toggle)?.name || toggle, toggle);
  return [...groups.values()].map((parts) => {
    if (parts.length === 1) return widgetAt('toggle', parts[0]!);
    let group = parts[0]!;
    while (!group.contains(parts.at(-1)!)) group = parentElementOf(group)!;
    return {
      ...widgetAt('radios', group === scope ? parts[0]! : group, parts),
      backing: parts.map((part) => checkboxOf(part)!),
    };
  });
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
      if (/^(label|input)$/.test(element.localName) || (input && element === scope)) return false;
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

/**
 * Each widget's surface, the surest kinds first.
 * A text box of kind `text` is a widget only if a hidden control mirrors it.
 */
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
    ...togglesIn(scope),
    ...toggleButtonsIn(scope),
    ...steppersIn(scope),
    ...all(scope, ':is([role=slider],[class*=slider-handle][tabindex]):not(input,:has([type=range]))').map(
      (thumb) => widgetAt('slider', thumb),
    ),
    // A date field may call itself a combobox, for its calendar.
    ...textBoxesOf((kind) => kind === 'date'),
    ...listsIn(scope),
    ...menuButtonsIn(scope),
    ...controls.filter((control) => control.localName === 'select' && isHidden(control)).flatMap(standInFor),
    ...textBoxesOf((kind) => kind !== 'date'),
    ...dropZonesIn(scope),
  ];
}
