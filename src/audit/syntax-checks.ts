// HTML's parser reports no errors. These checks recognise what it made of a tag that was typed wrongly.
import { attributeOf } from '../core/registry/select.js';
import { queryAll, tagOf } from '../dom/tree.js';
import type { Finding } from './finding.js';
import { clip } from './wording.js';

const CURLY = '“”„‘’‚«»″';
/** Curly quotes delimit nothing, so the value keeps them and ends at its first space. */
const CURLY_WORD = new RegExp(`^[${CURLY}][^${CURLY} ]*[${CURLY}]/?$`);
const CURLY_START = new RegExp(`^[${CURLY}][^${CURLY} ]*$`);
const CURLY_END = new RegExp(`[${CURLY}]$`);
/** A value that is closed with a curly quote runs on into the next attribute, or past the end of the tag. */
const CURLY_RUN_ON = new RegExp(`[${CURLY}](\\s+[\\w-]+=$|\\s*/?>)`);

function hasCurlyQuotes({ value }: Attr, later: Attr[]): boolean {
  const endsLater = CURLY_START.test(value) && later.some(({ name }) => CURLY_END.test(name));
  return endsLater || CURLY_WORD.test(value) || CURLY_RUN_ON.test(value);
}

/** Without quotes, each word after the first becomes an empty attribute. One alone may be a misspelt flag. */
function lacksQuotes({ name, value }: Attr, later: Attr[], known: string[]): boolean {
  const strayWords = later.slice(0, 2).filter((word) => !word.value && !known.includes(word.name));
  return name === 'description' && /^\S+$/.test(value) && strayWords.length === 2;
}

/** Why the attributes of one of the library's elements were not read as they were meant, if that is so. */
export function checkQuoting(element: Element, known: string[]): Finding | undefined {
  const found = (code: string, problem: string, fix: string): Finding => ({
    severity: 'mistake',
    code,
    problem,
    fix,
    element,
  });
  const attributes = [...element.attributes];
  const after = (index: number): Attr[] => attributes.slice(index + 1);

  const curly = attributes.find((attribute, index) => hasCurlyQuotes(attribute, after(index)));
  if (curly) {
    const problem = `${clip(curly.name, 60)} is written with curly quotes, which HTML does not take for quotes.`;
    return found('bad-quotes', problem, `Type straight ones around each value, as in name="search".`);
  }
  if (attributes.some(({ name }) => /['"]/.test(name))) {
    const problem = 'A quote inside a value ends it early, or a closing quote is missing.';
    return found(
      'bad-quotes',
      problem,
      'Put each value in double quotes, and write &quot; for one inside it.',
    );
  }
  const unquoted = attributes.find((attribute, index) => lacksQuotes(attribute, after(index), known));
  if (unquoted) {
    const problem = `description has no quotes, so it ends after "${clip(unquoted.value, 60)}".`;
    return found('bad-quotes', problem, 'Put its text in double quotes.');
  }
  // An ordinary space would have ended the name.
  if (/\s/.test(tagOf(element) + attributes.map(({ name }) => name).join(''))) {
    const problem = 'The tag has a no-break space, which HTML takes for part of a name.';
    return found('bad-space', problem, 'Delete the spaces between its attributes, and type them again.');
  }
  return undefined;
}

const fieldNamesOf = (form: Element): string[] =>
  queryAll(form, '[name]:not([type=hidden])').flatMap((field) => attributeOf(field, 'name') ?? []);

/**
 * HTML ignores the slash of `<webmcp-form-tool />`, so without `for` that tool gets every form that follows
 * it.
 */
export function checkEndTag(element: Element): Finding[] {
  if (tagOf(element) !== 'webmcp-form-tool' || attributeOf(element, 'for')) return [];
  const [first, ...others] = queryAll(element, 'form');
  if (!first || !others.length) return [];
  const count = others.length + 1;
  const fix = 'Close it with </webmcp-form-tool>, not with "/>", or name its form with for="selector".';
  const common = { code: 'unclosed-tag', fix, element };
  if (queryAll(element, 'webmcp-form-tool').some((inner) => !inner.contains(first))) {
    const problem = `<webmcp-form-tool> has no end tag, so it takes in the ${count} forms after it.`;
    return [{ ...common, severity: 'mistake', problem }];
  }
  // The forms of a listing may differ too, so this is only advice.
  const names = fieldNamesOf(first);
  const sharesNoField = (form: Element): boolean => !fieldNamesOf(form).some((name) => names.includes(name));
  const problem = `<webmcp-form-tool> holds ${count} forms that have no field in common. Its end tag may be missing.`;
  return names.length && others.every(sharesNoField) ? [{ ...common, severity: 'advice', problem }] : [];
}
