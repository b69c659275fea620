const MAX_REMEMBERED = 200;
const warned = new Set<string>();

/** One line of a page's text, without the characters that control a terminal or reorder what it shows. */
export const asText = (line: string): string => line.replace(/[^\P{Cc}\t]|\p{Bidi_Control}/gu, ' ');

/** Writes to stderr, since stdout belongs to MCP. */
export const log = (message: string): void =>
  console.error(`webmcp-elements: ${asText(message).slice(0, 1000)}`);

/** Logs each message once, since a refused page dials again and again. */
export function warnOnce(message: string): void {
  if (warned.has(message) || warned.size >= MAX_REMEMBERED) return;
  warned.add(message);
  log(message);
}
