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
const BADGE = / (badge|label|tag|chip|pill|btn|button|icon|tooltip|amount|balance|price|trend|count) /;
/** Names that have a word for an error in them, and are about something else. */
const NO_MESSAGE = / (danger zone|error boundary|(report|without) errors?) /;
const STATE = / (status|state) /;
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

/** What kind of message the element's role, classes, id and data attributes say it is, if any. */
export function markedAs(element: Element): MarkedAs | undefined {
  const words = wordsOf(element);
  const meaning =
    words && !NO_MESSAGE.test(words) ? MEANINGS.find(([, pattern]) => pattern.test(words))?.[0] : undefined;
  const isBadge =
    meaning &&
    !element.matches('[role=alert],[role=status]') &&
    ((BADGE.test(words) && !element.closest('form')) ||
      (STATE.test(words) && element.matches('td,:is(td,li) *')));
  return isBadge ? undefined : (meaning ?? (element.localName === 'output' ? 'plain' : undefined));
}

const FAILURE_WORDS = new RegExp(
  [
    /\b(error|fail(ed|ure|s)?|could ?n[o'’]t|can ?n?[o'’]t|unable|invalid|incorrect|unsuccessful|insufficient)\b/,
    /\bnot (allowed|permitted|saved|sent|valid|found|available|enough|match|authori[sz]ed)\b/,
    /\b((no|not have) permission|timed out|(was|is) a problem)\b/,
    /\b(no longer|try again|went wrong|denied|declined|expired|sorry|oops|unfortunately|out of stock|sold out)\b/,
    /\b(already (been )?(taken|exists|in use|used|registered)|too (short|long|many|large|late)|limit (reached|exceeded))\b/,
    /\b(fehler|fehlgeschlagen|ungültig|(konnten?|kann) nicht|nicht möglich|mislukt|fout)\b/,
    /\b(erreur|impossible|pas pu|errore|non è stato|erro|não foi|no se (pudo|puede|ha podido))\b|échec/,
    /nie udało|ошибк|не удалось|失敗|エラー|できません|错误|失败|无法/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const SUCCESS_WORDS =
  /\b(successfully|erfolgreich|con éxito|correctamente|con successo|com sucesso)\b|avec succès|успешно/i;
const DONE_WORDS =
  /\b(saved|thanks|thank you|added|updated|created|deleted|removed|sent|done|booked|subscribed|gespeichert|erstellt|gelöscht|gesendet|danke?|merci|guardad[oa]s?|gracias|salvat[aeio]|grazie|opgeslagen|bedankt)\b|enregistré|(保存|送信|登録|更新)(し|され)ました|已(保存|提交)/i;
const DENIAL =
  /\b(not|no|never|already|but|nicht|keine?|bereits|aber|pas|mais|ya|pero|non|niet|geen)\b|n['’]t\b|déjà|già/i;
/** What is done may be someone else's doing, or less than was asked for. */
const RESERVATION =
  /\b(must|please|should|needs?|if|only|before|another|someone|spam|drafts?|muss|bitte|entwurf|doit|veuillez|debe)\b|\?|[.!] \S/i;
const MAX_DONE_LENGTH = 150;

/** A message may quote a title such as "Error handling". */
const withoutQuotes = (text: string): string => text.replace(/["“«„][^"”»“]*["”»“]/g, '');

/** These go with a success: a farewell, a caution, and what to do in case. */
const NO_FAILURE = /[Ss]orry to see you go|can ?not be undone|no longer (receive|get)|\bIf [^.!]*/g;

export const soundsLikeFailure = (text: string): boolean =>
  FAILURE_WORDS.test(withoutQuotes(text).replace(NO_FAILURE, ''));
export const soundsLikeSuccess = (text: string): boolean =>
  SUCCESS_WORDS.test(text) && !/\b(not|nicht|pas|no)\b/i.test(withoutQuotes(text));
/** Weaker than success: enough only to take the alarm out of `role="alert"`. */
export const soundsHarmless = (text: string): boolean =>
  DONE_WORDS.test(text) && !DENIAL.test(withoutQuotes(text));
/** One sentence that says, without reservation, that something was done. */
export const soundsDone = (text: string): boolean =>
  text.length < MAX_DONE_LENGTH && soundsHarmless(text) && !RESERVATION.test(withoutQuotes(text));
