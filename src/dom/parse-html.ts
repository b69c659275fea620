interface HtmlPolicy {
  createHTML(html: string): string;
}

declare const trustedTypes: { createPolicy(name: string, rules: HtmlPolicy): HtmlPolicy } | undefined;

let policy: HtmlPolicy | undefined;

/**
 * An inert document: its scripts do not run and its resources do not load.
 * Nothing of it may ever be put into the page.
 */
export function parseHtml(html: string): Document {
  const asIs: HtmlPolicy = { createHTML: (text) => text };
  policy ??= typeof trustedTypes === 'undefined' ? asIs : trustedTypes.createPolicy('webmcp-elements', asIs);
  return new DOMParser().parseFromString(policy.createHTML(html), 'text/html');
}
