// Reads `<webmcp-site>` elements, and the author's other markup, which wins over what they would find.
import { mistake } from '../core/errors.js';
import { attributeOf, positiveNumber, saysNo, selectorOf } from '../core/registry/select.js';
import { formSentBy } from '../discover/buttons.js';
import type { SiteSpec } from '../discover/site/site-spec.js';
import { closest, matches } from '../dom/tree.js';
import type { ToolElement } from './tool-element.js';
import type { Shared, WebMCPSite } from './webmcp-site.js';

const PARTS = ['read_page', 'open_page', 'press_button', 'forms'];
const SAYS_YES = /^\s*(|autosubmit|true|yes|on|1)\s*$/i;

export const toolMarkup = ({ pageRoots }: Shared): Element[] =>
  pageRoots().flatMap((root) => [...root.querySelectorAll('webmcp-form-tool,webmcp-tool,form[toolname]')]);

export const toolNameOf = (markup: Element): string =>
  attributeOf(markup, 'toolname') ?? (markup as ToolElement).name?.trim() ?? '';

/** A disabled tool keeps its form too: the author has withdrawn it on purpose. */
function targetsOf(markup: Element): Element[] {
  if (matches(markup, 'form')) return [markup];
  try {
    return matches(markup, '[read]') ? [] : (markup as ToolElement)['findTargets']();
  } catch {
    // The element reports its own mistake.
    return [];
  }
}

function authored(shared: Shared): Map<Element, string> {
  return new Map(
    toolMarkup(shared).flatMap((markup) =>
      targetsOf(markup)
        .flatMap((target) => [target, formSentBy(target) ?? target])
        .map((target): [Element, string] => [target, toolNameOf(markup)]),
    ),
  );
}

/** Tests whether an element is, or is inside, a match of the selector, also from within a shadow root. */
function within(selector: string | undefined): (element: Element) => boolean {
  const test = (element: Element): boolean => {
    // A link that is not on the page is its own root, and has a `host` too: that of its URL.
    const root = Node.prototype.getRootNode.call(element);
    return !!closest(element, selector!) || (root instanceof ShadowRoot && test(root.host));
  };
  return selector ? test : () => false;
}

function autosubmitOf(site: WebMCPSite): (element: Element) => boolean {
  const value = String(site.autosubmit ?? false);
  if (saysNo(value) || SAYS_YES.test(value)) return () => !saysNo(value);
  return within(selectorOf(site, 'autosubmit', value));
}

function partsOf({ tools }: WebMCPSite): string[] {
  const parts = tools?.toLowerCase().match(/[^\s,]+/g) ?? PARTS;
  const unknown = parts.find((part) => !PARTS.includes(part));
  if (unknown) {
    throw mistake('bad-tools', `tools="${tools}" names "${unknown}". Choose from: ${PARTS.join(' ')}.`);
  }
  return parts;
}

/** Where several elements disagree, the careful one wins. Throws an authoring mistake. */
export function siteSpec(sites: WebMCPSite[], shared: Shared): SiteSpec {
  const element = sites[0]!;
  const exclude =
    sites.flatMap((site) => selectorOf(site, 'exclude', site.exclude) ?? []).join() || undefined;
  const permissions = sites.map(autosubmitOf);
  return {
    element,
    parts: sites.map(partsOf).reduce((some, others) => some.filter((part) => others.includes(part))),
    isExcluded: within(exclude),
    runsUnasked: (target) => permissions.every((permits) => permits(target)),
    authored: () => authored(shared),
    maxLength: positiveNumber('max-length', element.maxLength),
  };
}
