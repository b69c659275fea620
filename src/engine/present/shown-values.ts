// An agent's arguments and a site's answers, as text for a person.
import { isObject } from '../../core/json.js';
import { MASK, maskArguments } from '../../core/secrets/mask.js';
import type { Arguments } from '../../core/tool.js';

const DOTS = '••••••••';
/** Laying out more would freeze the page. */
const MAX_VALUE = 50_000;
const MAX_ANSWER = 1200;
/** Characters that draw nothing or reorder their neighbours, and so could disguise a value. */
const DECEPTIVE = /[^\P{Cc}\t\n\r]|[\u200B\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E007F}]/gu;

function textOf(value: unknown): string {
  const text =
    typeof value === 'string' ? value : (JSON.stringify(value, null, 1)?.replace(/\n */g, ' ') ?? '');
  const rest = text.length > MAX_VALUE ? ` … (+${text.length - MAX_VALUE})` : '';
  // Blank lines could push the rest of a value out of view.
  return (
    text
      .slice(0, MAX_VALUE)
      .replace(/\s{8,}/g, ' … ')
      .replace(DECEPTIVE, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`) + rest
  );
}

/** Each argument's name and value, with secrets masked. */
export const shownArguments = (input: Arguments, secretKeys?: string[]): [name: string, value: string][] =>
  Object.entries(maskArguments(input, secretKeys)).map(([key, value]) => [
    textOf(key),
    value === MASK ? DOTS : textOf(value),
  ]);

export const linesOf = (lead: string, input: Arguments, secretKeys?: string[]): string =>
  [lead, ...shownArguments(input, secretKeys).map((pair) => pair.join(': '))].filter(Boolean).join('\n');

/** The sentences in a JSON answer. The rest of it is meant for programs. */
function sentencesIn(json: unknown, isMessage = false): string[] {
  if (typeof json === 'string') return isMessage ? [json] : [];
  if (!isObject(json) && !(isMessage && Array.isArray(json))) return [];
  return Object.entries(json).flatMap(([key, member]) =>
    sentencesIn(
      member,
      /^(message|msg|detail|errors?|reason)$/i.test(key) ||
        (isMessage && !/^(code|type|path|field)$/.test(key)),
    ),
  );
}

/** An answer without the reader's Markdown. */
export function plainAnswer(text: string, data: unknown): string {
  const isJson = data !== undefined && /^\s*[{[]/.test(text) && /[}\]]\s*$/.test(text) && !/\]\(/.test(text);
  if (isJson) return sentencesIn(data).join('\n').slice(0, MAX_ANSWER);
  return text
    .slice(0, MAX_ANSWER * 4)
    .replace(/^(```.*|\|?( ?:?-+:? ?\|)+ ?-*|-{3,})$/gm, '')
    .replace(/^\|(.*)\|$/gm, (_, row: string) =>
      row
        .split(/(?<!\\)\|/)
        .map((cell) => cell.trim())
        .filter(Boolean)
        .join(', '),
    )
    .replace(/!?(?<!\\)\[((?:\\.|[^\]\n])*)\](\(\S*\))?/g, (whole, words: string) =>
      whole === MASK ? whole : words,
    )
    .replace(/^(#+ |(> ?)+)|(?<!\\)(\*\*|~~|`)/gm, '')
    .replace(/^( *)- /gm, '$1• ')
    .replace(/\\([^a-z\d\s])/gi, '$1')
    .replace(/\n{2,}/g, '\n')
    .trim()
    .slice(0, MAX_ANSWER);
}
