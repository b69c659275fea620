// What an element's markup says it is, in words that frameworks share.

/** `alert` asks for attention without saying why. `plain` is any other message. */
export type MarkedAs = 'error' | 'warning' | 'success' | 'alert' | 'plain';

const MEANINGS: [MarkedAs, RegExp][] = [
  [
    'error',
    / (err|errors?|error(list|note|msg|message|box|text)|invalid|not valid|fail|failed|failure|danger|negative|critical|destructive|wp die|fehler|erreur|errore|erro|fout) /,
  ],
  ['warning', / (warn|warnings?|caution) /],
  ['success', / (success|successful|positive|thanks|thank ?you) /],
  [
    'plain',
    / (info|information|primary|secondary) .*(alert|notice)| (alert|notice) .*\b(info|primary|secondary) /,
  ],
  // A widget's hint for screen readers.
  ['plain', /^(?=.* (hidden|sr only) )(?!.* alert ).* (status|log) /],
  ['alert', / (alert|assertive) /],
  [
    'plain',
    / (notices?|flash|flashes|messages?|messagelist|msg|toast|snackbar|notification|callout|feedback|status|polite) /,
  ],
];
/**
 * Classes that only paint, that apply in some state (`invalid:border-red`), that name a post's topic, or that
 * deny.
 */
const IDLE_CLASS =
  /^((has-)?(text|bg|border|fg|color|ring|fill)|btn|button|icon|fa|tag|category|no|is-not)-|[:[]/;
/** The state of some item, such as an order in a list, and no message about this action. */
const BADGE = / (badge|label|tag|chip|pill|btn|button|icon|tooltip) /;
/** Names that have a word for an error in them, and are about something else. */
const NO_MESSAGE =
  / (danger zone|error boundary|without errors?) |^(?=.* (negative|positive) ).* (amount|balance|price|trend) /;
const TONE_ATTRIBUTE =
  /^(data-.*(type|status|state|kind|variant|severity|level|tone|theme|colou?r)|variant|severity|kind|role|aria-live)$/;

function wordsOf(element: Element): string {
  let words = '';
  // `attributes` would make an object for each element and each attribute.
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name) ?? '';
    if (name === 'class') {
      words += ` ${value
        .split(/\s+/)
        .filter((token) => !IDLE_CLASS.test(token))
        .join(' ')}`;
    } else if (name === 'id' || TONE_ATTRIBUTE.test(name)) words += ` ${value}`;
    else if (name.startsWith('data-') && /^(true)?$/.test(value)) words += ` ${name}`;
  }
  return (
    words &&
    `${words
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .replace(/[^a-z]+/g, ' ')} `
  );
}

/** One word, such as "failed", in a row of a table or a list. */
const isStateOfRecord = (element: Element, words: string): boolean =>
  / (status|state) /.test(words) &&
  element.matches('td,:is(td,li) *') &&
  !/\S\s+\S/.test(element.textContent);

/** What kind of message the element's role, classes, id and data attributes say it is, if any. */
export function markedAs(element: Element): MarkedAs | undefined {
  const words = wordsOf(element);
  const meaning =
    words && !NO_MESSAGE.test(words) ? MEANINGS.find(([, pattern]) => pattern.test(words))?.[0] : undefined;
  const isBadge =
    meaning &&
    !element.matches('[role=alert],[role=status]') &&
    ((BADGE.test(words) && !element.closest('form')) || isStateOfRecord(element, words));
  return isBadge ? undefined : (meaning ?? (element.localName === 'output' ? 'plain' : undefined));
}
