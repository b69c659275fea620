import type { Param } from '../core/schema/param.js';
import { getRegistry, nameTaken } from '../core/registry/registry.js';
import { selectorOf } from '../core/registry/select.js';
import type { ReadOptions } from '../engine/answer/read-options.js';
import { flag } from './flag.js';
import type { WebMCPTool } from './webmcp-tool.js';
import type { DeclaredAction } from '../actions/action.js';
import { endpointOf } from '../actions/endpoint.js';

/** One of the elements that share a name. */
export interface Member {
  element: WebMCPTool;
  kind: DeclaredAction['kind'];
  findTargets(): Element[];
}

const recovered = new WeakSet<WebMCPTool>();

/** React drops the functions and objects that it gives to a tag that is not defined yet, and does not set them again. */
function recoverReactProps({ element }: Member): void {
  if (recovered.has(element)) return;
  recovered.add(element);
  const props = Object.entries(element).find(([key]) => key.startsWith('__reactProps$'))?.[1] as
    Partial<WebMCPTool> | undefined;
  for (const key of ['execute', 'inputSchema', 'outputSchema', 'headers'] as const) {
    if (props?.[key]) Object.assign(element, { [key]: props[key] });
  }
}

/** Elements of one name pool their targets, but one tool can make only one kind of request: that of the first. */
export function declaredAction(members: Member[], params: Param[], readOptions: ReadOptions): DeclaredAction {
  members.forEach(recoverReactProps);
  const { element, kind } = members[0]!;
  const pooled = members.filter(({ element: other, kind: otherKind }) => {
    const isAlike =
      otherKind === kind &&
      other.src === element.src &&
      other.method === element.method &&
      other.execute === element.execute;
    if (!isAlike) getRegistry().diagnostics.report('name-taken', nameTaken(element.name!), other);
    return isAlike;
  });
  const endpoint = kind === 'src' ? endpointOf(element) : undefined;
  const acts = endpoint ? !endpoint.isSafe : kind === 'click';
  return {
    ...readOptions,
    kind,
    element,
    endpoint,
    params,
    findTargets: () => [
      ...new Set(pooled.flatMap((member) => (member.element.isConnected ? member.findTargets() : []))),
    ],
    itemLabel: selectorOf(element, 'item-label', element.itemLabel),
    asks: pooled.some(
      ({ element: { confirm, autorun } }) => flag.converter(String(confirm ?? false)) || (acts && !autorun),
    ),
  };
}
