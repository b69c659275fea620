import { topOf } from '../../dom/submitting.js';
import { divertSubmitMethod, swallowSubmits } from './submit-events.js';

export interface HeldSubmits {
  /** The page tried to submit by itself, as a select with `onchange="form.submit()"` does. */
  byPage: boolean;
  /** The person submitted, which is never held back. */
  byPerson: boolean;
}

/** Until `signal` aborts, keeps a page from sending a form that is only partly filled. */
export function holdSubmits(form: HTMLElement, signal: AbortSignal): HeldSubmits {
  const held: HeldSubmits = { byPage: false, byPerson: false };
  let gesture: Event | undefined;
  /** A person's submit comes out of their click or key, within a moment of it. */
  const holds = (): boolean => {
    const isPersons = gesture !== undefined && performance.now() - gesture.timeStamp < 250;
    held[isPersons ? 'byPerson' : 'byPage'] = true;
    return !isPersons;
  };
  const options = { capture: true, signal };
  const top = topOf(form);
  const noteGesture = (event: Event): void => {
    if (
      event.isTrusted &&
      ((event as KeyboardEvent).key ?? 'Enter') === 'Enter' &&
      (event.target as HTMLInputElement).closest?.('form') === form
    ) {
      gesture = event;
    }
  };
  for (const type of ['click', 'keydown']) top.addEventListener(type, noteGesture, options);
  swallowSubmits(form, signal, holds);
  divertSubmitMethod(form, signal, holds);
  return held;
}
