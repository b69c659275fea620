import { soundsLikeFailure } from './sentence-words.js';
import type { Mark } from './marks.js';
import type { PageBefore } from './page-before.js';

/** What a page's messages say about one action. All but `standing` are new. */
export interface Signs {
  errors: Mark[];
  warnings: Mark[];
  /** Red sentences and unexplained alerts: no proof of a refusal, but reason enough to withhold `ok`. */
  alarms: Mark[];
  successes: Mark[];
  /** Messages that cannot be classed. */
  notes: Mark[];
  /** Errors that were on show before, and that may hold for this action too. */
  standing: Mark[];
}

export interface Sorting {
  /** Whether the page has drawn this element since the action. */
  isRedrawn(element: Element): boolean;
  /** Whether it lies in the form that was sent. */
  isInForm(element: Element): boolean;
  /** The page is the one on which the action was made. */
  isSamePage: boolean;
}

export const noSigns = (): Signs => ({
  errors: [],
  warnings: [],
  alarms: [],
  successes: [],
  notes: [],
  standing: [],
});

export const newMarksOf = ({ errors, warnings, alarms, successes, notes }: Signs): Mark[] => [
  ...errors,
  ...warnings,
  ...alarms,
  ...successes,
  ...notes,
];

function placeOfNew(
  { tone, element, message }: Mark,
  { isInForm, isRedrawn }: Sorting,
): keyof Signs | undefined {
  if (tone === 'error' || (tone === 'red' && isInForm(element))) return 'errors';
  if (tone === 'warning' || (tone === 'red' && soundsLikeFailure(message))) return 'warnings';
  if (tone === 'red' || tone === 'alert') return 'alarms';
  // Another call may be running, and its success is not ours.
  if (!isRedrawn(element)) return undefined;
  return tone === 'success' ? 'successes' : 'notes';
}

/**
 * Sorts the marks on show by what they say, leaving out those that are part of the page, such as a banner.
 */
export function signsOf(marks: Mark[], before: PageBefore, sorting: Sorting): Signs {
  const signs = noSigns();
  const [known, answers] = [new Set(before.marks), new Set(before.answers)];
  for (const mark of marks) {
    const { id, tone, element, isAuthors } = mark;
    const isRedrawn = sorting.isRedrawn(element);
    const isAnswer = answers.has(id) || isAuthors;
    if (!known.has(id) || (isAnswer && isRedrawn)) {
      const place = placeOfNew(mark, sorting);
      if (place) signs[place].push(mark);
    } else if (isAnswer && !/success|plain/.test(tone)) signs.standing.push(mark);
    else if (tone === 'error' && mark.field === undefined) {
      if (sorting.isInForm(element) || (isRedrawn && sorting.isSamePage)) signs.standing.push(mark);
    }
  }
  return signs;
}
