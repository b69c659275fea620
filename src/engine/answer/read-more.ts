// Holds an answer to `max-length`, and keeps the rest for the agent to fetch without acting again.
import { isImage } from '../../core/call/answer.js';
import type { Outcome } from '../../core/outcome.js';
import { getRegistry } from '../../core/registry/registry.js';
import type { Tool } from '../../core/tool.js';
import { partOf } from '../../reader/cut.js';

const READ_MORE = 'read_more';

/** Which part of which reading `read_page` was asked for. */
export interface Paging {
  offset: number;
  /** Its `find`. */
  words: string;
}

/** `isLatest` holds until another call has been answered. */
let kept: { outcome: Outcome; maxLength: number; words: string; url: string; isLatest: boolean } | undefined;

export const hasReadPage = (): boolean => !!getRegistry().tools.get('read_page')?.isDiscovered;

/** A page with `<webmcp-site>` needs no further tool, since `read_page` goes on with any answer. */
const continuingTool = (): string => (hasReadPage() ? 'read_page' : READ_MORE);

/**
 * The share of `data` that goes with the text from `start` to `end`. A list is spread over the parts by the
 * size of its members. Anything else that is too long is left to the text.
 */
function dataOfPart({ data, text }: Outcome, start: number, end: number, maxLength: number): unknown {
  const length = JSON.stringify(data)?.length ?? 0;
  if (length <= maxLength || isImage(data)) return start ? undefined : data;
  if (!Array.isArray(data)) return undefined;
  let position = 1;
  return data.filter((member) => {
    const size = JSON.stringify(member)?.length ?? 0;
    const at = (position / length) * text.length;
    position += size + 1;
    return at >= start && at < end && size <= maxLength;
  });
}

function partAt(outcome: Outcome, maxLength: number, offset: number): Outcome {
  const { text } = outcome;
  const { start, end } = partOf(text, maxLength, offset);
  const note = `\n\n[Cut at ${end} of ${text.length} characters. Call ${continuingTool()} with offset ${end} for more.]`;
  const data = dataOfPart(outcome, start, end, maxLength);
  const truncated = end - start < text.length || data !== outcome.data || undefined;
  const nothing = offset ? `[Nothing at offset ${offset}: the text has ${text.length} characters.]` : '';
  return {
    ...outcome,
    text: text.slice(start, end) + (end < text.length ? note : '') || nothing,
    data,
    truncated,
  };
}

/** A further part of the last answer that was cut. */
export function laterPart(offset: number): Outcome {
  const { status, text, data } = kept!.outcome;
  return partAt({ status, text, data }, kept!.maxLength, offset);
}

/** Whether the last answer on this page was cut. With `words`, it must be that of a search for them. */
export const hasLatestPart = (words: string): boolean =>
  !!kept?.isLatest && kept.url === location.href && (!words || words === kept.words);

const tool: Tool = {
  source: 'element',
  isFixed: true,
  descriptor: {
    name: READ_MORE,
    description: 'Goes on with the last answer that was cut. It sends nothing.',
    inputSchema: {
      type: 'object',
      properties: { offset: { type: 'integer', minimum: 0, description: 'As the cut answer gave it' } },
      required: ['offset'],
    },
    annotations: { readOnlyHint: true, untrustedContentHint: true },
  },
  run: ({ offset }) => laterPart(offset as number),
};

/** The outcome, with at most `maxLength` characters of text and as much data as goes with them. */
export function firstPart(
  outcome: Outcome,
  maxLength: number,
  { offset, words }: Paging = { offset: 0, words: '' },
): Outcome {
  const part = partAt(outcome, maxLength, offset);
  if (kept) kept.isLatest = false;
  if (outcome.text.length <= maxLength) return part;
  kept = { outcome, maxLength, words, url: location.href, isLatest: true };
  const registry = getRegistry();
  if (!registry.tools.has(continuingTool())) registry.add(tool);
  return part;
}
