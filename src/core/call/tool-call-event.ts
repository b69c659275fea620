import type { Arguments } from '../tool.js';

/** Fired before a tool runs. A listener may answer in its place. */
export class ToolCallEvent extends Event {
  readonly name: string;
  readonly arguments: Arguments;
  /** What a listener passed to `respondWith`. */
  response?: { value: unknown };
  readonly #call: { readonly signal: AbortSignal };

  constructor(type: string, name: string, input: Arguments, call: { readonly signal: AbortSignal }) {
    super(type, { cancelable: true, bubbles: true, composed: true });
    this.name = name;
    this.arguments = input;
    this.#call = call;
  }

  /** Aborts when the caller gives up or time runs out. */
  get signal(): AbortSignal {
    // Most calls never need a signal, and making one is a measurable part of a call.
    return this.#call.signal;
  }

  /**
   * Answers with a value or a promise of one.
   * After `preventDefault()`, a `toolcall` listener may also call it later.
   */
  respondWith(value: unknown): void {
    this.preventDefault();
    this.response = { value };
    this.onresponse?.(value);
  }

  /** @internal */
  onresponse?: (value: unknown) => void;
}
