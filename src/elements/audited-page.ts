import type { AuditedPage } from '../audit/finding.js';
import { getRegistry } from '../core/registry/registry.js';

const TAGS = ['webmcp-form-tool', 'webmcp-tool', 'webmcp-param', 'webmcp-site', 'webmcp-inspector'];

/** The `text-*` attributes are read when something is shown, so the elements do not observe them. */
const WORDS =
  'allow confirm-title decline dismiss expired filled ok open press proposed rejected send sending sent undo unsure visit'
    .split(' ')
    .map((word) => `text-${word}`);

function attributesOf(tag: string): string[] | undefined {
  const definition = customElements.get(tag) as { observedAttributes?: string[] } | undefined;
  const showsWords = /-(tool|site)$/.test(tag);
  return definition && [...(definition.observedAttributes ?? []), ...(showsWords ? WORDS : [])];
}

/**
 * This page as the checks need it. The attributes are those of the elements that the page itself has loaded.
 */
export function auditedPage(pageRoots: () => ParentNode[]): AuditedPage {
  return {
    registry: getRegistry(),
    definitions: Object.fromEntries(TAGS.map((tag) => [tag, attributesOf(tag)])),
    findAll: (selector) => pageRoots().flatMap((root) => [...root.querySelectorAll(selector)]),
  };
}
