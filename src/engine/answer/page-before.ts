import { digestOf } from '../../core/digest.js';
import { formMember } from '../../dom/controls.js';
import { tidy } from '../../dom/labels.js';
import { isShown } from '../../reader/visibility.js';
import type { Expectation } from '../observe/main-request.js';
import { FIELDS } from './field-errors.js';
import type { Mark } from './marks.js';

/**
 * What an answer is compared with. It holds digests and no text, so that it can be carried to the next page.
 */
export interface PageBefore {
  path: string;
  heading: number;
  /** The form that was sent, by its method and action. */
  form?: number;
  /** The messages on show. */
  marks: number[];
  /** Those of them that were the answer to an earlier call. If one is shown anew, it answers this call. */
  answers: number[];
  hasSignIn: boolean;
  /** The texts that were sent, and how many of them stood on the page as entries. */
  values: number[];
  entries: number;
}

const earlierAnswers = new Set<number>();

export function noteAnswer(marks: Mark[]): void {
  for (const { id } of marks) earlierAnswers.add(id);
}

export const headingOf = (page: Document): number => digestOf(tidy(page.querySelector('h1')?.textContent));

export function formIdOf(form: HTMLFormElement, pageUrl: string): number {
  const action = URL.parse(Element.prototype.getAttribute.call(form, 'action') ?? '', pageUrl);
  return digestOf(`${formMember(form, 'method')} ${action?.pathname}`);
}

const PROOF = 'input:is([type=password]:not([autocomplete=new-password]),[autocomplete=one-time-code])';
const SIGN_IN_HEADING = /^\W*((sign|log) ?(in|on)|anmelden|connexion|iniciar sesión)\b/i;

/** A form that asks for one password or code and little else, or a page that is headed so. */
export function hasSignIn(page: Document): boolean {
  if (SIGN_IN_HEADING.test(page.querySelector('h1')?.textContent ?? '')) return true;
  return [...page.querySelectorAll(PROOF)].some((field) => {
    const fields = [...(field.closest('form') ?? page).querySelectorAll<HTMLInputElement>(FIELDS)];
    const texts = fields.filter(({ type }) => type !== 'checkbox');
    return texts.length <= 3 && texts.filter(({ type }) => type === 'password').length < 2 && isShown(field);
  });
}

/** A long text is known by its first line, since pages break it into paragraphs. */
export const valueDigestOf = (value: string): number => digestOf(tidy(value.trim().split('\n')[0]));

/**
 * How often a sent text stands by itself on the page, as a new comment or row does.
 * In "Ada is taken" it does not.
 */
export function entriesIn(page: Document, values: number[]): number {
  if (!values.length || !page.body) return 0;
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  let count = 0;
  while (walker.nextNode()) {
    const text = walker.currentNode as Text;
    if (!values.includes(valueDigestOf(text.data)) || text.parentElement!.closest('form,script,title')) {
      continue;
    }
    const block = text.parentElement!.closest(':not(a,b,i,em,strong,span,code)')!;
    const isProse = (node: Node): boolean =>
      node !== text && node instanceof Text && /\p{L}/u.test(node.data);
    if (text.parentElement === block || ![...block.childNodes].some(isProse)) count++;
  }
  return count;
}

export function rememberPage(marks: Mark[], { form, values }: Expectation): PageBefore {
  const typed = [...values.values()].filter((value) => value.trim().length > 1).map(valueDigestOf);
  return {
    path: location.pathname,
    heading: headingOf(document),
    form: form instanceof HTMLFormElement ? formIdOf(form, location.href) : undefined,
    marks: marks.map(({ id }) => id),
    answers: marks.map(({ id }) => id).filter((id) => earlierAnswers.has(id)),
    hasSignIn: hasSignIn(document),
    values: typed,
    entries: entriesIn(document, typed),
  };
}
