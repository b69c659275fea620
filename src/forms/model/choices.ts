export interface Option {
  /** What an agent passes. */
  value: string;
  label: string;
}

const MAX_LISTED = 30;

export const loosely = (text: string): string =>
  text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

const named = ({ value, label }: Option): string =>
  JSON.stringify(value) + (label && label !== value ? ` (${label})` : '');

function listed(options: Option[]): string {
  const more = options.length - MAX_LISTED;
  return options.slice(0, MAX_LISTED).map(named).join(', ') + (more > 0 ? `, and ${more} more` : '');
}

/** What would be accepted. Of a long list, those that resemble `given` come first. */
export function describeChoices(choices: Option[], given = ''): string {
  const stem = loosely(given).slice(0, 4);
  const resembles = (choice: Option): number =>
    Number(choices.length > MAX_LISTED && loosely(choice.label).includes(stem));
  return choices.length
    ? `one of ${listed(choices.toSorted((a, b) => resembles(b) - resembles(a)))}`
    : 'an option, but there is none with these answers';
}

/** The one choice that `given` names, by value or by label, or a message that says what would be accepted. */
export function matchChoice<Choice extends Option>(
  choices: Choice[],
  given: unknown,
): { choice: Choice } | { message: string } {
  if (typeof given === 'object') return { message: `must be ${describeChoices(choices)}` };
  const text = String(given);
  const loose = loosely(text);
  const tests: ((choice: Choice) => boolean)[] = [
    ({ value }) => value === text,
    ({ label }) => label === text,
    ({ value, label }) => loosely(value) === loose || loosely(label) === loose,
  ];
  for (const test of tests) {
    const [choice, ...others] = choices.filter(test);
    if (!choice) continue;
    if (others.every(({ value }) => value === choice.value)) return { choice };
    return {
      message: `${JSON.stringify(text)} is ambiguous. Give the value of one of ${listed([choice, ...others])}`,
    };
  }
  return { message: `must be ${describeChoices(choices, text)}` };
}
