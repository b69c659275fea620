import { isTokenName } from '../core/secrets/secret-names.js';
import { isFormShown, nameOf } from '../dom/controls.js';

import { addTo } from '../dom/page-index.js';
import { closest } from '../dom/tree.js';
import { formsDiffer } from '../forms/model/listing.js';
import { headingText, printedOn } from './captions.js';
import type { DiscoveryOptions, Finding, FormPurpose } from './finding.js';
import { COMMAND_NAME, hasName, partsOf, type FormParts } from './form-parts.js';
import { purposeIn } from './form-purpose.js';
import { nameForm } from './form-titles.js';
import { claimName, withoutParticulars } from './names.js';
import { PageMap } from './page-map.js';
import { remembering } from './remembering.js';
import { plainWords, SAYS_NOTHING } from './vocabulary.js';

interface Family {
  members: FormParts[];
  purpose: FormPurpose;
  isInContent: boolean;
}

/** A form with nothing to fill in or press, or one that only closes a dialog, makes no tool. */
const isUsable = ({ fields, buttons, method }: FormParts): boolean =>
  method !== 'dialog' && fields.length + buttons.length > 0;

/** A button that is disabled, or says something like "Saving…", is no reason to rename its form. */
const isSending = ({ buttons: [button] }: FormParts): boolean =>
  !!button && (button.disabled || /(…|\.\.\.)$/.test(printedOn(button)));

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '');

const stemOf = remembering((name): string => (isTokenName(name) ? '' : withoutNumbers(name)));

/** Equal for forms that do the same thing, each to its own item. */
function likenessOf({ form, fields, hidden, buttons, method, action }: FormParts): string {
  const captions = buttons.map((button) => plainWords(withoutParticulars(printedOn(button))));
  const stems = new Set([...fields, ...hidden].map((control) => stemOf(nameOf(control))));
  stems.delete('');
  // An item's slug may be part of the action.
  // Then only the button, or the row around it, shows that the forms are alike.
  const isItem =
    method !== 'get' &&
    (captions.some((words) => words && !SAYS_NOTHING.test(words)) || !!closest(form, 'li,tr,article'));
  const path = action?.pathname ?? '';
  const shape = isItem && captions.some(Boolean) ? path.split('/').length : withoutNumbers(path);
  const commands = hidden.filter((field) => hasName(field, COMMAND_NAME)).map(({ value }) => value);
  return [method, shape, captions, commands, ...stems].join('\n');
}

function familiesOf(forms: HTMLFormElement[], page: PageMap): Family[] {
  const alike = new Map<string, FormParts[]>();
  for (const parts of forms.map(partsOf)) if (isUsable(parts)) addTo(alike, likenessOf(parts), parts);
  return [...alike.values()].map((members) => ({
    members,
    purpose: purposeIn(members[0]!),
    isInContent: members.every(({ form }) => page.isContent(form)),
  }));
}

/** The form that the page is about, and which may therefore take the page's heading. */
function principalOf(families: Family[]): Family | undefined {
  const size = ({ members }: Family): number => members[0]!.fields.length;
  return families
    .filter(
      ({ purpose, isInContent, members }) =>
        isInContent && purpose !== 'search' && isFormShown(members[0]!.form),
    )
    .reduce<Family | undefined>(
      (largest, family) => (largest && size(largest) >= size(family) ? largest : family),
      undefined,
    );
}

/**
 * The page's forms, those of the main content first. Look-alikes are one finding. A form that is among the
 * `earlier` findings keeps its name while it does the same, so that no name falls to another form.
 */
export function discoverForms(
  { skip, takenNames = new Set(), earlier = [] }: DiscoveryOptions & { earlier?: Finding[] } = {},
  page = new PageMap(),
): Finding[] {
  const forms = page.select<HTMLFormElement>('form').filter((form) => !skip?.(form));
  const families = familiesOf(forms, page);
  const principal = principalOf(families);
  const known = new Map(
    earlier.flatMap((finding) => finding.targets.map((form) => [form, finding] as const)),
  );

  const drafts = families.map((family) => {
    const { members, purpose, isInContent } = family;
    const targets = members.map(({ form }) => form);
    const named = nameForm(members[0]!, {
      purpose,
      // Two are mostly enough to tell, and a listing may have hundreds.
      isListing: formsDiffer(targets.slice(0, 2)) || formsDiffer(targets),
      pageHeading: family === principal ? headingText(page.headingBefore(targets[0]!)) : undefined,
    });
    const before = known.get(targets[0]!);
    const kept =
      before && (before.description === named.description || isSending(members[0]!)) ? before : undefined;
    const { description } = kept ?? named;
    const finding: Finding = {
      kind: 'form',
      name: '',
      description,
      targets,
      purpose,
      isHarmless: purpose === 'search',
    };
    // The forms around the content are on every page.
    // They choose early, so that each has one name throughout the site.
    return {
      finding,
      isInContent,
      names: [kept?.name ?? '', ...named.names],
      turn: kept ? 0 : isInContent ? 2 : 1,
    };
  });
  for (const { finding, names } of drafts.toSorted((a, b) => a.turn - b.turn)) {
    finding.name = claimName(names, takenNames);
  }
  return drafts
    .toSorted((a, b) => Number(b.isInContent) - Number(a.isInContent))
    .map(({ finding }) => finding);
}
