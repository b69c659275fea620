import type { CallContext } from '../../core/tool.js';
import { nameOf, type Control } from '../../dom/controls.js';
import { TOKEN_NAME } from '../model/listing.js';
import { showNotice, type NoticeContent } from '../../engine/present/notice.js';
import type { Submitted } from './submission.js';

export interface ShowOptions {
  /** The markup that declares the tool. */
  element: Element;
  stay?: boolean;
  consequential?: boolean;
}

const MAX_SHOWN = 1200;

/** The reader's Markdown, for a person. */
const plainText = (markdown: string): string =>
  markdown
    .replace(/!?\[([^\]\n]*)\]\(\S*\)/g, '$1')
    .replace(/^#+ |\*\*/gm, '')
    .replace(/\\([^\w\s])/g, '$1')
    .replace(/\n{2,}/g, '\n')
    .slice(0, MAX_SHOWN);

/** React mirrors its fields' text into their defaults, so there any text may be a draft. */
export const holdsDraft = (control: Control): boolean =>
  /^(text|textarea|search|email|tel|url)$/.test(control.type) &&
  Boolean(control.value) &&
  (control.value !== control.defaultValue || Object.hasOwn(control, 'value'));

/** Leaving the page would lose what the person has typed into another form. */
const hasDraftOutside = (form: HTMLFormElement): boolean =>
  [...document.querySelectorAll<Control>('textarea,input')].some(
    (control) => control.form !== form && holdsDraft(control) && control.checkVisibility(),
  );

/** A person would have got a new form with the answer. Where its tokens work only once, ours needs the new ones. */
function renewTokens(form: HTMLFormElement, page: Document): void {
  const twin = [...page.forms].find((other) => other.getAttribute('action') === form.getAttribute('action'));
  const tokensOf = (owner: HTMLFormElement | undefined): Control[] =>
    [...(owner?.querySelectorAll<Control>('[type=hidden]') ?? [])].filter((input) =>
      TOKEN_NAME.test(nameOf(input)),
    );
  const renewed = new Map(tokensOf(twin).map((input) => [nameOf(input), input.value]));
  for (const input of tokensOf(form)) input.value = renewed.get(nameOf(input)) ?? input.value;
}

/** Once the agent has its answer, shows the person the result of a request that we sent. Returns whether the tab will move. */
export function showResult(
  form: HTMLFormElement,
  submitted: Submitted,
  options: ShowOptions,
  context: CallContext,
): boolean {
  const { destination, outcome, page, download, redirected, shown } = submitted;
  if (!destination) return false;
  if (page) renewTokens(form, page);
  // Going there repeats the last request, which must be a GET that is safe to repeat.
  const isReachable = page && (redirected || (destination.method === 'get' && !options.consequential));
  const url = isReachable && outcome.status !== 'rejected' ? outcome.url : undefined;
  const moves =
    url !== undefined &&
    !options.stay &&
    !context.signal.aborted &&
    /^(_self)?$/i.test(destination.target) &&
    !hasDraftOutside(form);
  if (!moves) submitted.restoreButtons?.();

  context.afterReply(() => {
    if (moves) return location.assign(url);
    const link = download
      ? { href: URL.createObjectURL(download), download: download.name }
      : url
        ? { href: url }
        : undefined;
    const heading = outcome.status as NoticeContent['heading'];
    const dismiss = (): void => {
      notice.remove();
      if (download) URL.revokeObjectURL(link!.href);
    };
    const notice = showNotice(form, options.element, {
      heading,
      text: plainText(shown),
      link,
      buttons: { dismiss },
    });
    if (download && !options.stay) notice.shadowRoot!.querySelector('a')!.click();
  });
  return moves;
}
