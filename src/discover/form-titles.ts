import { nameOf } from '../dom/controls.js';
import { labelOf } from '../dom/labels.js';
import { closest, queryAll } from '../dom/tree.js';
import {
  ariaNameOf,
  captionOf,
  dialogTitleOf,
  headingAbove,
  HEADINGS,
  headingText,
  printedOn,
  tooltipOf,
} from './captions.js';
import type { FormPurpose } from './finding.js';
import { codeNamesOf, COMMAND_NAME, hasName, type FormParts } from './form-parts.js';
import { shortened, toName, withoutParticulars } from './names.js';
import {
  BACKS_OUT,
  BARE_VERB,
  IS_CHANGE,
  plainWords,
  SAYS_NOTHING,
  SEARCHES,
  STARTS_WITH_VERB,
} from './vocabulary.js';

export interface FormSetting {
  purpose: FormPurpose;
  isListing: boolean;
  /** The page's own heading, if this is the form that the page is about. */
  pageHeading?: string;
}

/** A heading that follows the first field names only a part of the form. */
function ownHeading({ form, fields }: FormParts): string {
  const [heading, other] = queryAll(form, `${HEADINGS},legend`);
  const leads =
    !fields[0] || (heading && heading.compareDocumentPosition(fields[0]) & Node.DOCUMENT_POSITION_FOLLOWING);
  const namesOneGroup =
    heading &&
    closest(heading, 'fieldset') &&
    (other || !heading.parentElement!.contains(fields.at(-1) ?? heading));
  return leads && !namesOneGroup ? headingText(heading) : '';
}

/** A heading such as "Edit Dune" names the record on show, which the form or the page's URL holds too. */
function withoutRecord(heading: string, { fields }: FormParts): string {
  const values = [
    ...fields.slice(0, 3).map((field) => field.defaultValue),
    ...new URLSearchParams(location.search).values(),
  ];
  const record = values
    .map((value) => value?.replaceAll('_', ' '))
    .find((value) => value?.length > 2 && /^\P{Ll}/u.test(value) && heading.includes(value));
  return withoutParticulars(record ? heading.replace(record, '') : heading);
}

/** "Are you sure?" says what is confirmed only together with the command that the form sends. */
function confirmation({ hidden, action }: FormParts): string {
  const commands = hidden.filter((field) => hasName(field, COMMAND_NAME)).map(({ value }) => value);
  const words = [...commands, ...(action ?? location).pathname.split('/')].map(plainWords);
  return `Confirm ${words.find((word) => IS_CHANGE.test(word)) ?? ''}`.trim();
}

/**
 * The headings that a form stands under, those with a verb first.
 * The heading of a row or a card names only its item.
 */
function headingsOf(parts: FormParts, { isListing, pageHeading = '' }: FormSetting): string[] {
  const { form } = parts;
  if (isListing || closest(form, 'li,tr')) return [];
  const headings = [ownHeading(parts), dialogTitleOf(form), headingAbove(form, 'form'), pageHeading]
    .map((heading) => (/^are you sure/i.test(heading) ? confirmation(parts) : withoutRecord(heading, parts)))
    .map((heading) =>
      heading
        .replace(/^Editing\b/, 'Edit')
        .replace(/^(\S+): .*/, '$1')
        .replace(/[\s.:?–—-]+$/, ''),
    )
    .filter(Boolean);
  const saysWhatIsDone = (heading: string): number => Number(STARTS_WITH_VERB.test(plainWords(heading)));
  return headings.toSorted((a, b) => saysWhatIsDone(b) - saysWhatIsDone(a));
}

function searchTitles({ form, fields, buttons }: FormParts): string[] {
  const captions = [ariaNameOf(form), labelOf(fields[0]!), ...buttons.slice(0, 1).map(captionOf)];
  const titles = captions.map((caption) => withoutParticulars(caption).replace(/( for)?[.…:\s]*$/, ''));
  const isApt = (title: string): boolean => SEARCHES.test(plainWords(title)) && title.split(' ').length < 4;
  return [...titles.filter(isApt), 'Search'];
}

/** What the form does, in the page's words, best first. */
function titlesOf(parts: FormParts, setting: FormSetting, headings: string[]): string[] {
  if (setting.purpose === 'search') return searchTitles(parts);
  const [button] = parts.buttons;
  const own = setting.isListing ? '' : withoutParticulars(ariaNameOf(parts.form));
  const captions = button
    ? [(setting.isListing && printedOn(button)) || captionOf(button), tooltipOf(button)]
    : [];
  const isOnlyButton = parts.buttons.length === 1 && !parts.fields.length;
  const caption = captions.map(withoutParticulars).find((text) => {
    const words = plainWords(text);
    // A list's form may begin with a search button, and go on to delete.
    const belittles = SEARCHES.test(words) && parts.buttons.length > 1;
    return words && !belittles && !SAYS_NOTHING.test(words) && (isOnlyButton || !BACKS_OUT.test(words));
  });
  const verb = caption?.split(' ')[0];
  const withVerb = (subject: string): string =>
    verb && !STARTS_WITH_VERB.test(plainWords(subject)) ? `${verb} ${subject}` : subject;
  const isItem = setting.isListing || !!closest(parts.form, 'li,tr');
  if (caption && (isItem || !BARE_VERB.test(plainWords(caption)))) {
    return [own, caption, ...headings.map(withVerb)];
  }
  // An id with a number differs from item to item.
  const codeNames = codeNamesOf(parts).map((name) => plainWords(withoutParticulars(name)));
  return [own, ...[...headings, ...codeNames.filter(Boolean)].map(withVerb), caption ?? ''];
}

/** Names for the form's tool, best first, and its description. Neither holds a field's value or a count. */
export function nameForm(parts: FormParts, setting: FormSetting): { names: string[]; description: string } {
  const headings = setting.purpose === 'search' ? [] : headingsOf(parts, setting);
  const titles = titlesOf(parts, setting, headings).filter(Boolean);
  const codeNames = codeNamesOf(parts).map(withoutParticulars);
  const names = [...titles, ...codeNames].map(toName).filter(Boolean);
  const stem = names[0] ?? `submit_${toName(parts.fields[0] ? nameOf(parts.fields[0]) : '') || 'form'}`;
  // Where two forms would have one name, the second takes another of its titles, or adds what its path says.
  const others = [...titles.map(toName), ...codeNames.toReversed().map((name) => toName(`${stem} ${name}`))];

  const title = (titles[0] ?? stem.replaceAll('_', ' ')).replace(/^./, (first) => first.toUpperCase());
  const isSaid = (words?: string): boolean => !words || plainWords(title).includes(plainWords(words));
  const [button, otherButton] = parts.buttons;
  const caption = button && !otherButton && !setting.isListing ? withoutParticulars(captionOf(button)) : '';
  const subject = isSaid(headings[0]) ? '' : ` under "${shortened(headings[0]!)}"`;
  const press = isSaid(caption) ? '' : ` with "${shortened(caption)}"`;
  const forms = setting.isListing ? "one item's form" : 'the form';
  return {
    names: [stem, ...others],
    description: `${shortened(title)}: submits ${forms}${subject}${press}.`,
  };
}
