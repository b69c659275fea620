const MAX_REMEMBERED = 200;
const warned = new Set<string>();

/** Writes to stderr, since stdout belongs to MCP. Pages supply some of the text, so it may hold no terminal controls. */
export const log = (message: string): void =>
  console.error(`webmcp-elements: ${message.replace(/\p{Cc}/gu, ' ').slice(0, 1000)}`);

/** For what a page repeats each time it dials. */
export function warnOnce(message: string): void {
  if (warned.has(message) || warned.size >= MAX_REMEMBERED) return;
  warned.add(message);
  log(message);
}
