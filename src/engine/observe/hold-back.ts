// Delays a script's navigation, so that an answer can leave the page first.
import { emptyCopyOf, submitAsItWas, wrapSubmitMethod } from '../../dom/submitting.js';
import { matches } from '../../dom/tree.js';

/** What these add to a request, a script's own navigation could not repeat. */
const NOT_REPEATABLE = 'form,button,input,[rel~=noreferrer],[referrerpolicy],[ping]';

/** For a form that a script has just submitted, the function that posts the same again. */
const reposters = new WeakMap<Element, (url: string) => void>();

/**
 * Until `signal` aborts, notes what each `form.submit()` sends.
 * Chromium's `navigate` event reads the form anew, after it may have changed.
 */
export function noteScriptedSubmits(signal: AbortSignal): void {
  wrapSubmitMethod(signal, (form, submit) => {
    const note = ({ formData }: FormDataEvent): void => {
      const copy = emptyCopyOf(form);
      reposters.set(form, (action) => submitAsItWas(copy, formData, { action }));
    };
    form.addEventListener('formdata', note, { capture: true });
    submit();
    form.removeEventListener('formdata', note, { capture: true });
  });
}

/** The function that starts the same navigation again, if there is an exact one. */
function repeaterOf(event: NavigateEvent): (() => void) | undefined {
  const { formData, navigationType, sourceElement: source, destination } = event;
  if (formData) {
    const repost = source ? reposters.get(source) : undefined;
    return repost && reposters.delete(source!) ? () => repost(destination.url) : undefined;
  }
  if (navigationType === 'traverse' || (source && matches(source, NOT_REPEATABLE))) return undefined;
  if (navigationType === 'reload') return () => location.reload();
  return () => location[navigationType === 'replace' ? 'replace' : 'assign'](destination.url);
}

/**
 * Holds the navigation back if it can be made again exactly, and gives the function that lets it go ahead.
 */
export function holdBack(event: NavigateEvent): (() => void) | undefined {
  const repeat = event.cancelable && !event.userInitiated && repeaterOf(event);
  if (!repeat) return undefined;
  event.preventDefault();
  // A later navigation replaces an earlier one.
  const held = new AbortController();
  const supersede = ({ destination }: NavigateEvent): void => void (destination.sameDocument || held.abort());
  navigation.addEventListener('navigate', supersede, { signal: held.signal });
  return () => {
    if (held.signal.aborted) return;
    held.abort();
    repeat();
  };
}
