import { parseHtml } from '../../dom/parse-html.js';

const TAGS =
  /^(p|div|span|br|hr|h[1-6]|[uod]l|li|d[td]|blockquote|pre|code|a|b|strong|i|em|u|s|del|ins|mark|su[bp]|img|figure|figcaption|table|caption|t(head|body|foot|r|h|d))$/;
const ATTRIBUTES = /^(href|src|alt|title|width|height|colspan|rowspan|start|dir|lang|class|style|data-list)$/;

/** An agent's HTML with nothing left that could run or act. Not every editor cleans what is put into it. */
export function safeHtml(html: string): string {
  const { body } = parseHtml(html);
  for (const element of [...body.querySelectorAll('*')].reverse()) {
    if (!TAGS.test(element.localName) || !(element instanceof HTMLElement)) {
      element.replaceWith(
        ...(/^(script|style)$/.test(element.localName)
          ? []
          : [Reflect.get(Node.prototype, 'textContent', element)!]),
      );
      continue;
    }
    for (const { name, value } of [...element.attributes]) {
      const isScript =
        /^(href|src)$/.test(name) &&
        !/^(https?|mailto|tel):$/.test(URL.parse(value, location.href)?.protocol ?? '');
      if (!ATTRIBUTES.test(name) || isScript || (name === 'style' && /url|position|\\/i.test(value))) {
        element.removeAttribute(name);
      }
    }
  }
  return body.innerHTML;
}
