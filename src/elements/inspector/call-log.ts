import { isToolResult } from '../../core/call/answer.js';
import { isObject } from '../../core/json.js';
import { HISTORY_CALLS } from '../../core/limits.js';
import type { Registry } from '../../core/registry/registry.js';
import { MASK } from '../../core/secrets/mask.js';
import { withStorage } from '../../core/storage.js';
import type { CallRecord, ToolResult } from '../../core/tool.js';
import { withLandingsJoined } from './landed-calls.js';
import { withoutSecrets } from './log-secrets.js';
import { textOf } from './result.js';

const STORAGE_KEY = 'webmcp-elements.calls';
/** 500 kB at two bytes each: a tenth of what browsers give the whole site. */
const MAX_STORED_CHARACTERS = 250_000;
const MAX_STORED_PART = 10_000;
/** A page that began to load this soon after the end of a call is taken to have been opened by it. */
const NAVIGATION_MS = 3000;

const CUT_NOTE = '(Only the start of the text was kept when the page was left.)';
const LEFT_NOTE = 'The page was left before the call ended.';
/** What the registry's history puts in the place of a large answer. */
const DROPPED_NOTE = /^\(\d+ characters, not kept\)$/;

export interface LoggedCall extends CallRecord {
  /** Set on the calls of earlier pages: the path of the page, and when it was opened. */
  page?: { path: string; opened: number };
}

/** Stays the same when an entry is read from storage again, or gains its outcome. */
export const keyOf = ({ timestamp, id }: LoggedCall): string => `${timestamp} ${id}`;

const textResult = (text: string, isError?: boolean): ToolResult => ({
  content: [{ type: 'text', text }],
  isError,
});

function toStored(call: LoggedCall): string {
  const stored = {
    page: { path: location.pathname, opened: performance.timeOrigin },
    ...withoutSecrets(call),
  };
  const { length } = JSON.stringify(stored.arguments);
  if (length > MAX_STORED_PART) stored.arguments = { omitted: `${length} characters` };
  if (stored.result && JSON.stringify(stored.result).length > MAX_STORED_PART) {
    const start = textOf(stored.result).slice(0, MAX_STORED_PART / 2);
    stored.result = textResult(`${start}\n${CUT_NOTE}`, stored.result.isError);
  }
  stored.result ??= textResult(LEFT_NOTE, true);
  return JSON.stringify({ ...stored, state: 'done' });
}

const isStoredCall = (call: unknown): call is Required<LoggedCall> =>
  isObject(call) &&
  [call.toolName, call.caller].every((text) => typeof text === 'string') &&
  [call.timestamp, call.duration ?? 0].every(
    (number) => typeof number === 'number' && Math.abs(number) < 1e15,
  ) &&
  isObject(call.page) &&
  isObject(call.arguments) &&
  isToolResult(call.result);

function readStored(): LoggedCall[] {
  try {
    const calls: unknown[] = JSON.parse(sessionStorage.getItem(STORAGE_KEY)!);
    // This page has its own calls, but not the outcomes that other pages read for them.
    return calls
      .filter(isStoredCall)
      .filter(({ page, continues }) => continues || page.opened !== performance.timeOrigin);
  } catch {
    // Nothing is stored, it is damaged, or this page may not use storage.
    return [];
  }
}

/** Whether the log has the answer as its caller got it, with nothing hidden or cut. */
export function isAnswerWhole(call: LoggedCall): boolean {
  const { result } = withoutSecrets(call);
  if (!result || JSON.stringify(result).includes(MASK)) return false;
  const text = textOf(result);
  return !text.endsWith(CUT_NOTE) && text !== LEFT_NOTE && !DROPPED_NOTE.test(text);
}

const logs = new WeakMap<Registry, CallLog>();

/** This page's calls, and those of the tab's earlier pages. */
export class CallLog {
  readonly #registry: Registry;
  #earlier: LoggedCall[];

  /** All the inspectors of a page share one log. */
  static of(registry: Registry): CallLog {
    if (!logs.has(registry)) logs.set(registry, new CallLog(registry));
    return logs.get(registry)!;
  }

  private constructor(registry: Registry) {
    this.#registry = registry;
    this.#earlier = readStored();
  }

  /** Oldest first. Pass one through `withoutSecrets` before it is shown. */
  get calls(): LoggedCall[] {
    // After "back", this page's calls are older than those of the pages in between.
    return withLandingsJoined([...this.#earlier, ...this.#registry.history])
      .sort((one, other) => one.timestamp - other.timestamp)
      .slice(-HISTORY_CALLS);
  }

  /**
   * The inspector's own call that brought the tab here, or during which a router replaced the page's body.
   * The person has not yet seen its answer.
   */
  get unseenCall(): LoggedCall | undefined {
    const last = this.calls.at(-1);
    if (last?.caller !== 'inspector') return undefined;
    const arrived = last.page ? Date.now() - performance.now() : Date.now();
    const ended = last.state === 'done' ? last.timestamp + (last.duration ?? 0) : arrived;
    return arrived - ended < NAVIGATION_MS ? last : undefined;
  }

  /** Saves the log whenever the page may be about to go, until `signal` aborts. */
  keepAcrossPages(signal: AbortSignal, onRestored: () => void): void {
    let isLeaving = false;
    const leave = (): void => {
      isLeaving = true;
      this.#save();
    };
    const restore = (): void => {
      this.#earlier = readStored();
      onRestored();
    };
    const comeBack = (): void => {
      isLeaving = false;
      restore();
    };
    const onRecord = (event: Event): void => {
      const wasCleared = (event as CustomEvent).detail === null;
      if (wasCleared) this.#earlier = [];
      // Leaving ends the running calls, possibly after the log was saved.
      if (wasCleared || isLeaving) this.#save();
    };
    addEventListener('pagehide', leave, { signal });
    addEventListener('pageshow', (event) => event.persisted && comeBack(), { signal });
    // The page before may save only after this one is shown.
    addEventListener('storage', ({ key }) => key === STORAGE_KEY && restore(), { signal });
    // A phone may discard a hidden tab with no pagehide.
    document.addEventListener('visibilitychange', () => document.hidden && this.#save(), { signal });
    this.#registry.addEventListener('record', onRecord, { signal });
    // A router that swaps the whole body takes the inspector with it.
    signal.addEventListener('abort', () => this.#save());
  }

  #save(): void {
    const kept: string[] = [];
    let room = MAX_STORED_CHARACTERS - 1;
    for (const call of this.calls.reverse()) {
      const json = toStored(call);
      room -= json.length + 1;
      if (room < 0) break;
      kept.push(json);
    }
    withStorage((storage) =>
      kept.length
        ? storage.setItem(STORAGE_KEY, `[${kept.reverse().join()}]`)
        : storage.removeItem(STORAGE_KEY),
    );
  }
}
