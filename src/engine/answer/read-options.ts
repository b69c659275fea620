/** How an author wants an answer read. */
export interface ReadOptions {
  /** Selector of what shows success. */
  result?: string;
  /** Selector of what shows a refusal. */
  error?: string;
  maxLength?: number;
}
