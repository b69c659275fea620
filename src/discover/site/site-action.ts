import { loadPerform } from '../../actions/assemble.js';
import type { Action } from '../../actions/spec.js';
import type { Arguments, CallContext } from '../../core/tool.js';
import { invalid } from '../../core/outcome.js';
import { AGREE_KEY } from '../../engine/observe/page-dialogs.js';
import { isDrawn } from '../menus.js';
import type { SiteSpec } from './site-spec.js';

/** One call of a fixed tool. */
export interface SiteCall {
  site: SiteSpec;
  name: string;
  input: Arguments;
  context: CallContext;
}

/** Carries out what a call has come down to, such as pressing one button, the way a `<webmcp-tool>` would. */
export async function performAs(
  { site, name, input, context }: SiteCall,
  action: Pick<Action, 'kind' | 'asks' | 'description'> & Partial<Action>,
  ownInput: Arguments = {},
): Promise<unknown> {
  const { element, maxLength } = site;
  const common = { name, element, maxLength, params: [], inputSchema: {}, names: new Map() };
  const findTargets = (): Element[] => (element.isConnected ? [element] : []);
  const { check, perform } = await loadPerform();
  const whole = { ...common, findTargets, ...action };
  // Nobody is asked about a button that is disabled. One in a closed menu can be judged only later.
  const checked = action.kind === 'click' && whole.findTargets().every(isDrawn) && (await check(whole, {}));
  if (checked && 'problems' in checked) {
    return invalid(checked.problems.map(({ message }) => ({ name: keyOf(input), message })));
  }
  const agreement = action.kind === 'click' ? { [AGREE_KEY]: input[AGREE_KEY] } : {};
  return perform(whole, { ...ownInput, ...agreement }, context, input);
}

/** The argument that named the target, for an answer that refuses it. */
export const keyOf = (input: Arguments): string => ('url' in input ? 'url' : 'label');
