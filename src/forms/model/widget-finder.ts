import { lazy } from '../../core/lazy.js';

type Finder = typeof import('../widgets/find/find-widgets.js');

/** What nearly every widget, row of fields and wizard has, and a plain form lacks. */
const SIGNS =
  '[tabindex],[contenteditable],iframe,[aria-haspopup],[aria-expanded],[aria-checked],[aria-autocomplete],[role=combobox],' +
  '[role=listbox],[role=button],[type=button],a[href^="#"],a[href^=javascript],a:not([href]),[readonly],select[multiple],' +
  ':is(select,textarea):is([style],[hidden]),[class*=drop],[class*=date i],[class*=pick],[class*=autoc],[class*=tag],[class*=step],' +
  '[type=hidden]+input:not([name]),input:not([name])+[type=hidden],[name*=date i]:not([type*=d]),[placeholder*=mm i],[placeholder*=date i],[data-date-format]';

/** Each lazy chunk has its own copy of this module, and all must see the one finder. */
const FINDER = Symbol.for('webmcp-elements.widget-finder');
const shared = globalThis as { [FINDER]?: Finder };
const load = lazy(async () => (shared[FINDER] ??= await import('../widgets/find/find-widgets.js')));

/** The finder if the form may have widgets and its code is here, else the download that brings it. */
export function widgetFinderFor(form: HTMLElement): { finder?: Finder; loading?: Promise<unknown> } {
  if (!form.querySelector(SIGNS) && !form.matches(SIGNS) && !/\b(mm\b|date|time\b)/i.test(form.textContent)) {
    return {};
  }
  if (shared[FINDER]) return { finder: shared[FINDER] };
  const loading = load();
  // Only some callers wait for it, and they report a failure.
  loading.catch(() => {});
  return { loading };
}
