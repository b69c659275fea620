import { hintOf, tidy } from '../dom/labels.js';
import { rulesOf } from '../reader/inert-styles.js';
import { lineOf } from '../dom/tree.js';

const DISABLED =
  ':disabled,[disabled]:not([disabled=false],webmcp-tool),[aria-disabled=true],a.disabled,button.disabled';

/** Lists often show a row's buttons only under the pointer. */
export function appearsOnHover(target: Element): boolean {
  const root = target.getRootNode() as Document | ShadowRoot;
  const hidden =
    [...lineOf(target)].findLast((element) => getComputedStyle(element).display === 'none') ?? target;
  const reveals = (rule: CSSRule): boolean => {
    const { selectorText, style, cssRules } = rule as Partial<CSSStyleRule>;
    const shows = style && (/^(?!none$)./.test(style.display) || style.visibility === 'visible');
    if (
      shows &&
      selectorText?.includes(':hover') &&
      hidden.matches(selectorText.replace(/(?<!\\):hover/g, ':where(*)'))
    ) {
      return true;
    }
    return [...(cssRules ?? [])].some(reveals);
  };
  return [...root.styleSheets, ...root.adoptedStyleSheets].some((sheet) => [...rulesOf(sheet)].some(reveals));
}

function isOutOfReach(target: Element): boolean {
  const drawn = [...lineOf(target)].find((element) => getComputedStyle(element).display !== 'contents')!;
  return !drawn.checkVisibility({ visibilityProperty: true }) && !appearsOnHover(target);
}

/** Why a person could not press the target now, in the page's own words where it has any. */
export function obstacleTo(target: Element): string | undefined {
  const line = [...lineOf(target)];
  const name = tidy(target.ariaLabel || target.textContent || (target as HTMLInputElement).value).slice(
    0,
    80,
  );
  const subject = name ? `"${name}"` : 'It';
  const control = target.closest('button,a') ?? (target as HTMLLabelElement).control ?? target;
  if (
    control.matches(DISABLED) ||
    (control as HTMLButtonElement).disabled ||
    line.some((element) => element.ariaDisabled === 'true')
  ) {
    const reason = tidy(hintOf(control) || control.closest('[title]')?.getAttribute('title'));
    return `${subject} is disabled${reason ? `: ${reason}` : ''}`;
  }
  if (isOutOfReach(target)) return `${subject} is hidden at the moment`;
  const isBehindDialog =
    document.querySelector('dialog:modal') && !line.some((element) => element.matches('dialog:modal'));
  return isBehindDialog || line.some((element) => element.hasAttribute('inert'))
    ? `${subject} is behind a dialog, or otherwise disabled for now`
    : undefined;
}
