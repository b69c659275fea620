/** A text with some of its escapes undone. */
export interface Reading {
  text: string;
  /** Where an index of `text` lies in the original. */
  origin(index: number): number;
}

type Decoder = [escape: RegExp, decode: (found: string) => string];

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const utf8 = /* @__PURE__ */ new TextDecoder();

const DECODERS: Decoder[] = [
  // JSON and Markdown.
  [
    /\\(u[\da-fA-F]{4}|[^])/g,
    (found) =>
      found.length > 2
        ? String.fromCharCode(parseInt(found.slice(2), 16))
        : (CONTROLS[found[1]!] ?? found[1]!),
  ],
  // URLs and forms, one character at a time.
  [
    /%[c-f][\da-f](%[89ab][\da-f]){1,3}|%[0-7][\da-f]/gi,
    (found) => utf8.decode(Uint8Array.from(found.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  ],
  // HTML that an answer quotes.
  [
    /&(amp|lt|gt|quot|apos|#\d{1,4}|#x[\da-fA-F]{1,4});/g,
    (found) => ENTITIES[found.slice(1, -1)] ?? String.fromCharCode(Number(`0${found.slice(2, -1)}`)),
  ],
];

function decoded({ text, origin }: Reading, [escape, decode]: Decoder): Reading[] {
  if (text.search(escape) < 0) return [];
  const origins = new Uint32Array(text.length + 1);
  let [read, written] = [0, 0];
  const result = text.replace(escape, (found: string, ...rest: unknown[]) => {
    const start = rest.at(-2) as number;
    const plain = decode(found);
    while (read < start) origins[written++] = read++;
    origins.fill(start, written, (written += plain.length));
    read += found.length;
    return plain;
  });
  while (read <= text.length) origins[written++] = read++;
  return [{ text: result, origin: (index) => origin(origins[index]!) }];
}

/**
 * The text as it stands, then with each kind of escape undone, to a depth of two:
 * a URL inside JSON, or JSON inside JSON.
 */
export function* readingsOf(text: string): Generator<Reading> {
  const original: Reading = { text, origin: (index) => index };
  yield original;
  for (const outer of DECODERS) {
    for (const once of decoded(original, outer)) {
      yield once;
      for (const inner of DECODERS) yield* decoded(once, inner);
    }
  }
}
