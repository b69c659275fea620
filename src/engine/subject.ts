/** How an author wants an answer read. */
export interface ReadOptions {
  /** Selector of what shows success. */
  result?: string;
  /** Selector of what shows a refusal. */
  error?: string;
  maxLength?: number;
  /** The call means only to show a page, though the address looks as if it acts. */
  isVisit?: boolean;
}

/** What every tool's spec says, whatever its kind. */
export interface Subject extends ReadOptions {
  name: string;
  description: string;
  title?: string;
  /** The markup that declares the tool. Its `text-*` attributes replace the words shown to the person. */
  element: Element;
  /** What the tool acts on, as the page is now. Empty once the tool has been withdrawn. */
  findTargets(): Element[];
  /** Selector, looked up near each of several targets, of the label of its `item`. */
  itemLabel?: string;
  readOnly?: boolean;
  consequential?: boolean;
  /** Seconds. */
  timeout?: number;
}
