/** A paragraph up to this long is given whole. Of a longer list or table, only the lines that match are. */
const WHOLE_BLOCK = 300;
/** Of a line longer than twice this, only so much on each side of the match is given. */
const REACH = 400;

interface Passage {
  text: string;
  /** 1 to 6 for a heading. */
  level?: number;
  /** The lines without which it makes no sense: its heading, and its table's header. */
  context: Passage[];
}

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
const wordsIn = (query: string): string[] => folded(query).match(/\S+/g) ?? [];

/** Whether the text holds every word of `query`, whatever their case and accents. */
export function hasWords(text: string, query: string): boolean {
  const plain = folded(text);
  return wordsIn(query).every((word) => plain.includes(word));
}

const withoutAddresses = (markdown: string): string => markdown.replace(/\]\([^)\s]*\)/g, ']');

function passagesOf(markdown: string): Passage[] {
  const passages: Passage[] = [];
  let heading: Passage[] = [];
  for (const block of markdown
    .replace(/^#+ .*/gm, '\n\n$&\n\n')
    .split(/\n{2,}/)
    .filter(Boolean)) {
    const level = /^#{1,6}(?= )/.exec(block)?.[0].length;
    if (level) heading = [{ text: block, level, context: [] }];
    if (level || block.length <= WHOLE_BLOCK) {
      passages.push(level ? heading[0]! : { text: block, context: heading });
      continue;
    }
    let context = heading;
    // An indented line belongs to the item above it, and the rule of a table to its header.
    for (const text of block.split(/\n(?! |: |\| --- )/)) {
      const passage = { text, context };
      passages.push(passage);
      if (text.includes('\n| --- ')) context = [...heading, passage];
    }
  }
  return passages;
}

function around(text: string, word: string): string {
  if (text.length <= REACH * 2) return text;
  const words = text.split(' ');
  const at = Math.max(
    words.findIndex((each) => folded(each).includes(word)),
    0,
  );
  const [before, after] = [words.slice(0, at).join(' '), words.slice(at).join(' ')];
  const start = before.length > REACH ? `… ${before.slice(-REACH).replace(/^\S* /, '')}` : before;
  // Without spaces, as in Chinese, there is no telling where in the rest the match is.
  const end =
    after.length > REACH && words[at]!.length < REACH
      ? `${after.slice(0, REACH).replace(/ \S*$/, '')} …`
      : after;
  return `${start} ${end}`.trim();
}

/**
 * The passages that hold every word of `query`, each under its heading.
 * A heading that matches brings its whole section.
 */
export function findPassages(markdown: string, query: string): string {
  const [firstWord = ''] = wordsIn(query);
  const found = new Map<Passage, string>();
  let sectionLevel = 0;
  for (const passage of passagesOf(markdown)) {
    const { text, level, context } = passage;
    if (level && level <= sectionLevel) sectionLevel = 0;
    if (!sectionLevel && !hasWords(withoutAddresses(text), query)) continue;
    for (const outer of context) if (!found.has(outer)) found.set(outer, outer.text);
    found.set(passage, sectionLevel ? text : around(text, firstWord));
    // The page's own heading would bring the whole page.
    if (level && level > 1) sectionLevel ||= level;
  }
  return [...found.values()].join('\n');
}
