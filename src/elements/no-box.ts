let sheet: CSSStyleSheet | undefined;

/** Takes our elements out of the layout. An adopted sheet needs no CSP exception and changes no markup that a framework hydrates. */
export function addNoBox(element: Element): void {
  const root = element.getRootNode() as Document | ShadowRoot;
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(
      ':where(webmcp-form-tool,webmcp-tool,webmcp-param):where(:not([hidden])){display:contents}',
    );
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
