import { attributeOf, saysNo, selectorOf } from '../core/registry/select.js';
import { attribute, isOwnUi, tagOf } from '../dom/tree.js';
import { checkAttributes, checkFormAttributes } from './attribute-checks.js';
import type { AuditedPage, Finding } from './finding.js';
import { nearestSpelling } from './spelling.js';
import { checkEndTag, checkQuoting } from './syntax-checks.js';
import { checkValues } from './value-checks.js';

export const TOOL_TAGS = 'webmcp-form-tool, webmcp-tool';
const ACTIONS = ['read', 'click', 'src', 'open'];
const OUR_PREFIX = /^web-?mcp-?/;

/** The name of the tool that an element asks for, or that it stands inside. */
export function declaredName(element: Element): string | undefined {
  const tag = tagOf(element);
  if (tag === 'form') return attributeOf(element, 'toolname');
  return attributeOf((tag === 'webmcp-param' && element.closest(TOOL_TAGS)) || element, 'name');
}

const isSet = (element: Element, flag: string): boolean => !saysNo(attribute(element, flag) ?? 'no');

function checkUndefinedTag(element: Element, { definitions }: AuditedPage): Finding[] {
  const tag = tagOf(element);
  const tags = Object.keys(definitions);
  if (tags.includes(tag)) {
    const problem = `<${tag}> does nothing, because the page has not loaded a script that defines it.`;
    const fix = 'Add the script tag, and check that its address is right and that no policy blocks it.';
    return [{ severity: 'mistake', code: 'not-loaded', problem, fix, element }];
  }
  const nearest = nearestSpelling(tag, tags);
  if (isOwnUi(element) || !(nearest || OUR_PREFIX.test(tag))) return [];
  const misread = checkQuoting(element, []);
  if (misread?.code === 'bad-space') return [misread];
  const fix = `Write ${(nearest ? [nearest] : tags).map((known) => `<${known}>`).join(' or ')}.`;
  return [
    { severity: 'mistake', code: 'unknown-tag', problem: `There is no element <${tag}>.`, fix, element },
  ];
}

/** Wrong quotes turn the words of a value into attributes, which are not worth listing one by one. */
function checkDefinedTag(element: Element, page: AuditedPage): Finding[] {
  const misread = checkQuoting(element, page.definitions[tagOf(element)]!);
  if (misread) return [misread];
  return [...checkAttributes(element, page), ...checkValues(element, page), ...checkEndTag(element)];
}

/** Why a tool element has no tool, though no mistake was reported for it. */
function explainAbsence(element: Element): Omit<Finding, 'element'> {
  if (isSet(element, 'disabled')) {
    const fix = 'Remove the disabled attribute.';
    return { severity: 'info', code: 'disabled', problem: 'Its element is disabled.', fix };
  }
  return {
    severity: isSet(element, 'optional') ? 'info' : 'advice',
    code: 'awaits-target',
    problem: 'What it acts on is not on the page.',
    fix: 'It registers when that appears.',
  };
}

/** A listener may answer for such a tool, and that cannot be seen from outside. */
function checkAction(element: Element): Finding[] {
  const hasAction = ACTIONS.some((action) => element.hasAttribute(action));
  if (tagOf(element) !== 'webmcp-tool' || hasAction || Reflect.get(element, 'execute')) return [];
  const problem = 'It has no action, so a call fails unless a listener of the page answers it.';
  const fix = `Give it one of ${ACTIONS.join(', ')}.`;
  return [{ severity: 'advice', code: 'no-action', problem, fix, element }];
}

/** The labels of a listing silently come from elsewhere if this selector is dead. */
function checkItemLabel(element: Element, { findAll }: AuditedPage): Finding[] {
  const selector = selectorOf(element, 'item-label', attributeOf(element, 'item-label'));
  if (!selector || findAll(selector).length) return [];
  const problem = `item-label="${selector}" matches nothing on the page.`;
  return [{ severity: 'mistake', code: 'no-target', problem, fix: 'Correct the selector.', element }];
}

function checkToolElement(element: Element, page: AuditedPage): Finding[] {
  if (!page.registry.tools.has(declaredName(element) ?? '')) return [{ ...explainAbsence(element), element }];
  return [...checkAction(element), ...checkItemLabel(element, page)];
}

/** The mistakes that the library reported, and those that it cannot notice while it runs. */
export function checkMarkup(page: AuditedPage): Finding[] {
  const { registry, definitions, findAll } = page;
  const defined = Object.keys(definitions).filter((tag) => definitions[tag]);
  const reported = registry.diagnostics.list.map(({ code, message, element }): Finding => ({
    severity: 'mistake',
    code,
    problem: message,
    element,
  }));
  // A tag that could not be a custom element's counts as defined, and browsers differ on which those are.
  const unknown = findAll('*').filter((element) => element instanceof HTMLUnknownElement);
  const misspelt = [
    ...[...new Set([...findAll(':not(:defined)'), ...unknown])].flatMap((element) =>
      checkUndefinedTag(element, page),
    ),
    ...defined.flatMap(findAll).flatMap((element) => checkDefinedTag(element, page)),
    ...findAll('form').flatMap(checkFormAttributes),
  ];
  const mistakes = [...misspelt, ...reported].filter(({ severity }) => severity === 'mistake');
  const explained = new Set(mistakes.map(({ element }) => element));
  const others = findAll(TOOL_TAGS)
    .filter((element) => !explained.has(element))
    .flatMap((element) => checkToolElement(element, page));
  return [...misspelt, ...reported, ...others].map((finding) => ({
    ...finding,
    tool: finding.element && declaredName(finding.element),
  }));
}
