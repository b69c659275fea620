// What a person sees of a widget's elements.
import { tidy } from '../../dom/labels.js';
import type { WidgetKind, WidgetParts } from '../model/widget.js';

export const TEXT_BOX = 'input:is(:not([type]),[type=text],[type=search],[type=tel],[type=email])';
export const EDITABLE = '[contenteditable]:not([contenteditable=false])';
export const PRESSABLE = 'button,[type=button],[role=button],a,[onclick]';
export const TOOLBAR = '[role=toolbar],[role=menubar],[class*=toolbar]';

export const widgetAt = (kind: WidgetKind, surface: HTMLElement, parts: HTMLElement[] = []): WidgetParts => ({
  kind,
  surface,
  box: surface,
  parts,
  backing: [],
});

export const all = <Found extends Element = HTMLElement>(root: ParentNode, selector: string): Found[] => [
  ...root.querySelectorAll<Found>(selector),
];

export const outermost = <Found extends Element>(elements: Found[]): Found[] => {
  let last: Found | undefined;
  return elements.filter((element) => !last?.contains(element) && (last = element));
};

/** Whether it takes up room on the screen. Opacity does not count, since popups fade in. */
export function isShown(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1;
}

export const isOff = (element: Element): boolean =>
  element.matches(':disabled,[aria-disabled=true],[data-disabled]:not([data-disabled=false])') ||
  /(^|[\s_-])disabled(\s|$)/.test(element.getAttribute('class') ?? '');

/** The names that an element's author gave it, in which its purpose often shows. */
export const namesOf = (element: Element): string =>
  ['class', 'id', 'title', 'aria-label', 'data-action']
    .map((name) => element.getAttribute(name) ?? '')
    .join(' ');

/** What a button says: its text, else its name for assistive technology. */
export const wordsOf = (button: Element): string =>
  tidy(button.textContent) ||
  tidy(button.localName === 'input' ? button.getAttribute('value') : '') ||
  tidy(button.getAttribute('aria-label') ?? button.getAttribute('title'));

/** The text of `root`, split where a block, a break or a chip ends. It works on a closed list too. */
export function linesOf(root: Element, skips: (element: Element) => boolean = () => false): string[] {
  const read = (parent: Element): string =>
    [...parent.childNodes]
      .map((node) => {
        if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s/g, ' ') : '';
        if (node.matches('svg,script,style,select,textarea') || skips(node)) return '';
        const isInline = node.localName !== 'br' && getComputedStyle(node).display === 'inline';
        return isInline ? read(node) : `\n${read(node)}\n`;
      })
      .join('');
  return read(root)
    .split('\n')
    .map((line) => tidy(line.replace(/\p{Cf}/gu, '')))
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

/** The text in an input or in an editable element. */
export const textIn = (element: HTMLElement): string =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
    ? element.value
    : element.textContent.replace(/\p{Cf}/gu, '');
