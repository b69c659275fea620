import { tagOf } from '../dom/tree.js';
import type { AuditedPage, Finding } from './finding.js';
import { nearestSpelling } from './spelling.js';
import { clip } from './wording.js';

/** The attributes of WebMCP's own declarative API. */
const FORM_ATTRIBUTES = ['toolname', 'tooltitle', 'tooldescription', 'toolautosubmit'];

/** HTML's attributes for every element, and its event handlers. */
const GLOBAL = /^(id|class|style|hidden|slot|part|exportparts|role|title|lang|dir|is|nonce|inert|tabindex)$/;
const GLOBAL_FAMILY = /^(data-|aria-|item(id|prop|ref|scope|type)$|translate$|on[a-z-]{3,}$)/;
/** What frameworks leave on the elements that they render. */
const FRAMEWORK = /^(key|ref)$|^(x|v|ng|hx|phx)-|^_|[:@.]/;

const suitsAnyElement = (name: string): boolean =>
  [GLOBAL, GLOBAL_FAMILY, FRAMEWORK].some((kind) => kind.test(name));

const namesOf = (element: Element): string[] => Element.prototype.getAttributeNames.call(element);

type Explanation = Pick<Finding, 'severity' | 'fix'>;

function explain(name: string, tag: string, { definitions }: AuditedPage): Explanation {
  const known = definitions[tag]!;
  const nearest = nearestSpelling(name, known);
  if (nearest) return { severity: 'mistake', fix: `Change it to "${nearest}".` };
  const owner = Object.keys(definitions).find((other) => definitions[other]?.includes(name));
  if (owner) return { severity: 'mistake', fix: `It belongs to <${owner}>. Use that element, or remove it.` };
  // The page's own script may have a use for it, so it does not fail a check.
  const listed = known.filter((attribute) => !attribute.startsWith('text-')).join(', ');
  return { severity: 'advice', fix: `Remove it, or use one of ${listed}.` };
}

function unknownAttribute(element: Element, name: string, explanation: Explanation): Finding {
  const problem = `<${tagOf(element)}> has no attribute ${clip(name, 60)}, so it is ignored.`;
  return { code: 'unknown-attribute', problem, element, ...explanation };
}

/** The attributes that one of the library's elements carries and does not have. */
export function checkAttributes(element: Element, page: AuditedPage): Finding[] {
  const tag = tagOf(element);
  return namesOf(element)
    .filter((name) => !page.definitions[tag]!.includes(name) && !suitsAnyElement(name))
    .map((name) => unknownAttribute(element, name, explain(name, tag, page)));
}

/** A form may carry anything, so only near misses of `toolname` and its companions are named. */
export function checkFormAttributes(form: Element): Finding[] {
  return namesOf(form).flatMap((name) => {
    const nearest = nearestSpelling(name === 'autosubmit' ? 'toolautosubmit' : name, FORM_ATTRIBUTES);
    const isMeant = nearest === 'toolname' || namesOf(form).includes('toolname');
    return nearest && nearest !== name && isMeant
      ? [unknownAttribute(form, name, { severity: 'mistake', fix: `Change it to "${nearest}".` })]
      : [];
  });
}
