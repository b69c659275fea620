// Delays a script's navigation, so that an answer can leave the page first.
import { patch } from '../../dom/patch.js';
import { matches } from '../../dom/tree.js';

/** What these add to a request, a script's own navigation could not repeat. */
const NOT_REPEATABLE = 'form,button,input,[rel~=noreferrer],[referrerpolicy],[ping]';

/** For a form that a script has just submitted, the function that posts the same again. */
const reposters = new WeakMap<Element, (url: string) => void>();

function reposterOf(form: HTMLFormElement, entries: FormData): (url: string) => void {
  const copy = Node.prototype.cloneNode.call(form) as HTMLFormElement;
  copy.onformdata = ({ formData }) => entries.forEach((value, name) => formData.append(name, value));
  return (action) => {
    // The shadow root keeps the page's `formdata` listeners from adding their entries twice.
    const host = document.documentElement.appendChild(document.createElement('span'));
    host.attachShadow({ mode: 'closed' }).append(Object.assign(copy, { action, hidden: true }));
    copy.submit();
  };
}

/** Until `signal` aborts, notes what each `form.submit()` sends. Chromium's `navigate` event reads the form anew, after it may have changed. */
export function noteScriptedSubmits(signal: AbortSignal): void {
  patch(
    HTMLFormElement.prototype,
    'submit',
    signal,
    (submit) =>
      function () {
        const note = ({ formData }: FormDataEvent): unknown =>
          reposters.set(this, reposterOf(this, formData));
        this.addEventListener('formdata', note, { capture: true });
        submit.call(this);
        this.removeEventListener('formdata', note, { capture: true });
      },
  );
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

/** Holds the navigation back if it can be made again exactly, and gives the function that lets it go ahead. */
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
