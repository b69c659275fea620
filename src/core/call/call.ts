import {
  answerFromError,
  answerFromOutcome,
  answerFromValue,
  isToolResult,
  toOutcome,
  withOutput,
} from './answer.js';
import { serialiseArguments } from '../arguments.js';
import { checkAtOnce, checkInput, checkOutput } from './checks.js';
import { messageOf } from '../errors.js';
import { announce, Recorder } from './history.js';
import { isObject } from '../json.js';
import { isMarkup } from '../registry/markup.js';
import { cancelled, invalid, pageIsLeaving, sent, type FieldProblem, type Outcome } from '../outcome.js';
import type { Registry } from '../registry/registry.js';
import { LAST_OUTCOME } from './last-outcome.js';
import { answerInTime } from './long-call.js';
import { RunningCall } from './running-call.js';
import { ToolCallEvent } from './tool-call-event.js';
import { ToolResultEvent } from './tool-result-event.js';
import type { Answer, Arguments, CallOptions, CallRecord, Tool } from '../tool.js';

/** A failure found by the call path itself. A script tool has no outcomes, so it gets `plainly`. */
const failure = (tool: Tool, outcome: Outcome, plainly: string): Answer =>
  isMarkup(tool) ? answerFromOutcome(outcome) : answerFromError(plainly);

const listed = (problems: FieldProblem[]): string =>
  problems.map(({ name, message }) => `\n- ${name}: ${message}`).join('');

const badArguments = (tool: Tool, problems: FieldProblem[]): Answer =>
  failure(
    tool,
    invalid(problems),
    `Invalid arguments for tool "${tool.descriptor.name}":${listed(problems)}`,
  );

const unfinished = (tool: Tool, call: RunningCall, reason: string): Answer =>
  failure(tool, call.cutShort ?? (call.wasSent ? sent(reason) : cancelled(reason)), reason);

/** The tool has had its effect, so the agent must not take this for a reason to call again. */
function ranBut(tool: Tool, fault: string): Answer {
  const reason = `Tool "${tool.descriptor.name}" ran, but its result ${fault}`;
  return failure(tool, sent(reason), reason);
}

function toAnswer(tool: Tool, returned: unknown): Answer {
  try {
    return isMarkup(tool) ? answerFromOutcome(toOutcome(returned)) : answerFromValue(returned);
  } catch (error) {
    return ranBut(tool, `cannot be returned: ${messageOf(error).split('\n')[0]}.`);
  }
}

/** The output schema describes a markup tool's `data`, and a script's `structuredContent` or plain value. */
async function checkResult(tool: Tool, answer: Answer): Promise<Answer> {
  const { value, result } = answer;
  const outcome = isMarkup(tool) ? (value as Outcome) : undefined;
  if (outcome && outcome.status !== 'ok') {
    // A client would hold a refusal's data to the schema too.
    if (outcome.data !== undefined) delete result.structuredContent!.data;
    return answer;
  }
  if (result.isError || outcome?.truncated) return answer;
  const output = outcome
    ? outcome.data
    : isToolResult(value)
      ? result.structuredContent
      : (result.structuredContent ?? value);
  try {
    const checked = await checkOutput(tool, output);
    if ('problems' in checked) {
      return ranBut(tool, `does not match its output schema:${listed(checked.problems)}`);
    }
    if (checked.value === output) return answer;
    return outcome
      ? answerFromOutcome({ ...outcome, data: checked.value })
      : withOutput(answer, checked.value);
  } catch (error) {
    return ranBut(tool, `could not be checked: ${messageOf(error)}`);
  }
}

/** Scripts throw anything: an error, a string, an API's answer. */
function explain(thrown: unknown): string {
  const noReason = 'The tool failed, and gave no reason.';
  try {
    return (
      (isObject(thrown) && thrown.message === undefined ? JSON.stringify(thrown) : messageOf(thrown ?? '')) ||
      noReason
    );
  } catch {
    return noReason;
  }
}

