import { MAX_BYTES } from './limits.js';
import { isFailure, type Outcome } from './outcome.js';
import { exceedsBytes, isObject } from './json.js';
import type { Answer, ContentBlock, ToolResult } from './tool.js';

const textBlock = (text: string): ContentBlock => ({ type: 'text', text });

export const isToolResult = (value: unknown): value is ToolResult =>
  isObject(value) && Array.isArray(value.content) && value.content.every((block) => isObject(block) && typeof block.type === 'string');

export const isOutcome = (value: unknown): value is Outcome =>
  isObject(value) && typeof value.text === 'string' && /^(ok|sent|invalid|rejected|cancelled)$/.test(String(value.status));

/** A copy that any transport can carry. Throws if the value is cyclic or too large. */
function plainCopy(value: unknown): unknown {
  if (typeof value === 'string') {
    if (!exceedsBytes(value, MAX_BYTES)) return value;
  } else {
    const json: string | undefined = JSON.stringify(value, (_, member: unknown) => (typeof member === 'bigint' ? String(member) : member));
    if (json === undefined) return undefined;
    if (!exceedsBytes(json, MAX_BYTES)) return JSON.parse(json);
  }
  throw new Error(`it is over the limit of ${MAX_BYTES / 1e6} MB`);
}

/** Reads whatever an author's code answered for a markup tool as an outcome. */
export function toOutcome(value: unknown): Outcome {
  if (isOutcome(value)) return value;
  if (isToolResult(value)) {
    const text = value.content.flatMap((block) => block.text ?? []).join('\n');
    return { status: value.isError ? 'rejected' : 'ok', text, data: value.structuredContent ?? value.content.find(isImage) };
  }
  if (typeof value === 'object' && value !== null) return { status: 'ok', text: '', data: value };
  return { status: 'ok', text: String(value ?? 'Done.') };
}

const isImage = (data: unknown): data is ContentBlock =>
  isObject(data) && data.type === 'image' && typeof data.mimeType === 'string' && typeof data.data === 'string';

export function answerFromOutcome(given: Outcome): Answer {
  const outcome = plainCopy(given) as Outcome;
  const { status, httpStatus, url, data } = outcome;
  outcome.text ||= JSON.stringify(data) ?? '';
  const heading = [status, httpStatus && `HTTP ${httpStatus}`, url].filter(Boolean).join(', ');
  const content = [textBlock(`[${heading}]\n${outcome.text}`), ...(isImage(data) ? [data] : [])];
  return { value: outcome, result: { content, structuredContent: { ...outcome }, ...(isFailure(status) && { isError: true }) } };
}

/** A script's result passes through; any other value is wrapped. */
export function answerFromValue(returned: unknown): Answer {
  const value = plainCopy(returned);
  if (isToolResult(value)) return { value, result: value };
  const content = value === undefined ? [] : [textBlock(typeof value === 'string' ? value : JSON.stringify(value))];
  const result = isObject(value) ? { content, structuredContent: value } : { content };
  return { value: value ?? null, result };
}

export function answerFromError(message: string): Answer {
  const result = { content: [textBlock(message)], isError: true };
  return { value: result, result };
}
