import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { WebMCP } from '@w3c/webmcp-polyfill';
import type { ToolCallEvent } from '../core/call/tool-call-event.js';
import type { Arguments, CallContext, ToolAnnotations, ToolDescriptor, ToolResult } from '../core/tool.js';

type OutputOf<Schema> = Schema extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<Schema> : never;
type OptionalKeys<Shape> = {
  [Key in keyof Shape]: undefined extends OutputOf<Shape[Key]> ? Key : never;
}[keyof Shape];
type Flatten<Type> = { -readonly [Key in keyof Type]: Type[Key] } & {};
type FromShape<Shape> = Flatten<
  { [Key in Exclude<keyof Shape, OptionalKeys<Shape>>]: OutputOf<Shape[Key]> } & {
    [Key in OptionalKeys<Shape>]?: OutputOf<Shape[Key]>;
  }
>;
type FromJsonSchema<Schema extends object> = Parameters<
  WebMCP.ModelContextToolFromSchema<Schema>['execute']
>[0];

/** The arguments that `execute` gets, given its `inputSchema`. */
export type InferArguments<Schema> = [keyof Schema] extends [never]
  ? Arguments
  : Schema extends StandardSchemaV1
    ? OutputOf<Schema>
    : Schema extends Record<string, StandardSchemaV1>
      ? FromShape<Schema>
      : Schema extends object
        ? FromJsonSchema<Schema>
        : Arguments;

export type ExecuteOptions = Pick<CallContext, 'signal' | 'progress'>;

export interface ToolDefinition<Schema = object> {
  name: string;
  title?: string;
  description: string;
  /** JSON Schema, a Zod shape or object, or any Standard Schema. */
  inputSchema?: Schema;
  /** The same kinds. `structuredContent` is checked against it. */
  outputSchema?: object;
  annotations?: ToolAnnotations;
  /** Seconds that a call may take; 60 by default. */
  timeout?: number;
  /** Returns an MCP result or any JSON value, or a promise of either. */
  execute(input: InferArguments<Schema>, options: ExecuteOptions): unknown;
}

/** `navigator.modelContext`. */
export interface ScriptApi extends EventTarget {
  /**
   * Replaces the tools of the previous `provideContext`. If one is invalid it throws, and nothing changes.
   */
  provideContext<const Schemas extends readonly unknown[]>(context?: {
    tools?: { [Index in keyof Schemas]: ToolDefinition<Schemas[Index]> };
  }): void;
  /** Adds a tool that outlives `provideContext`, until `unregister()` or the signal removes it. */
  registerTool<const Schema extends object>(
    tool: ToolDefinition<Schema>,
    options?: { signal?: AbortSignal },
  ): { unregister(): void };
  unregisterTool(name: string): void;
  /** Removes the tools of both `provideContext` and `registerTool`. */
  clearContext(): void;
  /** Every tool of the page, whatever made it. */
  listTools(): ToolDescriptor[];
  /** Replaces the origins that the tab and iframe transports answer. */
  configure(options: { allowedOrigins?: string[] }): void;
  addEventListener(
    type: 'toolcall',
    listener: (event: ToolCallEvent) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<EventTarget['addEventListener']>): void;
  removeEventListener(
    type: 'toolcall',
    listener: (event: ToolCallEvent) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...parameters: Parameters<EventTarget['removeEventListener']>): void;
}

/** `navigator.modelContextTesting`. */
export interface TestingApi {
  /** The tools, each with its schema as JSON text. */
  listTools(): { name: string; description: string; inputSchema: string }[];
  /**
   * Resolves with the result's `structuredContent`, else its first text; with the whole result if it is an
   * error or has neither.
   */
  executeTool(name: string, input?: string | Arguments, options?: { signal?: AbortSignal }): Promise<unknown>;
  registerToolsChangedCallback(callback: () => void): void;
  /** The last calls, whoever made them, with secrets masked. */
  getToolCalls(): { toolName: string; arguments: Arguments; timestamp: number }[];
  clearToolCalls(): void;
  setMockToolResponse(name: string, response: ToolResult | NonNullable<unknown>): void;
  clearMockToolResponse(name: string): void;
  clearAllMockToolResponses(): void;
  getRegisteredTools(): ToolDescriptor[];
  /** Clears the calls and the mocks. */
  reset(): void;
}
