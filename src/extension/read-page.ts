// Injected into the extension's own world of a tab, where the page's scripts cannot reach it.
import { maskCardNumbers } from '../core/secrets/card-numbers.js';
import { maskUrl } from '../core/secrets/mask.js';
import { cut } from '../reader/cut.js';
import { readMarkdown } from '../reader/markdown.js';
import { isSecretField } from '../core/secrets/secret-fields.js';
import { focusedElement, isOwnUi, tagOf } from '../dom/tree.js';
import { isShown } from '../reader/visibility.js';
import { Selectors } from '../discover/selectors.js';
import { siteOf } from './settings.js';

declare global {
  interface Window {
    readPage?(offset: number): Record<string, unknown>;
  }
}

const PART_LENGTH = 20_000;

/** Chrome counts what is selected inside a field. */
function selectedText(): string {
  const focused = focusedElement();
  if (focused?.matches('input,textarea') && isSecretField(focused)) return '';
  return cut(maskCardNumbers(String(getSelection() ?? '')), PART_LENGTH);
}

function readFrame(frame: HTMLIFrameElement, selectors: Selectors): string {
  const selector = `{${selectors.pathTo(frame)}}`;
  // Another origin's frame is another site, which may not be allowed.
  if (!frame.contentDocument) {
    const origin = siteOf(frame.src) ?? 'another origin';
    return `[Frame from ${origin}, not read${frame.title && `: ${frame.title}`}]${selector}`;
  }
  const text = readWithFrames(frame.contentDocument, selectors);
  return text && `[Frame]${selector}\n\n${text}`;
}

/** The page, and after it each of its frames. */
function readWithFrames(page: Document, selectors: Selectors): string {
  const frames = new Set(page.querySelectorAll<HTMLIFrameElement>('frameset frame'));
  const skip = (element: Element): boolean => {
    if (tagOf(element) !== 'iframe') return isOwnUi(element);
    if (isShown(element)) frames.add(element as HTMLIFrameElement);
    return true;
  };
  const own = readMarkdown(page.body ?? page, { skip, selectorFor: (control) => selectors.pathTo(control) });
  return [own, ...[...frames].map((frame) => readFrame(frame, selectors))].filter(Boolean).join('\n\n');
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
