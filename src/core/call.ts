import { answerFromError, answerFromOutcome, answerFromValue, toOutcome } from './answer.js';
import { serialiseArguments } from './arguments.js';
import { messageOf } from './errors.js';
import { announce, Recorder } from './history.js';
import { lazy } from './lazy.js';
import { isMarkup } from './markup.js';
import { cancelled, invalid, sent, type FieldProblem, type Outcome } from './outcome.js';
import type { Registry } from './registry.js';
import { RunningCall } from './running-call.js';
import { ToolCallEvent } from './tool-call-event.js';
import type { Answer, Arguments, CallOptions, CallRecord, Checked, JsonSchema, Tool } from './tool.js';

const loadValidator = lazy(() => import('./validate.js'));

/** Such a schema accepts any object, so the validator need not be downloaded for it. */
const acceptsAnyObject = (schema: JsonSchema): boolean =>
  Object.entries(schema).every(([keyword, value]) => keyword === 'type' || (keyword === 'properties' && !Object.keys(value as object).length));

async function checkAgainst<Value>(schema: JsonSchema, value: Value): Promise<Checked<Value>> {
  return (await loadValidator()).validate(schema, value);
}

/** A failure found by the call path itself. A script tool has no outcomes, so it gets `plainly`. */
const failure = (tool: Tool, outcome: Outcome, plainly: string): Answer =>
  isMarkup(tool) ? answerFromOutcome(outcome) : answerFromError(plainly);

const listed = (problems: FieldProblem[]): string => problems.map(({ name, message }) => `\n- ${name}: ${message}`).join('');

const badArguments = (tool: Tool, problems: FieldProblem[]): Answer =>
  failure(tool, invalid(problems), `Invalid arguments for tool "${tool.descriptor.name}":${listed(problems)}`);

const unfinished = (tool: Tool, call: RunningCall, reason: string): Answer =>
  failure(tool, call.wasSent ? sent(reason) : cancelled(reason), reason);

function toAnswer(tool: Tool, returned: unknown): Answer {
  try {
    return isMarkup(tool) ? answerFromOutcome(toOutcome(returned)) : answerFromValue(returned);
  } catch (error) {
    const reason = `Tool "${tool.descriptor.name}" ran, but its result cannot be returned: ${messageOf(error).split('\n')[0]}.`;
    return failure(tool, sent(reason), reason);
  }
}

/** For a markup tool the output schema describes the outcome's `data`, and is held by the tool's own `checkOutput`. */
async function checkResult(tool: Tool, answer: Answer): Promise<Answer> {
  const { outputSchema, name } = tool.descriptor;
  const { structuredContent, isError } = answer.result;
  if (isError || (isMarkup(tool) && (answer.value as Outcome).status !== 'ok')) return answer;
  const output = isMarkup(tool) ? (answer.value as Outcome).data : structuredContent;
  let checked: Checked<unknown>;
  if (tool.checkOutput) checked = await tool.checkOutput(output);
  else if (output === undefined) checked = { problems: [{ name: 'structuredContent', message: 'is missing' }] };
  else checked = await checkAgainst(outputSchema!, output);
  if ('value' in checked) return answer;
  const reason = `Tool "${name}" ran, but its result does not match its output schema:${listed(checked.problems)}`;
  return failure(tool, sent(reason), reason);
}

/** Gives a listener that prevented the call, but answers later, until the call's time is up. */
function responseTo(event: ToolCallEvent): unknown {
  return event.response ? event.response.value : new Promise((resolve) => (event.onresponse = resolve));
}

async function runSteps(registry: Registry, tool: Tool, input: Arguments, call: RunningCall, record: CallRecord): Promise<Answer> {
  const { name, inputSchema, outputSchema } = tool.descriptor;
  const event = new ToolCallEvent('toolcall', name, input, call);
  let returned: unknown;
  if (!registry.dispatchEvent(event) || registry.scriptApi?.dispatchEvent(event) === false) {
    returned = await responseTo(event);
  } else if (registry.mocks.has(name)) {
    record.mocked = true;
    return toAnswer(tool, await registry.mocks.get(name));
  } else {
    const unchecked = !tool.checkInput && acceptsAnyObject(inputSchema);
    const checked = unchecked ? { value: input } : await (tool.checkInput?.(input) ?? checkAgainst(inputSchema, input));
    if ('problems' in checked) return badArguments(tool, checked.problems);
    if (call.interruption) return unfinished(tool, call, call.interruption);
    returned = await tool.run(checked.value, call);
  }
  const answer = toAnswer(tool, returned);
  return outputSchema || tool.checkOutput ? checkResult(tool, answer) : answer;
}

/** The one call path: `toolcall` event, mock, argument check, run, result check, record. */
export function call(registry: Registry, name: string, tool: Tool | undefined, input: unknown, options: CallOptions): Answer | Promise<Answer> {
  if (!tool) return answerFromError(`There is no tool named "${name}" on this page. List the tools again.`);
  const started = performance.now();
  const serialised = serialiseArguments(input);
  const recorder = new Recorder(registry, tool, options.caller, 'value' in serialised ? serialised.value : '{}');
  const { record } = recorder;
  const running = new RunningCall(registry, tool, record, options);
  announce(registry, record);

  return new Promise((resolve) => {
    const finish = (answer: Answer): void => {
      if (record.state === 'done') return;
      resolve(answer);
      options.onAnswer?.(answer);
      running.end();
      recorder.finish(answer.result);
      record.duration = performance.now() - started;
      if (isMarkup(tool)) record.status = (answer.value as Outcome).status;
      announce(registry, record);
      if (isMarkup(tool)) tool.onOutcome?.(answer.value as Outcome);
    };
    const giveUp = (reason: string): void => finish(unfinished(tool, running, reason));

    if (running.interruption) return giveUp(running.interruption);
    if ('problems' in serialised) return finish(badArguments(tool, serialised.problems));
    running.onInterrupt = giveUp;
    runSteps(registry, tool, JSON.parse(serialised.value), running, record).then(finish, (error: unknown) => giveUp(messageOf(error)));
  });
}
