import type { Param } from '../core/schema/param.js';
import type { Arguments, CallContext, Checked, JsonSchema } from '../core/tool.js';
import type { ReadOptions } from '../engine/answer/read-options.js';
import type { WebMCPTool } from '../elements/webmcp-tool.js';
import type { Endpoint } from './endpoint.js';

/** Everything that a `<webmcp-tool>` says. */
export interface DeclaredAction extends ReadOptions {
  kind: 'read' | 'click' | 'src' | 'execute';
  element: WebMCPTool;
  endpoint?: Endpoint;
  params: Param[];
  /** The targets as they are now; a page may replace them at any time. */
  findTargets(): Element[];
  itemLabel?: string;
  /** The person must allow each call. */
  asks: boolean;
}

export interface Action extends DeclaredAction {
  inputSchema: JsonSchema;
  /** The check of the author's schema library, which replaces ours. */
  libraryCheck?: (input: Arguments) => Promise<Checked<Arguments>>;
  /** The name of each declared parameter, by its key in the schema. */
  names: Map<string, string>;
}

/** The call-time half of one kind of action, which is loaded on first use. */
export interface Performer {
  /** Runs before the person is asked, so that nobody is asked about a call that cannot be made. */
  check(action: Action, input: Arguments): Promise<Checked<Arguments>>;
  run(action: Action, input: Arguments, context: CallContext): unknown;
}
