/**
 * Characters that draw nothing, and so can carry text that only a model reads.
 * Joiners stay, and so do the tags of a flag.
 */
const INVISIBLE =
  /(\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F})|[^\P{Cc}\s]|[\u00AD\u200B\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E007F}]/gu;
const BEYOND_ASCII = /[^\t-\r -~]/;

export const withoutInvisible = (text: string): string =>
  BEYOND_ASCII.test(text) ? text.replace(INVISIBLE, '$1') : text;

export const collapse = (text: string): string =>
  /[^ -~]| {2}/.test(text) ? withoutInvisible(text).replace(/\s+/g, ' ') : text;

/**
 * Keeps a page's text from passing for a link, a heading, a quote, a table or a code fence.
 * Other marks stay as they are, to be read.
 */
export function escapeMarkdown(text: string, place: { inBrackets: boolean; startsLine: boolean }): string {
  if (!/[[\]\\]|^[#>|`~]/.test(text)) return text;
  const escaped = place.inBrackets ? text.replace(/[[\]\\]/g, '\\$&') : text.replaceAll('](', ']\\(');
  return place.startsLine ? escaped.replace(/^(#+( |$)|[>|]|```|~~~)/, '\\$&') : escaped;
}
