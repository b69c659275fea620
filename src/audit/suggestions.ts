import { discover } from '../discover/discover.js';
import type { Finding as Discovery } from '../discover/finding.js';
import { destinationOf } from '../discover/links.js';
import { markupSelectors } from '../discover/selectors.js';
import { matches } from '../dom/tree.js';
import type { AuditedPage } from './finding.js';
import { declaredName, TOOL_TAGS } from './markup-checks.js';

/** A tool element that is yet to be pasted into the page. Plain JSON. */
export interface Draft {
  kind: Discovery['kind'];
  name: string;
  description: string;
  /** The selector, or for `open` the address. */
  target: string;
  /** For a form or a button: it runs without asking the person. */
  isUnasked: boolean;
  /** The markup works only inside the shadow root that holds the target. */
  isLocal: boolean;
  result?: string;
  error?: string;
}

/**
 * An element that has no tool now also holds its name, since elements of one name merge. A discovered tool
 * gives way.
 */
export function takenNamesOn(
  { registry, findAll }: AuditedPage,
  ignores?: (element: Element) => boolean,
): Set<string> {
  const counts = (element?: Element): boolean => !element || !ignores?.(element);
  const tools = [...registry.tools.values()].filter(
    ({ element, isDiscovered, isFixed }) => isFixed || (!isDiscovered && counts(element)),
  );
  const elements = findAll(`${TOOL_TAGS}, form[toolname]`).filter(counts);
  return new Set([
    ...tools.map(({ descriptor }) => descriptor.name),
    ...elements.flatMap((element) => declaredName(element) ?? []),
  ]);
}

/** The forms, tables and buttons that have no tool. A sign-in form is left to the person. */
export function partsWithoutTool(page: AuditedPage): Discovery[] {
  const tools = [...page.registry.tools.values()];
  const covered = new Set(tools.flatMap(({ targets }) => targets ?? []));
  const skip = (element: Element): boolean => covered.has(element) || matches(element, 'form[toolname]');
  return discover({ skip, takenNames: takenNamesOn(page) }).filter(({ purpose }) => purpose !== 'sign-in');
}

/** Gives the function that drafts a tool. It indexes the page once, so it is good only until that changes. */
export function drafter(): (discovery: Discovery) => Draft {
  const selectorFor = markupSelectors();
  return ({ kind, name, description, targets, isHarmless }) => {
    const common = { kind, name, description, isUnasked: kind === 'form' && isHarmless };
    const url = kind === 'open' && destinationOf(targets[0]!);
    if (url) return { ...common, target: url.pathname + url.search + url.hash, isLocal: false };
    const { selector, isLocal } = selectorFor(targets);
    return { ...common, target: selector, isLocal };
  };
}

const VERDICT_CLASS = /succe|error|danger|invalid|fail|warn|(^|-)ok$/i;

/** The selector for `result` or `error`. Many sites show both in one box, and change only its class. */
export function messageSelector(message: Element): string {
  const { selector } = markupSelectors()([message]);
  const verdicts = [...message.classList]
    .filter((name) => VERDICT_CLASS.test(name))
    .map((name) => `.${CSS.escape(name)}`);
  return selector + verdicts.filter((verdict) => !selector.endsWith(verdict)).join('');
}

/** The element that a draft stands for. An attribute whose value is `true` stands alone. */
export function elementOf(draft: Draft): { tag: string; attributes: [string, string | true][] } {
  const { kind, name, description, target, isUnasked, result, error } = draft;
  const isForm = kind === 'form';
  const given = {
    name,
    description,
    [isForm ? 'for' : kind]: target,
    result,
    error,
    [isForm ? 'autosubmit' : 'autorun']: isUnasked,
  };
  const attributes = Object.entries(given).filter((entry): entry is [string, string | true] => !!entry[1]);
  return { tag: isForm ? 'webmcp-form-tool' : 'webmcp-tool', attributes };
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

/** A ">" is escaped too, since editors take it for the end of the tag. */
function quoted(value: string): string {
  const escape = (pattern: RegExp): string => value.replace(pattern, (character) => ENTITIES[character]!);
  return value.includes('"') && !value.includes("'") ? `'${escape(/[&<>]/g)}'` : `"${escape(/[&<>"]/g)}"`;
}

/** The element is empty and names its target, so it changes no layout wherever it is pasted. */
export function markupOf(draft: Draft): string {
  const { tag, attributes } = elementOf(draft);
  const written = attributes.map(([name, value]) => (value === true ? name : `${name}=${quoted(value)}`));
  return `<${tag} ${written.join('\n  ')}></${tag}>`;
}
