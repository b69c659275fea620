// Reads `<webmcp-tool>` elements. It is downloaded only by a page that has one.
import { endpointOf, openedBy } from '../actions/endpoint.js';
import type { ActionSpec, Execute } from '../actions/spec.js';
import { cancelled } from '../core/outcome.js';
import { getRegistry, nameTaken } from '../core/registry/registry.js';
import type { Param } from '../core/schema/param.js';
import type { Subject } from '../engine/subject.js';
import { flag } from './flag.js';
import type { WebMCPTool } from './webmcp-tool.js';

export { actionTool } from '../actions/action-tool.js';

/** One of the elements that share a name. */
export interface Member {
  element: WebMCPTool;
  kind: ActionSpec['kind'];
}

/** Values of `confirm` that only switch it on or off. */
const NO_QUESTION = /^\s*(|confirm|true|false|yes|no|on|off|0|1)\s*$/i;

const recovered = new WeakSet<WebMCPTool>();

/**
 * React drops the functions and objects that it gives to a tag that is not defined yet, and does not set them
 * again.
 */
function recoverReactProps({ element }: Member): void {
  if (recovered.has(element)) return;
  recovered.add(element);
  const props = Object.entries(element).find(([key]) => key.startsWith('__reactProps$'))?.[1] as
    Partial<WebMCPTool> | undefined;
  for (const key of ['execute', 'inputSchema', 'outputSchema', 'headers'] as const) {
    if (props?.[key]) Object.assign(element, { [key]: props[key] });
  }
}

/** The function is looked up at each call, since frameworks replace it on each render. */
function runExecute(element: WebMCPTool, ...args: Parameters<Execute>): unknown {
  if (typeof element.execute === 'function') return element.execute(...args);
  const fix =
    'Give it read, click, open or src, set its execute property (.execute in Vue), or answer webmcp-call with respondWith.';
  getRegistry().diagnostics.report('no-action', `Tool "${element.name}" has nothing to do. ${fix}`, element);
  return cancelled('The page has not connected this tool to anything yet.');
}

/**
 * Elements of one name pool their targets, but one tool can make only one kind of request: that of the first.
 */
export function actionSpec(
  members: Member[],
  params: Param[],
  subjectOf: (elements: WebMCPTool[]) => Subject,
): ActionSpec {
  members.forEach(recoverReactProps);
  const { element, kind } = members[0]!;
  const pooled = members.flatMap(({ element: other, kind: otherKind }) => {
    const isAlike =
      otherKind === kind &&
      (['src', 'open', 'method', 'execute'] as const).every((key) => other[key] === element[key]);
    if (!isAlike) getRegistry().diagnostics.report('name-taken', nameTaken(element.name!), other);
    return isAlike ? other : [];
  });
  const endpoint =
    kind === 'src' ? endpointOf(element) : kind === 'open' ? openedBy(element.open!) : undefined;
  const acts = endpoint ? !endpoint.isSafe : kind === 'click';
  const question = String(element.confirm ?? '');
  return {
    ...subjectOf(pooled),
    kind,
    endpoint,
    params,
    asks: pooled.some(
      ({ confirm, autorun }) => flag.converter(String(confirm ?? false)) || (acts && !autorun),
    ),
    question: NO_QUESTION.test(question) ? undefined : question,
    schemas: { input: element.inputSchema, output: element.outputSchema },
    execute: (input, call) => runExecute(element, input, call),
    remake() {
      element.requestUpdate();
      return element.updateComplete;
    },
  };
}
