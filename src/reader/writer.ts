/** What separates the next text from the last. Of several in a row the widest counts. */
export const Gap = { none: 0, space: 1, line: 2, paragraph: 3 } as const;
export type Gap = (typeof Gap)[keyof typeof Gap];

const SEPARATORS = ['', ' ', '\n', '\n\n'];
/** Deeper lists and quotes are indented no further, so that the output grows no faster than the page. */
const MAX_INDENT = 40;

/**
 * Builds Markdown and its plain text in one pass.
 * Gaps and opening marks wait for text, so empty elements leave nothing behind.
 */
export class Writer {
  markdown = '';
  plain = '';
  /** While above 0, everything stays on one line, as in a link, a heading or a table cell. */
  oneLine = 0;
  /** Counts the writes. */
  position = 0;
  #gap: Gap = Gap.none;
  #indent = '';
  /** Set while a list or quote marker waits: the indentation ahead of it. */
  #markerIndent?: string;
  #opening: { mark: string; inPlain: boolean }[] = [];

  get startsLine(): boolean {
    return !this.oneLine && !this.#opening.length && (this.#gap >= Gap.line || !this.position);
  }

  gap(gap: Gap): void {
    // A list item's first paragraph belongs on the line of its marker.
    const widest = this.oneLine || this.#markerIndent !== undefined ? Gap.space : Gap.paragraph;
    this.#gap = Math.max(this.#gap, Math.min(gap, widest)) as Gap;
  }

  write(markdown: string, plain = markdown): void {
    if (this.position++) this.#append(SEPARATORS[this.#gap]!, true);
    if (this.#gap >= Gap.line) this.markdown += this.#markerIndent ?? this.#indent;
    for (const { mark, inPlain } of this.#opening) this.#append(mark, inPlain);
    this.markdown += markdown;
    this.plain += plain;
    this.#opening.length = 0;
    this.#gap = Gap.none;
    this.#markerIndent = undefined;
  }

  #append(mark: string, inPlain: boolean): void {
    this.markdown += mark;
    if (inPlain) this.plain += mark;
  }

  /**
   * Puts `before` ahead of the next text.
   * The returned function ends the span, with `after` if it had any text.
   */
  span(before: string, after: string, inPlain = false): () => void {
    const start = this.position;
    this.#opening.push({ mark: before, inPlain });
    return () => (this.position > start ? this.#append(after, inPlain) : this.#opening.pop());
  }

  /**
   * Starts a list item or a quote:
   * `marker` on its first line, `indent` on the others. The returned function ends it.
   */
  nest(marker: string, indent: string): () => void {
    const [outer, outerMarker, start] = [this.#indent, this.#markerIndent, this.position];
    this.#markerIndent ??= outer;
    if (outer.length < MAX_INDENT) this.#indent += indent;
    const end = this.span(marker, '');
    return () => {
      end();
      this.#indent = outer;
      if (this.position === start) this.#markerIndent = outerMarker;
    };
  }
}
