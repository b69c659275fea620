// The words by which a control tells what it does, in English and the commonest other languages of the web.
// Each pattern is tested against the output of `plainWords`.

const anyOf = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join('|')})`;
const whole = (words: string): RegExp => new RegExp(`^${anyOf(words)}$`);
const first = (words: string): RegExp => new RegExp(`^${anyOf(words)}( |$)`);
const anywhere = (words: string): RegExp => new RegExp(`(^| )${anyOf(words)}( |$)`);

const LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

/** Lower-case words without accents or punctuation, from prose, `camelCase` or a path. */
export function plainWords(text: string): string {
  // Most captions and paths need no more than this.
  if (/^[A-Za-z][a-z\d]*( [A-Za-z\d][a-z\d]*)*$/.test(text)) return text.toLowerCase();
  return text
    .slice(0, 300)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .normalize('NFC')
    .replace(/[ßæœøłđı]/g, (letter) => LETTERS[letter]!)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** A button that says nothing of what its form does. */
export const SAYS_NOTHING =
  whole(`submit( query| form)?, go, ok(ay)?, yes( .*)?, continue, next( step)?, proceed, done,
  finish, confirm, ja, oui, si, weiter, los, suivant, continuer, valider, siguiente, continuar, aceptar, avanti`);

/** A button that names an action, but not its object. */
export const BARE_VERB =
  whole(`save( changes| settings)?, send, apply, update, add, create, edit, change, delete, remove,
  upload, set, post, (ab)?senden, speichern, loschen, envoyer, enregistrer, supprimer, enviar, guardar, eliminar,
  invia, salva, opslaan, verzenden`);

/** A button that leaves its form unsent, or steps back. */
export const BACKS_OUT =
  whole(`cancel, no( .*)?, back, previous, close, reset, clear, dismiss, abbrechen, nein, zuruck,
  annuler, non, retour, cancelar, annulla`);

/** A heading that says what is done below it. */
export const STARTS_WITH_VERB =
  first(`add, new, create, edit, change, update, delete, remove, rename, move, transfer,
  contact, send, write, leave, post, reply, ask, request, report, book, reserve, order, buy, pay, check out, checkout,
  apply, register, sign, log, join, subscribe, unsubscribe, invite, upload, import, export, reset, confirm, cancel, track, set, insert, alter`);

export const SEARCHES = new RegExp(
  `${
    anywhere(`(quick|site)?search(form|box|bar|submit)?, find, look ?up, filters?, sort, suchen?, filtern, recherche[r]?,
  chercher, filtr(er|ar|a), buscar?, busqueda, pesquisar?, (ri)?cerca, zoek(en)?, szukaj, sok, sog, haku, hledat, поиск, наити`)
      .source
  }|検索|搜索|搜尋|검색`,
);

export const SIGNS_IN =
  anywhere(`(log|sign) ?(in|on), sessions?, anmelden, einloggen, connexion, se connecter,
  iniciar sesion, acceder, entrar, accedi, inloggen`);

export const SIGNS_UP = anywhere(`sign ?up, regist\\w+, create, join, delete, change, inscri\\w+`);

const SIGN_OUT = `(log|sign) ?(out|off), abmelden, ausloggen, deconnexion, se deconnecter, cerrar sesion, uitloggen`;
export const SIGNS_OUT = whole(SIGN_OUT);

const CHANGES = `${SIGN_OUT}, delete, del, destroy, remove, erase, purge, (un)?trash, unsubscribe, revoke, (de)?activate,
  disable, enable, (un)?approve, reject, cancel, (up|down)?vote, (un)?follow, (un)?watch, toggle, rollback,
  add to (cart|basket), loschen, supprimer, eliminar, borrar`;
/** A whole part of a URL that names a change. */
export const IS_CHANGE = whole(
  `(do |user |account )?${anyOf(CHANGES)}( (all|account|user|item|post|comment|selected))?`,
);
/** Words that no search button has. */
export const COMMITS =
  anywhere(`${CHANGES}, pay, buy, purchase, order now, place order, check ?out, donate, subscribe, save,
  send, post, add, create, update, replace, transfer, book now, reserve, kaufen, bestellen, bezahlen, payer, acheter,
  commander, pagar, comprar`);
