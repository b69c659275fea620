// What an editor holds.
// A code editor draws only the lines that are in view, so its text cannot be read off the page.
import type { WidgetParts } from '../model/widget.js';
import { all } from './looks.js';

/* eslint-disable @typescript-eslint/no-explicit-any -- The objects belong to the page's libraries. */

interface CodeModel {
  getValue(): string;
  setValue?(text: string): void;
}

/**
 * The one place that names libraries: where each code editor keeps its whole text, given an element of it.
 */
const CODE_MODELS: [selector: string, find: (element: any) => CodeModel | undefined][] = [
  ['.CodeMirror', (element) => element.CodeMirror],
  [
    '.cm-content',
    (element) => {
      const view = (element.cmTile?.root ?? element.cmView)?.view;
      return view && { getValue: () => view.state.doc.toString() };
    },
  ],
  ['.ace_editor', (element) => element.env?.editor],
  [
    '.monaco-editor',
    (element) =>
      (window as any).monaco?.editor.getEditors?.().find((each: any) => each.getDomNode() === element),
  ],
];

export function codeModelOf({ surface }: WidgetParts): CodeModel | undefined {
  for (const [selector, find] of CODE_MODELS) {
    const element = surface.closest(selector);
    if (element) return find(element);
  }
}

/** The element that is typed into, which may be the body of a frame. */
export const editableOf = (surface: HTMLElement): HTMLElement =>
  (surface as HTMLIFrameElement).contentDocument?.body ?? surface;

const BLOCK = /^(p|div|li|h\d|pre|blockquote|tr)$/;

/**
 * One line for each block. `innerText` would add blank lines between paragraphs, and none in a hidden editor.
 */
export function plainTextOf(root: Element): string {
  const read = (node: Node): string => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.textContent! : '';
    const element = node as Element;
    if (element.matches('[class*=placeholder i][contenteditable=false],[data-slate-placeholder]')) return '';
    if (element.localName === 'br') return '\n';
    const text = [...element.childNodes].map(read).join('');
    return BLOCK.test(element.localName) ? `\0${text.replace(/\n$/, '')}\x01` : text;
  };
  return (
    [...root.childNodes]
      .map(read)
      .join('')
      // eslint-disable-next-line no-control-regex -- These two mark the edges of blocks.
      .replace(/^\0+|\x01+$|\n$|(\x01+\0*|\0+)/g, (_, between?: string) => (between ? '\n' : ''))
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/\u00a0/g, ' ')
  );
}

const FORMATTING =
  'a,b,strong,i,em,u,s,del,code,pre,h1,h2,h3,h4,h5,h6,li,img[src],table,blockquote,hr,sub,sup,span[style]';

/** Plain text, or HTML where plain text would lose the formatting. */
export function richTextOf(surface: HTMLElement): string {
  const editable = editableOf(surface);
  if (!all(editable, FORMATTING).length) return plainTextOf(editable);
  const html = editable.innerHTML.replace(/<!--.*?-->/g, '');
  return editable.firstElementChild?.matches('p,div,h1,h2,h3,h4,h5,h6,ul,ol,blockquote,pre,table,figure') &&
    html.startsWith('<')
    ? html
    : `<div>${html}</div>`;
}
