import type { FieldProblem, Outcome, Status } from './outcome.js';

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  enum?: unknown[];
  [keyword: string]: unknown;
}

export type Arguments = Record<string, unknown>;

export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
  untrustedContentHint?: boolean;
  consequentialHint?: boolean;
}

/** What an agent is told about a tool. Plain JSON. */
export interface ToolDescriptor {
  name: string;
  title?: string;
  description: string;
  inputSchema: JsonSchema;
  outputSchema?: JsonSchema;
  annotations?: ToolAnnotations;
}

export interface ContentBlock {
  type: string;
  text?: string;
  [member: string]: unknown;
}

/** A result as MCP carries it. */
export interface ToolResult {
  content: ContentBlock[];
  structuredContent?: Record<string, unknown>;
  isError?: boolean;
}

/** The end of a call, in the form that each kind of caller needs. */
export interface Answer {
  /** For MCP clients, the testing API and the inspector. */
  result: ToolResult;
  /**
   * For `document.modelContext`: the outcome, or what the script returned, or `result` if the call failed.
   */
  value: unknown;
}

export type Caller = 'browser' | 'tab' | 'iframe' | 'relay' | 'custom' | 'inspector' | 'testing';

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** What a notice or a dialog asks of the person. */
export interface Question {
  /** What they would check, with secrets masked. */
  text: string;
  /** The button on which a real click agrees. */
  approve: Element;
  decline(): void;
}

export interface CallOptions {
  caller: Caller;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onQuestion?: (question: Question) => void;
  /**
   * Gets the answer of a call that began, ahead of the promise:
   * a frame that is being removed runs no more microtasks.
   */
  onAnswer?: (answer: Answer) => void;
}

/** What a running tool knows of its call, and tells it. */
export interface CallContext {
  /** Aborts when the caller gives up, time runs out or the page unloads. */
  readonly signal: AbortSignal;
  readonly record: CallRecord;
  /** Whether something may have gone out. A tool that finds that nothing did may clear it. */
  wasSent: boolean;
  progress(progress: Progress): void;
  /** While a call waits for a person it has the longer time limit. */
  setWaiting(waiting: boolean): void;
  /**
   * To be called right before something goes out.
   * Throws if the call has ended; afterwards an interrupted call is `sent`.
   */
  markSent(): void;
  /** The answer to give if the call ends before its tool has answered. */
  cutShort?: Outcome;
  /** Tells a caller that can answer for the person what the person is being asked. */
  reportQuestion(question: Question): void;
}

export type Checked<Value> = { value: Value } | { problems: FieldProblem[] };

/** A form field that a tool does not offer. */
export interface OmittedField {
  name: string;
  element: Element;
  reason: 'hidden' | 'invisible' | 'disabled' | 'read-only' | 'secret' | 'excluded';
}

/** `element` and `form` tools are made from markup and answer with an outcome. */
export type ToolSource = 'element' | 'form' | 'provideContext' | 'registerTool' | 'host';

export interface Tool {
  descriptor: ToolDescriptor;
  source: ToolSource;
  /** The markup that declares it. */
  element?: Element;
  /** The forms, buttons or content that it acts on. */
  targets?: Element[];
  omitted?: OmittedField[];
  /** Arguments that the history must not keep. */
  secretKeys?: string[];
  /** A script's input schema as JSON, without what `descriptor` adds for MCP clients. */
  givenSchema?: JsonSchema;
  /** For a tool that only the host can run: the window that registered it. */
  window?: Window;
  /** Set while the descriptor's schemas are stand-ins, because their converter is loading. */
  ready?: Promise<void>;
  /** One of the library's own, which an outcome's `tools` leaves out. */
  isFixed?: boolean;
  /** Made by `<webmcp-site>`. It gives its name up to any tool that the page defines. */
  isDiscovered?: boolean;
  /** What its form holds now, by key. */
  values?(): Promise<Arguments | undefined>;
  /** Seconds; replaces both default time limits. */
  timeout?: number;
  /** Replaces the check against `descriptor.inputSchema`. Its value is what `run` gets. */
  checkInput?(input: Arguments): Checked<Arguments> | Promise<Checked<Arguments>>;
  /** Replaces the check against `descriptor.outputSchema`. */
  checkOutput?(output: unknown): Checked<unknown> | Promise<Checked<unknown>>;
  run(input: Arguments, context: CallContext): unknown;
  /** Hears how each call of a markup tool ended, whatever ended it. */
  onOutcome?(outcome: Outcome): void;
}

export interface CallRecord {
  id: number;
  toolName: string;
  caller: Caller;
  /** A copy, with secrets masked. */
  arguments: unknown;
  timestamp: number;
  state: 'running' | 'waiting' | 'done';
  mocked?: boolean;
  /** The end of a call that began on the page before, at `timestamp`. */
  continues?: boolean;
  /** Milliseconds. */
  duration?: number;
  result?: ToolResult;
  status?: Status;
}
