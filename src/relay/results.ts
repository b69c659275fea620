import { isCallToolResult } from '@modelcontextprotocol/server';
import { answerFromOutcome } from '../core/call/answer.js';
import { messageOf } from '../core/errors.js';
import { exceedsBytes, isDeeperThan, isObject } from '../core/json.js';
import { MAX_BYTES } from '../core/limits.js';
import type { Outcome } from '../core/outcome.js';
import type { ToolResult } from '../core/tool.js';
import { MAX_RESULT_BYTES } from './limits.js';
import { Unanswered } from '../core/wire/peer.js';
import { failure, unanswered } from '../core/wire/protocol.js';

/** Far short of the depth at which writing JSON overflows the stack. */
const MAX_RESULT_DEPTH = 500;

export const dataResult = (data: Record<string, unknown>, text = JSON.stringify(data)): ToolResult => ({
  content: [{ type: 'text', text }],
  structuredContent: data,
});

export const outcomeResult = (outcome: Outcome): ToolResult => answerFromOutcome(outcome).result;

/** Adds a sentence to both forms of an outcome, since a client may show the model either one alone. */
export function withNote(result: ToolResult, note: string): ToolResult {
  const { content, structuredContent: outcome } = result;
  const isOutcome = typeof outcome?.status === 'string' && typeof outcome.text === 'string';
  return {
    ...result,
    content: [...content, { type: 'text', text: note }],
    structuredContent: isOutcome ? { ...outcome, text: `${String(outcome.text)}\n\n${note}` } : outcome,
  };
}

export const failureFrom = (error: unknown): ToolResult =>
  failure(error instanceof Unanswered ? unanswered(error.message) : messageOf(error));

const fits = (result: ToolResult): boolean => !exceedsBytes(JSON.stringify(result), MAX_RESULT_BYTES);

/** Turns a page's answer into a valid MCP result within the size and depth limits. */
export function deliverable(answer: unknown): ToolResult {
  const refuse = (why: string): ToolResult => failure(`The tool ran, but its result ${why}.`);
  if (isDeeperThan(answer, MAX_RESULT_DEPTH)) {
    return refuse(`is nested deeper than the limit of ${MAX_RESULT_DEPTH} levels`);
  }
  if (!isCallToolResult(answer)) return refuse('is not a valid MCP tool result');
  // Only these members: others could make the SDK ask the client for input on the page's behalf.
  const { content, structuredContent, isError } = answer as ToolResult;
  const result = {
    content,
    structuredContent: isObject(structuredContent) ? structuredContent : undefined,
    isError,
  };
  // The text usually repeats the data, so either may do alone.
  const textAlone = { content, isError };
  const dataAlone = {
    ...result,
    content: [{ type: 'text', text: 'The result is too large to repeat as text. See structuredContent.' }],
  };
  const choices = [
    result,
    ...(content.length ? [textAlone] : []),
    ...(result.structuredContent ? [dataAlone] : []),
  ];
  return choices.find(fits) ?? refuse(`is over the limit of ${MAX_BYTES / 1e6} MB`);
}
