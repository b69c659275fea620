export const NO_BOX_RULE =
  ':where(webmcp-form-tool,webmcp-tool,webmcp-param,webmcp-site):where(:not([hidden])){display:contents}';

let sheet: CSSStyleSheet | undefined;

/**
 * Takes our elements out of the layout.
 * An adopted sheet needs no CSP exception and changes no markup that a framework hydrates.
 */
export function addNoBox(element: Element): void {
  const root = element.getRootNode() as Document | ShadowRoot;
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(NO_BOX_RULE);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
