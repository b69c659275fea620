// Holds an answer to `max-length`, and keeps the rest for the agent to fetch without acting again.
import { isImage } from '../../core/call/answer.js';
import type { Outcome } from '../../core/outcome.js';
import { getRegistry } from '../../core/registry/registry.js';
import type { Tool } from '../../core/tool.js';
import { partOf } from '../../reader/cut.js';

const READ_MORE = 'read_more';

let kept: { outcome: Outcome; maxLength: number } | undefined;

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
  const note = `\n\n[Cut at ${end} of ${text.length} characters. Call ${READ_MORE} with offset ${end} for more.]`;
  const data = dataOfPart(outcome, start, end, maxLength);
  const truncated = end - start < text.length || data !== outcome.data || undefined;
  return { ...outcome, text: text.slice(start, end) + (end < text.length ? note : ''), data, truncated };
}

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
  run({ offset }) {
    const { status, text, data } = kept!.outcome;
    const part = partAt({ status, text, data }, kept!.maxLength, offset as number);
    return {
      ...part,
      text: part.text || `[Nothing at offset ${offset}: the text has ${text.length} characters.]`,
    };
  },
};

/** The outcome, with at most `maxLength` characters of text and as much data as goes with them. */
export function firstPart(outcome: Outcome, maxLength: number): Outcome {
  const part = partAt(outcome, maxLength, 0);
  if (outcome.text.length <= maxLength) return part;
  kept = { outcome, maxLength };
  const registry = getRegistry();
  if (!registry.tools.has(READ_MORE)) registry.add(tool);
  return part;
}
