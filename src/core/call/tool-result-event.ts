import type { Outcome } from '../outcome.js';
import type { ToolCallEvent } from './tool-call-event.js';

/** Fired on a tool element when a call of its tool has ended. */
export class ToolResultEvent extends Event {
  readonly name: string;
  readonly outcome: Outcome;

  constructor(name: string, outcome: Outcome) {
    super('webmcp-result', { bubbles: true, composed: true });
    this.name = name;
    this.outcome = outcome;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'webmcp-call': ToolCallEvent;
    'webmcp-result': ToolResultEvent;
  }
}
