import type { CallRecord } from '../tool.js';

interface Shown {
  states: CustomStateSet;
  calls: Set<CallRecord>;
}

/** An element gives out its internals only once. */
const shown = new WeakMap<Element, Shown>();

/**
 * Keeps `:state(active)` and `:state(waiting)` of a tool's element in step with a call that has begun or
 * changed state.
 */
export function showCallState(element: HTMLElement, call: CallRecord, hasEnded = false): void {
  if (!shown.has(element)) shown.set(element, { states: element.attachInternals().states, calls: new Set() });
  const { states, calls } = shown.get(element)!;
  calls[hasEnded ? 'delete' : 'add'](call);
  states.clear();
  for (const { state } of calls) {
    states.add('active');
    if (state === 'waiting') states.add(state);
  }
}
