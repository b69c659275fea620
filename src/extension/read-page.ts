// Injected into the extension's own world of a tab, where the page's scripts cannot reach it.
import { maskCardNumbers } from '../core/secrets/card-numbers.js';
import { maskUrl } from '../core/secrets/mask.js';
import { cut } from '../reader/cut.js';
import { readMarkdown } from '../reader/markdown.js';
import { isSecretField } from '../core/secrets/secret-fields.js';
import { isOwnUi, tagOf } from '../dom/tree.js';
import { isShown } from '../reader/visibility.js';
import { Selectors } from './selectors.js';

declare global {
  interface Window {
    readPage?(offset: number): Record<string, unknown>;
  }
}

const PART_LENGTH = 20_000;

/** Chrome counts what is selected inside a field. */
function selectedText(): string {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused?.matches('input,textarea') && isSecretField(focused)) return '';
  return cut(maskCardNumbers(String(getSelection() ?? '')), PART_LENGTH);
}

/** The page, and after it each frame of the same origin. Another origin's frame is another site, which may not be allowed. */
function readWithFrames(page: Document, selectors: Selectors): string {
  const frames = new Set<HTMLIFrameElement>();
  const skip = (element: Element): boolean => {
    if (tagOf(element) === 'iframe' && isShown(element)) frames.add(element as HTMLIFrameElement);
    return isOwnUi(element);
  };
  const own = readMarkdown(page.body ?? page, { skip, selectorFor: (control) => selectors.of(control) });
  const framed = [...frames].flatMap((frame) => {
    const text = frame.contentDocument && readWithFrames(frame.contentDocument, selectors);
    return text ? `[Frame]{${selectors.of(frame)}}\n\n${text}` : [];
  });
  return [own, ...framed].join('\n\n').trim();
}

window.readPage = (offset) => {
  return {
    url: maskUrl(location.href),
    title: maskCardNumbers(document.title),
    dom: cut(readWithFrames(document, new Selectors()), PART_LENGTH, offset),
    viewport: {
      width: innerWidth,
      height: innerHeight,
      scrollX: Math.round(scrollX),
      scrollY: Math.round(scrollY),
    },
    selection: selectedText(),
  };
};
