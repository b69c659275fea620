// Knows why the page's code is running right now, which is how a request or a change is traced to a call.

/** What set some of the page's code going. */
export interface Cause {
  owner: object;
  /** How many timers lie between the owner's action and this code. */
  timers: number;
}

/** The cause of what the page does by itself, such as polling. */
export const ROUTINE: Cause = { owner: {}, timers: 0 };

/**
 * A cause ends after this many microtasks, which outlasts the promise chains of form libraries. Ending it
 * in a later task instead would let a timer that is already due run first, and pass for part of the action.
 */
const MICROTASKS = 400;
/** React and Vue's schedulers continue through a `MessageChannel` within this time. */
const SCHEDULER_MS = 150;
/** Resource Timing rounds its times. */
const CLOCK_SLACK_MS = 2;
const MAX_SPANS = 200;

interface Span {
  cause: Cause;
  from: number;
  to?: number;
  /** A real event runs microtasks after each listener, so its cause lasts for as long as its dispatch. */
  event?: Event;
}

const targets = new WeakMap<EventTarget, Cause | undefined>();
let spans: Span[] = [];
let current: Span | undefined;

function record(span: Span): Span {
  if (spans.push(span) > MAX_SPANS) spans.shift();
  return span;
}

/** Makes `cause` the reason for the code that runs from now until the end of this task. */
export async function enter(cause: Cause): Promise<void> {
  const span = (current = record({ cause, from: performance.now() }));
  for (let turn = 0; turn < MICROTASKS && current === span; turn++) await undefined;
  span.to = performance.now();
  if (current === span) current = undefined;
}

/** Makes `cause` the reason for whatever the listeners of this event do. */
export function enterEvent(cause: Cause, event: Event, dispatched: Promise<void>): void {
  const span = record({ cause, event, from: performance.now() });
  void dispatched.then(() => (span.to = performance.now()));
}

/** Makes `cause` the reason for whatever the listeners of this target do. */
export const causeOfEvents = (target: EventTarget, cause: Cause | undefined): void =>
  void targets.set(target, cause);

export function causeNow(): Cause | undefined {
  const running = current ?? spans.findLast(({ event }) => event?.eventPhase);
  const target = window.event?.target;
  if (running || !(target instanceof MessagePort)) return running?.cause ?? targets.get(target!);
  const since = performance.now() - SCHEDULER_MS;
  return spans.findLast(({ cause, to = Infinity }) => cause !== ROUTINE && to > since)?.cause;
}

/** For a request that is seen only afterwards. */
export const causeAt = (time: number): Cause | undefined =>
  spans.findLast(({ from, to = Infinity }) => time > from - CLOCK_SLACK_MS && time < to + CLOCK_SLACK_MS)
    ?.cause;

export function forgetCauses(): void {
  spans = [];
  current = undefined;
}
