import { showCallState } from './element-states.js';
import { announce } from './history.js';
import { CALL_SECONDS, WAITING_SECONDS } from '../limits.js';
import type { Outcome } from '../outcome.js';
import type { Registry } from '../registry/registry.js';
import type { CallContext, CallOptions, CallRecord, Progress, Question, Tool } from '../tool.js';
import { rising } from '../wire/progress.js';

/** Beyond this a timer overflows and fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

const unfinished = new Set<RunningCall>();

function interruptAll(): void {
  for (const call of unfinished) call.interrupt('The page was closed or left.');
}

let hearsUnload = false;

/** The life of one call: its clock, its signal, and whether anything has gone out. */
export class RunningCall implements CallContext {
  readonly record: CallRecord;
  /** The library's own element that declares the tool. */
  readonly element?: HTMLElement;
  cutShort?: Outcome;
  hasBegun = false;
  wasSent = false;
  /** Why the call ended before its tool answered. */
  interruption?: string;
  onInterrupt?: (reason: string) => void;
  readonly #registry: Registry;
  readonly #tool: Tool;
  readonly #options: CallOptions;
  readonly #report: (progress: Progress) => void;
  readonly #cancel = (): void => {
    const reason: unknown = this.#options.signal?.reason;
    this.interrupt(typeof reason === 'string' && reason ? reason : 'The caller cancelled the call.');
  };
  #controller?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(registry: Registry, tool: Tool, record: CallRecord, options: CallOptions) {
    this.#registry = registry;
    this.#tool = tool;
    this.record = record;
    if (tool.source === 'element') this.element = tool.element as HTMLElement | undefined;
    this.#options = options;
    this.#report = rising(options.onProgress);
    if (!hearsUnload) addEventListener('pagehide', interruptAll, true);
    hearsUnload = true;
    unfinished.add(this);
    registry.running.set(record, (reason) => (reason ? this.interrupt(reason) : this.#cancel()));
    this.#startClock(false);
    if (this.element) showCallState(this.element, record);
    if (options.signal?.aborted) this.#cancel();
    else options.signal?.addEventListener('abort', this.#cancel);
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.interruption) this.#controller.abort(new DOMException(this.interruption, 'AbortError'));
    return this.#controller.signal;
  }

  interrupt(reason: string): void {
    if (this.interruption) return;
    this.interruption = reason;
    this.onInterrupt?.(reason);
    this.#controller?.abort(new DOMException(reason, 'AbortError'));
  }

  progress(progress: Progress): void {
    if (unfinished.has(this)) this.#report(progress);
  }

  setWaiting(waiting: boolean): void {
    if (!unfinished.has(this)) return;
    this.#startClock(waiting);
    this.record.state = waiting ? 'waiting' : 'running';
    if (this.element) showCallState(this.element, this.record);
    announce(this.#registry, this.record);
    if (waiting) this.progress({ progress: 0, message: 'Waiting for the person at the browser.' });
  }

  markSent(): void {
    if (this.interruption) this.signal.throwIfAborted();
    this.wasSent = true;
  }

  reportQuestion(question: Question): void {
    this.#options.onQuestion?.(question);
  }

  /** The caller has had an answer, so its signal no longer ends the call. */
  outliveCaller(): void {
    this.#options.signal?.removeEventListener('abort', this.#cancel);
  }

  end(): void {
    clearTimeout(this.#timer);
    this.outliveCaller();
    unfinished.delete(this);
    if (this.element) showCallState(this.element, this.record, true);
    this.#registry.running.delete(this.record);
  }

  #startClock(waiting: boolean): void {
    const seconds = this.#tool.timeout ?? (waiting ? WAITING_SECONDS : CALL_SECONDS);
    const reason = `Timed out after ${seconds} seconds${waiting ? ' of waiting for the person' : ''}.`;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.interrupt(reason), Math.min(seconds * 1000, MAX_TIMER_MS));
  }
}
