// What a sentence says of how an action went.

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
  /\b(must|please|should|needs?|if|only|before|another|someone|spam|drafts?|last|ago|muss|bitte|entwurf|doit|veuillez|debe)\b|\?|[.!] \S/i;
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
