// Values that the library accepts, but that mean something else than their author is likely to think.
import { attributeOf, saysNo } from '../core/registry/select.js';
import { tagOf } from '../dom/tree.js';
import type { AuditedPage, Finding } from './finding.js';
import { clip } from './wording.js';

/** The flags that let a tool act without the person. */
const UNASKED_FLAGS: Record<string, string> = { 'webmcp-form-tool': 'autosubmit', 'webmcp-tool': 'autorun' };

/** Selectors that may rightly match nothing on this page, so that the library gives no warning for them. */
const QUIET_SELECTORS: Record<string, string[]> = {
  'webmcp-form-tool': ['result', 'error'],
  'webmcp-tool': ['result', 'error'],
  'webmcp-site': ['exclude', 'autosubmit'],
};

const isYesOrNo = (value: string, flag: string): boolean =>
  saysNo(value) || ['true', 'yes', 'on', '1', flag].includes(value.toLowerCase());

/** A no in another language switches the flag on. */
function checkFlag(element: Element): Finding[] {
  const flag = UNASKED_FLAGS[tagOf(element)];
  const value = flag && attributeOf(element, flag);
  if (!value || isYesOrNo(value, flag)) return [];
  const problem = `${flag}="${clip(value, 60)}" counts as on, so the tool runs without asking the person.`;
  const fix = `Write ${flag} alone to switch it on. To switch it off, leave it out or write ${flag}="false".`;
  return [{ severity: 'mistake', code: 'bad-flag', problem, fix, element }];
}

/** As a selector, a bare word is the name of a tag. */
function lacksPrefix(word: string, { findAll }: AuditedPage): boolean {
  if (!/^[a-z][\w-]*$/i.test(word) || /^(svg|math)$/i.test(word) || findAll(word).length) return false;
  return document.createElement(word) instanceof HTMLUnknownElement || !!findAll(`#${word},.${word}`).length;
}

function checkSelector(element: Element, name: string, page: AuditedPage): Finding[] {
  const value = attributeOf(element, name) ?? '';
  // Commas inside brackets, as in [title="a, b, c"], do not separate selectors.
  const parts = value.replace(/\[.*?\]/g, '[]').split(',');
  const word = parts.map((part) => part.trim()).find((part) => lacksPrefix(part, page));
  if (!word || (name === 'autosubmit' && isYesOrNo(value, name))) return [];
  const problem = `${name} looks for a tag <${clip(word, 60)}>, and so matches nothing.`;
  const fix = `Write "#${clip(word, 60)}" for an id, or ".${clip(word, 60)}" for a class.`;
  return [{ severity: 'mistake', code: 'bad-selector', problem, fix, element }];
}

export const checkValues = (element: Element, page: AuditedPage): Finding[] => [
  ...checkFlag(element),
  ...(QUIET_SELECTORS[tagOf(element)] ?? []).flatMap((name) => checkSelector(element, name, page)),
];
