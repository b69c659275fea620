/** What separates the next text from the last. Of several in a row the widest counts. */
export const Gap = { none: 0, space: 1, line: 2, paragraph: 3 } as const;
export type Gap = (typeof Gap)[keyof typeof Gap];

/** Deeper lists and quotes are indented no further, so that the output grows no faster than the page. */
const MAX_INDENT = 40;

/** Builds Markdown in one pass. Gaps and opening marks wait for text, so empty elements leave nothing behind. */
export class Writer {
  /** While above 0, everything stays on one line, as in a link, a heading or a table cell. */
  oneLine = 0;
  readonly #parts: string[] = [];
  #gap: Gap = Gap.none;
  #indent = '';
  /** The indentation that the current line begins with, which precedes any list marker. */
  #lineIndent?: string;
  #opening: string[] = [];

  /** Grows with each write. */
  get position(): number {
    return this.#parts.length;
  }

  get startsLine(): boolean {
    return !this.#opening.length && (this.#gap >= Gap.line || !this.#parts.length);
  }

  gap(gap: Gap): void {
    // A list item's first paragraph belongs on the line of its marker.
    const widest = this.oneLine || (this.#opening.length && this.#lineIndent !== undefined) ? Gap.space : Gap.paragraph;
    this.#gap = Math.max(this.#gap, Math.min(gap, widest)) as Gap;
  }

  write(text: string): void {
    if (!text) return;
    const indent = this.#lineIndent ?? this.#indent;
    if (!this.#parts.length) this.#parts.push(indent);
    else if (this.#gap === Gap.space) this.#parts.push(' ');
    else if (this.#gap) this.#parts.push(this.#gap === Gap.line ? '\n' : '\n\n', indent);
    if (this.#opening.length) this.#parts.push(this.#opening.splice(0).join(''));
    this.#parts.push(text);
    this.#gap = Gap.none;
    this.#lineIndent = undefined;
  }

  /** Puts `before` ahead of the next text. The returned function ends the span, with `after` if it had any text. */
  span(before: string): (after?: string) => void {
    const start = this.position;
    this.#opening.push(before);
    return (after = '') => {
      if (this.position > start) this.#parts.push(after);
      else this.#opening.pop();
    };
  }

  /** Starts a list item or a quote: `marker` on its first line, `indent` on the others. The returned function ends it. */
  nest(marker: string, indent: string): () => void {
    const [outer, outerLine, start] = [this.#indent, this.#lineIndent, this.position];
    this.#lineIndent ??= outer;
    if (outer.length < MAX_INDENT) this.#indent += indent;
    const end = this.span(marker);
    return () => {
      end();
      this.#indent = outer;
      if (this.position === start) this.#lineIndent = outerLine;
    };
  }

  toString(): string {
    return this.#parts.join('');
  }
}
