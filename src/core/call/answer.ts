import { MAX_BYTES } from '../limits.js';
import { isFailure, type Outcome } from '../outcome.js';
import { exceedsBytes, isObject } from '../json.js';
import type { Answer, ContentBlock, ToolResult } from '../tool.js';

const textBlock = (text: string): ContentBlock => ({ type: 'text', text });

function isContentBlock(block: unknown): block is ContentBlock {
  if (!isObject(block)) return false;
  const has = (...keys: string[]): boolean => keys.every((key) => typeof block[key] === 'string');
  if (block.type === 'text') return has('text');
  if (block.type === 'image' || block.type === 'audio') return has('data', 'mimeType');
  if (block.type === 'resource_link') return has('uri', 'name');
  const { uri, text, blob } = Object(block.resource) as Record<string, unknown>;
  return block.type === 'resource' && typeof uri === 'string' && typeof (text ?? blob) === 'string';
}

/**
 * Only what a client would accept: plain data, such as an editor's document, may have a `content` list too.
 */
export const isToolResult = (value: unknown): value is ToolResult =>
  isObject(value) && Array.isArray(value.content) && value.content.every(isContentBlock);

export const isOutcome = (value: unknown): value is Outcome =>
  isObject(value) &&
  typeof value.text === 'string' &&
  /^(ok|sent|waiting|invalid|rejected|cancelled)$/.test(String(value.status));

/** JSON would refuse a BigInt, and write the others as `{}`. */
function toJsonMember(_: string, member: unknown): unknown {
  if (typeof member === 'bigint') return String(member);
  if (member instanceof Map) return Object.fromEntries(member);
  if (member instanceof Set) return [...member];
  return member instanceof Error ? { ...member, name: member.name, message: member.message } : member;
}

/** A copy that any transport can carry. Throws if the value is cyclic or too large. */
function plainCopy(value: unknown): unknown {
  const text: string | undefined = typeof value === 'string' ? value : JSON.stringify(value, toJsonMember);
  if (text === undefined) return undefined;
  if (exceedsBytes(text, MAX_BYTES)) throw new Error(`it is over the limit of ${MAX_BYTES / 1e6} MB`);
  return typeof value === 'string' ? text : JSON.parse(text);
}

/** Reads whatever an author's code answered for a markup tool as an outcome. */
export function toOutcome(value: unknown): Outcome {
  if (isOutcome(value)) return value;
  if (isToolResult(value)) {
    const text = value.content.flatMap((block) => block.text ?? []).join('\n');
    return {
      status: value.isError ? 'rejected' : 'ok',
      text,
      data: value.structuredContent ?? value.content.find(isImage),
    };
  }
  if (typeof value === 'object' && value !== null) return { status: 'ok', text: '', data: value };
  return { status: 'ok', text: String(value ?? 'Done.') };
}

export const isImage = (data: unknown): data is ContentBlock => isContentBlock(data) && data.type === 'image';

export function answerFromOutcome(given: Outcome): Answer {
  const outcome = plainCopy(given) as Outcome;
  const { status, httpStatus, url, data } = outcome;
  outcome.text ||= isImage(data) ? 'An image.' : (JSON.stringify(data) ?? '');
  const heading = [status, httpStatus && `HTTP ${httpStatus}`, url].filter(Boolean).join(', ');
  const tools = outcome.tools?.length ? `\n\nTools of this page: ${JSON.stringify(outcome.tools)}` : '';
  const content = [textBlock(`[${heading}]\n${outcome.text}${tools}`), ...(isImage(data) ? [data] : [])];
  // Some clients give the model only `structuredContent`, where an image's bytes would arrive as text.
  const structuredContent = { ...outcome, ...(isImage(data) && { data: { ...data, data: '' } }) };
  return {
    value: outcome,
    result: { content, structuredContent, ...(isFailure(status) && { isError: true }) },
  };
}

/** A result as its author wrote it, with the slips mended for which a client would throw it all away. */
function asToolResult(value: unknown): ToolResult | undefined {
  if (!isObject(value)) return undefined;
  const { structuredContent, isError, ...rest } = value;
  const structured = isObject(structuredContent) ? { structuredContent } : undefined;
  const written = isToolResult(value) ? value.content : undefined;
  if (!written && (value.content !== undefined || !structured)) return undefined;
  // Many clients read only `content`, and `structuredContent` must be an object.
  const repeated =
    structuredContent != null && !(written?.length && structured)
      ? [textBlock(JSON.stringify(structuredContent))]
      : [];
  return {
    ...rest,
    content: [...(written ?? []), ...repeated],
    ...structured,
    ...(isError != null && { isError: Boolean(isError) }),
  };
}

function wrap(value: unknown): ToolResult {
  const content =
    value === undefined ? [] : [textBlock(typeof value === 'string' ? value : JSON.stringify(value))];
  if (!isObject(value)) return { content };
  return value.isError === true ? { content, isError: true } : { content, structuredContent: value };
}

/** A script's result passes through; any other value is wrapped. */
export function answerFromValue(returned: unknown): Answer {
  const value = plainCopy(returned);
  return { value: value ?? null, result: asToolResult(value) ?? wrap(value) };
}

/** The same answer of a script, with the output that the author's schema made of it. */
export function withOutput({ value, result }: Answer, output: unknown): Answer {
  return answerFromValue(
    value === result.structuredContent || !result.structuredContent
      ? output
      : { ...result, structuredContent: output },
  );
}

export function answerFromError(message: string): Answer {
  const result = { content: [textBlock(message)], isError: true };
  return { value: result, result };
}
