// A tool's spec is plain data. Elements, `<form toolname>` and discovery make specs, and `formTool` and
// `actionTool` turn them into tools.
import type { Param } from '../core/schema/param.js';
import type { Arguments, CallContext, Checked, JsonSchema } from '../core/tool.js';
import type { Subject } from '../engine/subject.js';
import type { FormSpec } from '../forms/describe-form.js';
import type { Endpoint } from './endpoint.js';

export type Execute = (input: Arguments, call: Pick<CallContext, 'signal' | 'progress'>) => unknown;

export interface ActionSpec extends Subject {
  /** `page` is the `read_page` of `<webmcp-site>`. */
  kind: 'read' | 'click' | 'open' | 'page' | 'src' | 'execute';
  params: Param[];
  /** The person must allow each call. */
  asks: boolean;
  /** Shown to the person in place of the description. */
  question?: string;
  /** For `src` and `open`. */
  endpoint?: Endpoint;
  /**
   * For `open`: a link to that address, which is pressed so that a single-page app can show the page itself.
   */
  link?: Element;
  /** For `click`: brings the target into view, once the call is allowed and has the page to itself. */
  prepare?(): Promise<void>;
  /** JSON Schema, as text or an object, or a schema of Zod or another library. */
  schemas?: { input?: string | object; output?: string | object };
  execute?: Execute;
  /** Has the tool made again, because a schema has been converted. */
  remake?(): unknown;
}

/** An action with the schema that was worked out from its spec. */
export interface Action extends ActionSpec {
  inputSchema: JsonSchema;
  /** The check of the author's schema library, which replaces ours. */
  libraryCheck?: (input: Arguments) => Promise<Checked<Arguments>>;
  /** The name of each declared parameter, by its key in the schema. */
  names: Map<string, string>;
}

export type ToolSpec = FormSpec | ActionSpec;
