/**
 * The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
 */
function editDistance(one: string, other: string): number {
  const rows = [Array.from({ length: other.length + 1 }, (_, column) => column)];
  for (let row = 1; row <= one.length; row++) {
    const [above, current] = [rows[row - 1]!, [row]];
    for (let column = 1; column <= other.length; column++) {
      const isSwap = row > 1 && one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      current[column] = Math.min(
        above[column]! + 1,
        current[column - 1]! + 1,
        above[column - 1]! + Number(one[row - 1] !== other[column - 1]),
        isSwap ? rows[row - 2]![column - 2]! + 1 : Infinity,
      );
    }
    rows.push(current);
  }
  return rows[one.length]![other.length]!;
}

const lettersOf = (word: string): string => word.toLowerCase().replace(/[-_]/g, '');

/**
 * The known word that `written` is most likely a misspelling of, if any is near. Hyphens and case are
 * ignored.
 */
export function nearestSpelling(written: string, known: string[]): string | undefined {
  const letters = lettersOf(written);
  const allowed = letters.length > 5 ? 2 : 1;
  return known
    .filter((word) => Math.abs(lettersOf(word).length - letters.length) <= allowed)
    .map((word) => ({ word, distance: editDistance(letters, lettersOf(word)) }))
    .filter(({ distance }) => distance <= allowed)
    .sort((one, other) => one.distance - other.distance)[0]?.word;
}
