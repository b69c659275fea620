/** A cut moves back by at most this share of the length to fall between lines or words. */
const SLACK = 0.2;

const splitsPair = (text: string, index: number): boolean =>
  index > 0 && text.codePointAt(index - 1)! > 0xffff;

/** Where the part of `text` that begins at `offset` starts and ends. */
export function partOf(text: string, maxLength: number, offset: number): { start: number; end: number } {
  const start = Math.min(splitsPair(text, offset) ? offset - 1 : offset, text.length);
  const limit = start + Math.max(Math.floor(maxLength), 1);
  if (limit >= text.length) return { start, end: text.length };
  const earliest = limit - Math.floor(maxLength * SLACK);
  const tail = text.slice(earliest, limit);
  const afterBreak = tail.lastIndexOf('\n') + 1 || tail.lastIndexOf(' ') + 1;
  if (afterBreak) return { start, end: earliest + afterBreak };
  if (!splitsPair(text, limit)) return { start, end: limit };
  return { start, end: limit - 1 > start ? limit - 1 : limit + 1 };
}

/**
 * At most `maxLength` characters of `text`, followed by a note if there is more.
 * Pass `offset`, even 0, only if the reader can ask for the rest: the note then says how.
 */
export const cut = (text: string, maxLength: number, offset?: number): string =>
  cutAt(text, partOf(text, maxLength, offset ?? 0), offset);

/** Like `cut`, for a part whose bounds are known. */
export function cutAt(text: string, { start, end }: { start: number; end: number }, offset?: number): string {
  if (start && start === text.length) {
    return `[Nothing at offset ${offset}: the text has ${text.length} characters.]`;
  }
  const part = text.slice(start, end);
  if (end === text.length) return part;
  return `${part}\n\n[Cut at ${end} of ${text.length} characters.${offset === undefined ? '' : ` Call again with offset ${end} for more.`}]`;
}
