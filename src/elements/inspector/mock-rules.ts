import { answerFromValue, isOutcome, isToolResult, toOutcome } from '../../core/call/answer.js';
import { checkOutput } from '../../core/call/checks.js';
import { messageOf } from '../../core/errors.js';
import { isObject } from '../../core/json.js';
import { isMarkup } from '../../core/registry/markup.js';
import type { Tool } from '../../core/tool.js';

export const FAILED_OUTCOME = '{"status": "rejected", "text": "Sold out"}';
export const FAILED_RESULT = '{"isError": true, "content": [{"type": "text", "text": "Sold out"}]}';

const FAILING_STATUS = /^\s*(rejected|invalid|cancell?ed|error|failed)\s*$/i;
/** The heading that the text of a markup tool's answer starts with. */
const FAILING_HEADING = /^\s*\[(sent|rejected|invalid|cancelled)[\],]/;

/** Why a caller would take for a success what the author wrote as a failure. */
function whyFalselyOk(tool: Tool, answer: unknown): string | undefined {
  const { status, isError, content } = isObject(answer) ? answer : ({} as Record<string, unknown>);
  if (isMarkup(tool)) {
    if (isOutcome(answer) || isToolResult(answer)) return undefined;
    const hasVerdict = typeof answer === 'string' ? FAILING_HEADING.test(answer) : (status ?? isError);
    return hasVerdict
      ? `Callers would get this as ok. An outcome needs a text and a status in lower case, ` +
          `as in ${FAILED_OUTCOME}. Put other JSON under "data".`
      : undefined;
  }
  if (isError !== undefined && content !== undefined && !isToolResult(answer)) {
    return `A client would not accept this content. Write it as in ${FAILED_RESULT}.`;
  }
  return FAILING_STATUS.test(String(status)) && !isError
    ? `Callers would get this as a success, because a script's tool has no status. ` +
        `It fails with ${FAILED_RESULT}, and plain data can go under "structuredContent".`
    : undefined;
}

/** An MCP client throws a successful answer away if it does not match the tool's output schema. */
async function whyMismatched(tool: Tool, answer: unknown): Promise<string | undefined> {
  const { result, value } = answerFromValue(answer);
  const outcome = isMarkup(tool) ? toOutcome(answer) : undefined;
  if (!tool.descriptor.outputSchema || (outcome ? outcome.status !== 'ok' : result.isError)) return undefined;
  const plainValue = isToolResult(value) ? undefined : value;
  const checked = await checkOutput(tool, outcome ? outcome.data : (result.structuredContent ?? plainValue));
  if ('value' in checked) return undefined;
  const problems = checked.problems.map(({ name, message }) => `${name}: ${message}`).join('; ');
  return `A client would refuse this, because it does not match the output schema. ${problems}`;
}

/** Reads what the author typed as the tool's answer, or says why it would mislead. */
export async function readMock(tool: Tool, text: string): Promise<{ answer: unknown } | { problem: string }> {
  let answer: unknown = text;
  try {
    answer = JSON.parse(text);
  } catch (error) {
    const isMeantAsJson = /^\s*[{[]/.test(text) && !FAILING_HEADING.test(text);
    if (isMeantAsJson) return { problem: `This is not valid JSON: ${messageOf(error)}` };
  }
  const problem = whyFalselyOk(tool, answer) ?? (await whyMismatched(tool, answer).catch(messageOf));
  return problem ? { problem } : { answer };
}
