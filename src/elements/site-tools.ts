// Keeps the tools of `<webmcp-site>` in step with the page.
// It is downloaded only by a page that has the element.
import type { Declared } from '../core/registry/declarations.js';
import { onceMade, type Watch } from '../core/registry/made.js';
import { getRegistry } from '../core/registry/registry.js';
import type { Tool } from '../core/tool.js';
import type { Finding } from '../discover/finding.js';
import { FIXED_NAMES, fixedTools } from '../discover/site/fixed-tools.js';
import { formSpecOf } from '../discover/site/form-spec.js';
import { candidateForms, offeredForms } from '../discover/site/offered-forms.js';
import { pageViewOf } from '../discover/site/page-view.js';
import type { SiteSpec } from '../discover/site/site-spec.js';
import { attribute } from '../dom/tree.js';

import { siteSpec, toolMarkup, toolNameOf } from './site-spec.js';
import type { Shared, WebMCPSite } from './webmcp-site.js';

interface Offer {
  site: SiteSpec;
  shared: Shared;
  /** The attributes from which the forms' tools were made. */
  settings: string;
  fixed: Tool[];
  /** By the first of each tool's forms. */
  forms: Map<Element, Finding>;
  stop: AbortController;
}

/** A page has one set of these tools, which outlives an element that a page swap replaces. */
let current: Offer | undefined;

const isOurs = (tool?: Tool): boolean => !!tool?.isDiscovered;

function declareForms(offer: Offer, finding: Finding): void {
  const { site, shared } = offer;
  const { name, targets } = finding;
  shared.declare({
    element: targets[0]!,
    name,
    // The author's markup may claim the name before the next discovery has run.
    findTargets: () =>
      document.querySelector(
        `webmcp-form-tool[name="${name}"],webmcp-tool[name="${name}"],form[toolname="${name}"]`,
      )
        ? []
        : targets,
    makeTool(_, watch) {
      const made = shared.formTool(formSpecOf(site, finding), watch);
      return onceMade(made, (tool) => ({ ...tool, isDiscovered: true }));
    },
  });
}

const isSame = (one: Finding, other?: Finding): boolean =>
  one.name === other?.name &&
  one.description === other.description &&
  one.purpose === other.purpose &&
  one.targets.length === other.targets.length &&
  one.targets.every((target, index) => target === other.targets[index]);

function retractForm({ shared }: Offer, form: Element): void {
  // With `toolname` the form's declaration is now the polyfill's, or else it finds no targets.
  if (attribute(form, 'toolname') === null || getRegistry().status.host !== 'polyfill') shared.retract(form);
}

function updateForms(offer: Offer, candidates: Element[], settings: string): void {
  const { site, shared, forms: before } = offer;
  const others = [...getRegistry().tools].flatMap(([name, tool]) => (isOurs(tool) ? [] : name));
  const takenNames = new Set([...FIXED_NAMES, ...others, ...toolMarkup(shared).map(toolNameOf)]);
  const findings = offeredForms(site, candidates, takenNames, [...before.values()]);
  offer.forms = new Map(findings.map((finding) => [finding.targets[0]!, finding]));
  for (const form of before.keys()) if (!offer.forms.has(form)) retractForm(offer, form);
  for (const [form, finding] of offer.forms) {
    if (settings !== offer.settings || !isSame(finding, before.get(form))) declareForms(offer, finding);
  }
  offer.settings = settings;
}

function updateFixedTools({ fixed, site }: Offer): void {
  const registry = getRegistry();
  for (const tool of fixed) {
    tool.element = site.element;
    const { name } = tool.descriptor;
    if (!site.parts.includes(name)) registry.remove(tool);
    else if (!registry.tools.has(name)) registry.add(tool);
  }
}

function start(site: SiteSpec, shared: Shared): Offer {
  const registry = getRegistry();
  const offer: Offer = {
    site,
    shared,
    settings: '',
    fixed: [],
    forms: new Map(),
    stop: new AbortController(),
  };
  offer.fixed = fixedTools(() => offer.site);
  registry.pageView = pageViewOf(() => offer.site);

  // A script's tool may take one of our names, or give it back.
  const onChange = (): void => {
    updateFixedTools(offer);
    const isTaken = ({ name }: Finding): boolean =>
      registry.tools.has(name) && !isOurs(registry.tools.get(name));
    if ([...offer.forms.values()].some(isTaken)) (offer.site.element as WebMCPSite).requestUpdate();
  };
  registry.addEventListener('change', onChange, { signal: offer.stop.signal });
  return offer;
}

function withdraw(): void {
  if (!current) return;
  const registry = getRegistry();
  current.stop.abort();
  for (const tool of current.fixed) registry.remove(tool);
  for (const form of current.forms.keys()) retractForm(current, form);
  registry.pageView = current = undefined;
}

/** Withdraws the tools, unless another element takes over within this task. */
export function release(): void {
  const element = current?.site.element as WebMCPSite | undefined;
  queueMicrotask(
    () => element === current?.site.element && (!element?.isConnected || element.disabled) && withdraw(),
  );
}

/** What the tools depend on. When this list changes, `offer` runs again. Throws an authoring mistake. */
export function targetsOf(element: WebMCPSite, shared: Shared): Element[] {
  try {
    return [
      element,
      ...toolMarkup(shared),
      ...candidateForms(siteSpec([element], shared), shared.pageRoots()),
    ];
  } catch (mistake) {
    // A mistake in `exclude` must not leave on offer what the author meant to keep back.
    withdraw();
    throw mistake;
  }
}

export function offer(group: Declared[], watch: Watch, shared: Shared): undefined {
  const elements = group.map(({ declaration }) => declaration.element as WebMCPSite);
  const site = siteSpec(elements, shared);
  const hasMoved = current?.site.element !== site.element;
  current ??= start(site, shared);
  current.site = site;
  if (hasMoved) current.settings = '';
  updateFixedTools(current);
  const candidates = candidateForms(site, shared.pageRoots());
  const settings = JSON.stringify(
    elements.map(({ autosubmit, exclude, maxLength }) => [autosubmit, exclude, maxLength]),
  );
  updateForms(current, candidates, settings);
  // A single-page app reuses a form for another purpose, and may change no more than its button or the
  // heading.
  for (const node of [...candidates, ...document.querySelectorAll('h1')]) watch(node);
}
