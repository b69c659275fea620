import type { Arguments } from './tool.js';

/** Fired before a tool runs. A listener may answer in its place. */
export class ToolCallEvent extends Event {
  readonly name: string;
  readonly arguments: Arguments;
  /** Aborts when the caller gives up or time runs out. */
  declare readonly signal: AbortSignal;
  /** What a listener passed to `respondWith`. */
  response?: { value: unknown };

  constructor(type: string, name: string, input: Arguments, call: { readonly signal: AbortSignal }) {
    super(type, { cancelable: true, bubbles: true, composed: true });
    this.name = name;
    this.arguments = input;
    // Most calls never need a signal, and making one is a measurable part of a call.
    Object.defineProperty(this, 'signal', { get: () => call.signal });
  }

  /** Answers with a value or a promise of one. After `preventDefault()`, a `toolcall` listener may also call it later. */
  respondWith(value: unknown): void {
    this.preventDefault();
    this.response = { value };
    this.onresponse?.(value);
  }

  /** @internal */
  onresponse?: (value: unknown) => void;
}
