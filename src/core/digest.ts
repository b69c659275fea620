/** FNV-1a, for telling texts apart without keeping them. It is not fit for secrets. */
export function digestOf(text: string): number {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return hash >>> 0;
}
