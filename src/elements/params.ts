import { getRegistry } from '../core/registry.js';
import type { WebMCPParam } from './param-element.js';

const TOOLS = 'webmcp-tool,webmcp-form-tool';
/** A tool may be rendered after its parameter. */
const TOOL_PATIENCE_MS = 2000;

/** Parameters that stand outside their tool. */
const outsiders = new Set<WebMCPParam>();

function toolOf(param: WebMCPParam): Element | undefined {
  const id = param.for?.trim().replace(/^#/, '');
  if (id) return (param.getRootNode() as Document).getElementById(id)?.closest(TOOLS) ?? undefined;
  let tool = param.closest(TOOLS) ?? undefined;
  // An editor's paragraphs close the tool early, which leaves its parameters right after it.
  for (let near: Element | null = param.closest('p') ?? param; near && !tool; near = near.previousElementSibling) {
    if (!near.matches(`p,br,webmcp-param,${TOOLS}`)) break;
    tool = near.matches(TOOLS) ? near : [...near.querySelectorAll(TOOLS)].pop();
  }
  return tool;
}

/** Takes note of a parameter that came, changed or went, and gives its tool. */
export function enlist(param: WebMCPParam): Element | undefined {
  const { diagnostics } = getRegistry();
  diagnostics.withdraw(param);
  outsiders.delete(param);
  if (!param.isConnected) return undefined;
  const tool = toolOf(param);
  if (!tool?.contains(param)) outsiders.add(param);
  if (!tool) {
    const message = `Parameter "${param.name}" has no tool. Put it inside one, or give the tool's id in for="…".`;
    setTimeout(() => param.isConnected && !toolOf(param) && diagnostics.report('stray-param', message, param), TOOL_PATIENCE_MS);
  }
  return tool;
}

/** The parameters of a tool element. */
export const paramsOf = (tool: Element): WebMCPParam[] =>
  [...new Set([...tool.querySelectorAll('webmcp-param'), ...outsiders])].filter((param) => param.isConnected && toolOf(param) === tool);
