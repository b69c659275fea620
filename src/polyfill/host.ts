import { installWebMCP, type WebMCP } from '@w3c/webmcp-polyfill';
import { lazy } from '../core/lazy.js';
import type { Registry } from '../core/registry/registry.js';
import type { Tool } from '../core/tool.js';
import type { OldTestingApi } from './host-tools.js';
import { Mirror, type Host } from './mirror.js';
import { scriptTool } from './script-tool.js';
import type { ToolDefinition } from './types.js';
import { wrapMethod } from './wrap-method.js';

const loadHostTools = lazy(() => import('./host-tools.js'));

/** A host fires `toolchange` once for each tool of a burst. */
const ADOPTION_DELAY_MS = 20;

/**
 * Whether the host makes tools of `<form toolname>` by itself, as Chromium and `@mcp-b/webmcp-polyfill` do.
 */
export const hostHandlesForms = ({ status }: Registry): boolean =>
  (status.host === 'native' || status.host === 'other') && 'agentInvoked' in SubmitEvent.prototype;

/**
 * Sends what other code registers on the host through the registry.
 * The host stays the judge of what the standard accepts.
 */
function interceptRegistrations(registry: Registry, host: Host, mirror: Mirror, stop: AbortSignal): void {
  async function registerTool(
    definition: ToolDefinition,
    options?: WebMCP.ModelContextRegisterToolOptions,
  ): Promise<unknown> {
    let tool: Tool | undefined;
    // A form may just have given the name up.
    if (registry.tools.has(definition?.name)) void registry.refresh();
    try {
      registry.add((tool = scriptTool(registry, definition, 'host')));
    } catch (error) {
      // The host may not have heard yet of the tool that holds the name.
      if (tool && !registry.tools.get(definition.name)?.window) {
        throw new DOMException((error as Error).message, 'InvalidStateError');
      }
      return mirror.registerOnHost(definition, options);
    }
    const { name } = definition;
    const signal = options?.signal;
    const remove = (reason: unknown): void => {
      if (registry.tools.get(name) !== tool) return;
      registry.remove(tool);
      mirror.release(name, reason);
    };
    try {
      signal?.addEventListener('abort', () => remove(signal.reason));
      if (tool.ready) await tool.ready;
      signal?.throwIfAborted();
      await mirror.register(tool, { inputSchema: definition.inputSchema && tool.givenSchema }, options);
    } catch (error) {
      remove(error);
      throw error;
    }
  }
  wrapMethod(host, 'registerTool', registerTool, stop);
}

/**
 * Watches for tools that only the host knows.
 * The code that adopts them is downloaded only by a page that has some.
 */
function adoptHostTools(
  registry: Registry,
  mirror: Mirror | undefined,
  oldTesting: OldTestingApi | undefined,
  stop: AbortSignal,
): void {
  const host = document.modelContext;
  // The host's own method: ours prepares for a call.
  const getTools = host?.getTools?.bind(host);
  let adopter: (() => Promise<void>) | undefined;
  let timer: ReturnType<typeof setTimeout>;
  /**
   * The host's answer holds until its next `toolchange`, and asking costs more than the rest of a listing.
   */
  let hasForeign: Promise<boolean | undefined> | undefined;
  const isOurs = (name: string): boolean => Boolean(mirror?.registrations.has(name));
  const isForeign = (tool: WebMCP.Tool): boolean =>
    (tool.source ?? tool.window ?? window) !== window || !isOurs(tool.name);
  const adopt = async (): Promise<void> => {
    try {
      if (
        !adopter &&
        !oldTesting &&
        !(await (hasForeign ??= getTools?.().then((tools) => tools.some(isForeign))))
      ) {
        return;
      }
      const { createAdopter } = await loadHostTools();
      await (adopter ??= createAdopter(registry, host, oldTesting, isOurs, stop))();
    } catch {
      // A frame that may not use WebMCP has nothing to adopt, and a failed download is tried again at the
      // next listing.
    }
  };
  const adoptSoon = (): void => {
    hasForeign = undefined;
    clearTimeout(timer);
    timer = setTimeout(adopt, ADOPTION_DELAY_MS);
  };
  registry.join({ adopt }, stop);
  host?.addEventListener?.('toolchange', adoptSoon, { signal: stop });
  // Chromium 156 crashes if a page calls `getTools` after it was left.
  addEventListener('pagehide', () => clearTimeout(timer), { signal: stop });
  adoptSoon();
}

/** Joins the registry to whatever WebMCP the page has, or to the official polyfill, until `stop` aborts. */
export function connectHost(registry: Registry, stop: AbortSignal): void {
  const found = document.modelContext;
  // Before it moved to the document, the API was on the navigator. Where both exist they are one object.
  const older = (found ? {} : navigator) as { modelContext?: Host; modelContextTesting?: OldTestingApi };
  if (older.modelContext?.registerTool) new Mirror(registry, older.modelContext, stop);

  installWebMCP();
  const host = document.modelContext;
  // An element with the name "modelContext" is a property of the document too.
  if (typeof host?.registerTool !== 'function') {
    return adoptHostTools(registry, undefined, older.modelContextTesting, stop);
  }
  const mirror = new Mirror(registry, host, stop);
  if (registry.status.host === 'none') {
    registry.status.host = !found
      ? 'polyfill'
      : /\[native code\]/.test(String(host.registerTool))
        ? 'native'
        : 'other';
  }
  interceptRegistrations(registry, host, mirror, stop);
  adoptHostTools(registry, mirror, older.modelContextTesting, stop);
  const getTools = host.getTools?.bind(host);
  async function getCurrentTools(options?: object): Promise<unknown> {
    // An agent that asks right after a change, or during the download that some markup needs, must not get
    // half a list.
    await registry.refresh();
    // Whoever lists may call, and a standard tool is to start as promptly as it would without us.
    if ([...registry.tools.values()].some((tool) => tool.source === 'host' && !tool.window)) {
      await registry.prepareCalls();
    }
    return getTools(options);
  }
  if (typeof getTools === 'function') wrapMethod(host, 'getTools', getCurrentTools, stop);
}
