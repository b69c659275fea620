import { attributeOf } from '../core/registry/select.js';
import { elementsOf } from '../dom/controls.js';
import { matches } from '../dom/tree.js';
import { selectorFor } from './form-selector.js';
import type { AuditedPage } from './finding.js';
import { declaredName } from './markup-checks.js';
import { clip } from './wording.js';

/** Within what Chrome advises, with room for a number. */
const MAX_NAME_LENGTH = 26;
const SUBMIT = 'button:not([type=button i], [type=reset i]), input[type=submit i], input[type=image i]';
const SEARCH_BOX = 'input:is([type=search i], [name=q], [name=s], [name=query], [name=search])';

export interface Suggestion {
  form: HTMLFormElement;
  name: string;
  markup: string;
  autosubmit: boolean;
  /** The markup works only inside the shadow root that holds the form. */
  isLocal: boolean;
}

const hasControl = (form: HTMLFormElement, selector: string): boolean =>
  elementsOf(form).some((control) => control.matches(selector));
const wordsIn = (element?: Element | null): string | undefined =>
  element?.textContent?.replace(/\s+/g, ' ').trim() || undefined;
const escapeAttribute = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** A form with nothing to fill in or press, or one that only closes a dialog, makes no tool. */
export const isUsable = (form: HTMLFormElement): boolean =>
  attributeOf(form, 'method')?.toLowerCase() !== 'dialog' &&
  hasControl(form, ':not([type=hidden i], fieldset, output)');

const isSearch = (form: HTMLFormElement): boolean =>
  Boolean(Element.prototype.closest.call(form, 'search, [role=search]')) || hasControl(form, SEARCH_BOX);

/** Only a plain GET is safe to send unasked. A form with neither method nor action usually belongs to a script, which may send anything. */
function isPlainGet(form: HTMLFormElement): boolean {
  const method = attributeOf(form, 'method')?.toLowerCase();
  const isScripted = matches(
    form,
    '[hx-post], [hx-put], [hx-patch], [hx-delete], [data-hx-post], [data-turbo-method]',
  );
  if (isScripted || hasControl(form, '[formmethod]:not([formmethod=get i]), [type=password i]')) return false;
  return method ? method === 'get' : Boolean(attributeOf(form, 'action')) || isSearch(form);
}

/** What the page calls the form, best first. */
function titlesOf(form: HTMLFormElement): string[] {
  const root = Node.prototype.getRootNode.call(form) as Document | ShadowRoot;
  const button = elementsOf(form).find((control) => control.matches(SUBMIT));
  const action =
    button && (attributeOf(button, 'aria-label') ?? wordsIn(button) ?? attributeOf(button, 'value'));
  return [
    attributeOf(form, 'aria-label'),
    wordsIn(root.getElementById(attributeOf(form, 'aria-labelledby') ?? '')),
    wordsIn(Element.prototype.querySelector.call(form, 'h1, h2, h3, h4')),
    /^(submit|send|go|ok|save|apply)$/i.test(action ?? '') ? undefined : action,
    isSearch(form) ? 'Search' : undefined,
    attributeOf(form, 'id'),
    attributeOf(form, 'name'),
    attributeOf(form, 'action')
      ?.split(/[?#;]/)[0]!
      .split('/')
      .findLast(Boolean)
      ?.replace(/\.\w+$/, ''),
  ].filter((title) => title !== undefined);
}

function toName(title: string): string {
  const words = title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_');
  const name = words.replace(/^[\d_]+|_$/g, '');
  return name.length > MAX_NAME_LENGTH ? name.slice(0, MAX_NAME_LENGTH + 1).replace(/_[^_]*$|.$/, '') : name;
}

/** Markup that makes a tool of `form`. Its name is added to `takenNames`. */
export function suggestFor(
  form: HTMLFormElement,
  takenNames: Set<string>,
  findAll: (selector: string) => Element[],
): Suggestion {
  const titles = titlesOf(form);
  const stem = titles.map(toName).find(Boolean) ?? 'submit_form';
  let name = stem;
  for (let number = 2; takenNames.has(name); number++) name = `${stem}_${number}`;
  takenNames.add(name);

  const autosubmit = isPlainGet(form);
  const { selector, isLocal } = selectorFor(form, findAll);
  const title = titles[0] ? `the ${clip(titles[0], 80)} form` : 'the form';
  const description = `Submit ${title}`;
  const attributes = Object.entries({ name, description, for: selector }).map(
    ([key, value]) => `${key}="${escapeAttribute(value)}"`,
  );
  const markup = `<webmcp-form-tool ${attributes.join('\n  ')}${autosubmit ? ' autosubmit' : ''}>\n</webmcp-form-tool>`;
  return { form, name, markup, autosubmit, isLocal };
}

/** The page at one moment. */
export interface Survey {
  forms: HTMLFormElement[];
  /** Finding a selector searches the whole page, so each suggestion is made only when its row is shown, and once. */
  suggestionFor(form: HTMLFormElement): Suggestion;
}

function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

export function formsWithoutTool(bench: AuditedPage): Survey {
  const { tools } = bench.registry;
  const findAll = remembering((selector: string) => bench.findAll(selector));
  const covered = new Set([...tools.values()].flatMap(({ targets }) => targets ?? []));
  const forms = findAll('form:not([toolname])').filter((form) => form instanceof HTMLFormElement);
  // An element that has no tool now also holds its name, since elements of one name merge.
  const declared = findAll('webmcp-form-tool, webmcp-tool, form[toolname]').flatMap(
    (element) => declaredName(element) ?? [],
  );
  const takenNames = new Set([...tools.keys(), ...declared]);
  return {
    forms: forms.filter((form) => !covered.has(form) && isUsable(form)),
    suggestionFor: remembering((form) => suggestFor(form, takenNames, findAll)),
  };
}
