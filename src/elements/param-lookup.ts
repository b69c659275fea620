import type { ReactiveElement } from '@lit/reactive-element';
import { getRegistry } from '../core/registry/registry.js';
import type { FieldParam } from '../forms/model/fields.js';
import type { WebMCPParam } from './param-element.js';
import { readParam } from './read-param.js';

const TOOLS = 'webmcp-tool,webmcp-form-tool';
/** A tool may be rendered after its parameter. */
const TOOL_PATIENCE_MS = 2000;

/** Parameters that stand outside their tool. */
const outsiders = new Set<WebMCPParam>();
const lastTools = new WeakMap<WebMCPParam, Element | undefined>();

function toolOf(param: WebMCPParam): Element | undefined {
  const id = param.for?.trim().replace(/^#/, '');
  if (id) return (param.getRootNode() as Document).getElementById(id)?.closest(TOOLS) ?? undefined;
  let tool = param.closest(TOOLS) ?? undefined;
  // An editor's paragraphs close the tool early, which leaves its parameters right after it.
  for (
    let near: Element | null = param.closest('p') ?? param;
    near && !tool;
    near = near.previousElementSibling
  ) {
    if (!near.matches(`p,br,webmcp-param,${TOOLS}`)) break;
    tool = near.matches(TOOLS) ? near : [...near.querySelectorAll(TOOLS)].pop();
  }
  return tool;
}

function enlist(param: WebMCPParam): void {
  const { diagnostics } = getRegistry();
  const tool = param.isConnected ? toolOf(param) : undefined;
  for (const affected of [lastTools.get(param), tool]) {
    (affected as Partial<ReactiveElement> | undefined)?.requestUpdate?.();
  }
  lastTools.set(param, tool);
  diagnostics.withdraw(param);
  outsiders.delete(param);
  if (!param.isConnected) return;
  if (!tool?.contains(param)) outsiders.add(param);
  if (!tool) {
    const message = `Parameter "${param.name}" has no tool. Put it inside one, or give the tool's id in for="…".`;
    setTimeout(
      () => param.isConnected && !toolOf(param) && diagnostics.report('stray-param', message, param),
      TOOL_PATIENCE_MS,
    );
  }
}

/** Tells the tools of the parameters that came, changed or went, and empties the set. */
export function takeNote(changed: Set<WebMCPParam>): void {
  changed.forEach(enlist);
  changed.clear();
}

/** Throws an authoring mistake for a bad parameter. */
export function lookUp(tool: Element, changed: Set<WebMCPParam>): FieldParam[] {
  takeNote(changed);
  return [...new Set([...tool.querySelectorAll('webmcp-param'), ...outsiders])]
    .filter((param) => param.isConnected && toolOf(param) === tool)
    .map(readParam);
}
