import { remembering } from './remembering.js';
import { plainWords } from './vocabulary.js';

/** Within what Chrome advises, with room for a number. */
const MAX_NAME_LENGTH = 28;
const MAX_TITLE_LENGTH = 80;
const FILLER = /^(a|an|the|this|my|your|our|please|form|now)$/;

/** Leaves out what differs between visits: counts, ids, and whatever is quoted or in brackets. */
export const withoutParticulars = remembering((title): string =>
  title
    .slice(0, 300)
    .replace(/\([^()]*\)|["“„«][^"“”»]*["“”»]|\S*\d\S*/g, ' ')
    .replace(/\s+/g, ' ')
    .trim(),
);

/** A tool name from a page's words. Empty if they are not in Latin letters. */
export function toName(title: string): string {
  const words = plainWords(title)
    .split(' ')
    .filter((word) => /^[a-z]+$/.test(word) && !FILLER.test(word));
  const name = [...new Set(words)].join('_');
  return name.length > MAX_NAME_LENGTH
    ? name.slice(0, MAX_NAME_LENGTH + 1).replace(/(_(and|or|of|to|for|in|on|with))*_[^_]*$|.$/, '')
    : name;
}

/** Takes the first of the names that is free, else numbers the first. */
export function claimName(candidates: string[], takenNames: Set<string>): string {
  const names = candidates.filter(Boolean);
  let name = names.find((candidate) => !takenNames.has(candidate));
  // Starting at the size keeps a page of many namesakes linear.
  for (let number = takenNames.has(`${names[0]}_20`) ? takenNames.size : 2; !name; number++) {
    if (!takenNames.has(`${names[0]}_${number}`)) name = `${names[0]}_${number}`;
  }
  takenNames.add(name);
  return name;
}

export const shortened = (title: string, length = MAX_TITLE_LENGTH): string =>
  title.length > length ? `${title.slice(0, length - 1).toWellFormed()}…` : title;
