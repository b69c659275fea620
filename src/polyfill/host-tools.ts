import type { WebMCP } from '@w3c/webmcp-polyfill';
import { answerFromOutcome, isOutcome } from '../core/call/answer.js';
import { messageOf } from '../core/errors.js';
import { WAITING_SECONDS } from '../core/limits.js';
import type { Registry } from '../core/registry/registry.js';
import type { Arguments, JsonSchema, Tool, ToolDescriptor } from '../core/tool.js';

/** What a host says of a tool. A schema may be JSON text, an object, null or absent. */
type Listed = Pick<WebMCP.Tool, 'name' | 'description'> &
  Partial<Pick<WebMCP.Tool, 'title' | 'annotations' | 'source' | 'window'>> & {
    inputSchema?: unknown;
    outputSchema?: unknown;
  };

/** The only way to list and run the tools of a native `navigator.modelContext`. */
export interface OldTestingApi {
  listTools(): Listed[] | Promise<Listed[]>;
  executeTool(name: string, json: string, options: { signal: AbortSignal }): Promise<unknown>;
  registerToolsChangedCallback?(callback: () => void): void;
}

interface Found {
  listed: Listed;
  owner: Window;
  execute(input: Arguments, signal: AbortSignal): Promise<unknown>;
}

const schemaOf = (listed: unknown): JsonSchema | undefined =>
  (typeof listed === 'string' ? JSON.parse(listed || 'null') : listed) ?? undefined;

function describe(
  name: string,
  { title, description, inputSchema, outputSchema, annotations }: Listed,
): ToolDescriptor {
  return {
    name,
    title: title || undefined,
    // A form may have an empty description.
    description: description || title || name,
    inputSchema: { type: 'object', ...schemaOf(inputSchema) },
    outputSchema: schemaOf(outputSchema),
    annotations: annotations ?? undefined,
  };
}

/** Hosts answer in JSON text, except that Chromium leaves a string unquoted. */
function fromHostAnswer(answer: unknown): unknown {
  if (answer === null) {
    return 'The form was sent, and the page is loading the answer. Do not repeat it without checking first.';
  }
  try {
    const value: unknown = JSON.parse(answer as string);
    if (isOutcome(value)) return answerFromOutcome(value).result;
    return typeof value === 'number' ? answer : value;
  } catch {
    return answer;
  }
}

/** A host lists the whole frame tree, but a page speaks only for itself and what it embeds. */
const isWithin = (frame: Window | null): boolean =>
  frame === window || (frame !== null && frame !== frame.parent && isWithin(frame.parent));

async function findOnHost(host: WebMCP.ModelContext | undefined): Promise<Found[]> {
  const tools = (await host?.getTools?.()) ?? [];
  return tools.map((listed) => ({
    listed,
    owner: listed.source ?? listed.window ?? window,
    // Where the input is JSON text it is a required parameter. Trying both forms could run the tool twice.
    execute: (input, signal) =>
      host!.executeTool(listed, host!.executeTool.length > 1 ? (JSON.stringify(input) as never) : input, {
        signal,
      }),
  }));
}

async function findOnOldHost(testing: OldTestingApi | undefined): Promise<Found[]> {
  const tools = (await testing?.listTools()) ?? [];
  return tools.map((listed) => ({
    listed,
    owner: window,
    execute: (input, signal) => testing!.executeTool(listed.name, JSON.stringify(input), { signal }),
  }));
}

/**
 * Returns the function that brings the registry in line with the tools that only the host knows:
 * those of frames, of forms that it handles itself, and those registered before we started.
 */
export function createAdopter(
  registry: Registry,
  host: WebMCP.ModelContext | undefined,
  oldTesting: OldTestingApi | undefined,
  isOurs: (name: string) => boolean,
  stop: AbortSignal,
): () => Promise<void> {
  let adopted = new Map<string, Tool>();

  /** Frames may use a name that is taken here. */
  function freeName({ listed, owner }: Found, claimed: Map<string, Tool>): string | undefined {
    const isTaken = (name: string): boolean =>
      claimed.has(name) || (registry.tools.has(name) && !registry.tools.get(name)!.window);
    if (owner === window) return isOurs(listed.name) || isTaken(listed.name) ? undefined : listed.name;
    let name = listed.name;
    for (let count = 2; isTaken(name); count++) name = `${listed.name.slice(0, 120)}_${count}`;
    return name;
  }

  function toTool(name: string, { listed, owner, execute }: Found): Tool {
    const descriptor = describe(name, listed);
    const run: Tool['run'] = async (input, { signal }) => fromHostAnswer(await execute(input, signal));
    const known = adopted.get(name);
    if (known?.window === owner && JSON.stringify(known.descriptor) === JSON.stringify(descriptor)) {
      return Object.assign(known, { run });
    }
    // The host does not say whether a call is waiting for a person.
    return { descriptor, source: 'host', window: owner, timeout: WAITING_SECONDS, run };
  }

  function attempt(name: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      registry.diagnostics.report(
        'bad-tool',
        `Tool "${name}" of the browser's WebMCP was left out: ${messageOf(error)}`,
      );
    }
  }

  function replaceAdopted(found: Found[]): void {
    const next = new Map<string, Tool>();
    for (const entry of found) {
      const name = freeName(entry, next);
      if (name) attempt(name, () => next.set(name, toTool(name, entry)));
    }
    for (const [name, tool] of adopted) if (next.get(name) !== tool) registry.remove(tool);
    for (const [name, tool] of next) {
      if (registry.tools.get(name) !== tool) attempt(name, () => registry.add(tool));
    }
    adopted = next;
  }

  const adoptSoon = (): void => void setTimeout(() => registry.adopt());

  // Timers may still run after `pagehide`, and Chromium 156 crashes as a whole if a page with tools calls
  // `getTools` then.
  let hasLeft = false;
  for (const type of ['pagehide', 'pageshow']) {
    addEventListener(type, () => (hasLeft = type === 'pagehide'), { signal: stop });
  }

  async function adopt(): Promise<void> {
    if (hasLeft || stop.aborted) return;
    // The host's list may hold a tool of ours that was withdrawn while the list was being made.
    // Adopted, it would block its own name.
    const wereOurs = new Set([...registry.tools].flatMap(([name, tool]) => (tool.window ? [] : name)));
    const noteChanges = (event: Event): void => {
      for (const name of (event as CustomEvent<Set<string>>).detail) {
        if (!adopted.has(name)) wereOurs.add(name);
      }
    };
    registry.addEventListener('change', noteChanges);
    const found = await Promise.all([findOnHost(host), findOnOldHost(oldTesting)])
      .then((lists) => lists.flat())
      .finally(() => registry.removeEventListener('change', noteChanges));
    if (stop.aborted) return;
    const own = found.filter(({ owner, listed }) => owner === window && !wereOurs.has(listed.name));
    const embedded = found.filter(({ owner }) => owner !== window && isWithin(owner));
    replaceAdopted([...own, ...embedded]);
    // No `toolchange` follows when a frame goes.
    for (const { owner } of embedded) owner.addEventListener('pagehide', adoptSoon);
  }

  oldTesting?.registerToolsChangedCallback?.(adoptSoon);
  stop.addEventListener('abort', () => replaceAdopted([]));
  return adopt;
}