/** Fires `toolcall`. False if a listener has taken the call over. */
const offerCall = (registry: Registry, event: Event): boolean =>
  registry.dispatchEvent(event) &&
  [...registry.parts].every((part) => part.callTarget?.dispatchEvent(event) !== false);

/** Gives a listener that prevented the call, but answers later, until the call's time is up. */
function responseTo(event: ToolCallEvent): unknown {
  return event.response ? event.response.value : new Promise((resolve) => (event.onresponse = resolve));
}

async function runSteps(
  registry: Registry,
  tool: Tool,
  input: Arguments,
  call: RunningCall,
  record: CallRecord,
): Promise<Answer> {
  const { name, outputSchema } = tool.descriptor;
  const event = new ToolCallEvent('toolcall', name, input, call);
  let returned: unknown;
  if (!offerCall(registry, event)) {
    returned = await responseTo(event);
  } else if (registry.mocks.has(name)) {
    record.mocked = true;
    return toAnswer(tool, await registry.mocks.get(name));
  } else {
    const checked = checkAtOnce(tool, input) ?? (await checkInput(tool, input));
    if ('problems' in checked) return badArguments(tool, checked.problems);
    if (call.interruption) return unfinished(tool, call, call.interruption);
    call.hasBegun = true;
    returned = await tool.run(checked.value, call);
  }
  const answer = toAnswer(tool, returned);
  return outputSchema || tool.checkOutput ? checkResult(tool, answer) : answer;
}

function reportOutcome(tool: Tool, { element }: RunningCall, outcome: Outcome): void {
  tool.onOutcome?.(outcome);
  if (!element) return;
  // A page swap may have removed the element, and listeners on the document still want to know.
  const target = element.isConnected ? element : document;
  target.dispatchEvent(new ToolResultEvent(tool.descriptor.name, outcome));
}

/** The one call path: `toolcall` event, mock, argument check, run, result check, record. */
export function call(
  registry: Registry,
  name: string,
  tool: Tool | undefined,
  input: unknown,
  options: CallOptions,
): Answer | Promise<Answer> {
  if (!tool) return answerFromError(`There is no tool named "${name}" on this page. List the tools again.`);
  const started = performance.now();
  const serialised = serialiseArguments(input, tool.source === 'host' && options.caller === 'browser');
  const recorder = new Recorder(
    registry,
    tool,
    options.caller,
    'value' in serialised ? serialised.value : '{}',
  );
  const { record } = recorder;
  const running = new RunningCall(registry, tool, record, options);
  announce(registry, record);

  const final = Promise.withResolvers<Answer>();
  return new Promise((resolve) => {
    const reply = (answer: Answer): void => {
      resolve(answer);
      options.onAnswer?.(answer);
    };
    const finish = (answer: Answer): void => {
      if (record.state === 'done') return;
      reply(answer);
      final.resolve(answer);
      running.end();
      recorder.finish(answer.result);
      record.duration = performance.now() - started;
      if (isMarkup(tool)) record.status = (answer.value as Outcome).status;
      announce(registry, record);
      if (isMarkup(tool)) reportOutcome(tool, running, answer.value as Outcome);
    };
    const giveUp = (reason: string): void => finish(unfinished(tool, running, reason));

    if (running.interruption) return giveUp(running.interruption);
    if ('problems' in serialised) return finish(badArguments(tool, serialised.problems));
    if (registry.isLeaving && name !== LAST_OUTCOME) {
      return finish(failure(tool, pageIsLeaving(), pageIsLeaving().text));
    }
    if (isMarkup(tool) && name !== LAST_OUTCOME) void answerInTime(registry, running, final.promise, reply);
    // A markup tool knows whether anything went out. Of a script we know only that it began.
    running.onInterrupt = (reason) =>
      giveUp(
        running.hasBegun && !isMarkup(tool)
          ? `${reason} The tool had begun, and may have taken effect.`
          : reason,
      );
    runSteps(registry, tool, JSON.parse(serialised.value), running, record).then(finish, (error: unknown) =>
      giveUp(explain(error)),
    );
  });
}
