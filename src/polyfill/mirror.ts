import { messageOf } from '../core/errors.js';
import type { Registry } from '../core/registry/registry.js';
import type { Tool } from '../core/tool.js';

/**
 * The least that a host has.
 * Older ones unregister by name or through what `registerTool` returned, not by signal.
 */
export interface Host {
  registerTool(tool: object, options?: object): unknown;
  unregisterTool?(name: string): void;
}

interface Registration {
  /** The descriptor that the host was given. */
  json: string;
  controller: AbortController;
  runningCalls: number;
}

/**
 * Keeps the registry's tools registered on one host, and touches only those whose descriptor really changed.
 */
export class Mirror {
  readonly registrations = new Map<string, Registration>();
  /** The host's own method, whatever is put in its place later. */
  readonly registerOnHost: Host['registerTool'];
  readonly #registry: Registry;
  readonly #host: Host;
  readonly #stop: AbortSignal;

  constructor(registry: Registry, host: Host, stop: AbortSignal) {
    this.#registry = registry;
    this.#host = host;
    this.#stop = stop;
    this.registerOnHost = host.registerTool.bind(host);
    const updateAll = (tools: Map<string, unknown> | Set<string>): void =>
      [...tools.keys()].forEach((name) => this.update(name));
    registry.addEventListener('change', (event) => updateAll((event as CustomEvent<Set<string>>).detail), {
      signal: stop,
    });
    stop.addEventListener('abort', () => updateAll(this.registrations));
    updateAll(registry.tools);
  }

  update(name: string): void {
    const tool = this.#registry.tools.get(name);
    // The page registered it on this very host, where it stays even when we stop.
    if (tool?.source === 'host' && !tool.window && this.#host === document.modelContext) return;
    const registration = this.registrations.get(name);
    const isWanted = tool && !tool.window && !tool.ready && !this.#stop.aborted;
    // Older hosts reject a call whose tool is unregistered, so on any but our polyfill the change waits for
    // the call.
    if (registration?.runningCalls && (isWanted || this.#registry.status.host !== 'polyfill')) return;
    if (isWanted && registration?.json === JSON.stringify(tool.descriptor)) return;
    if (!isWanted) return this.release(name);
    this.register(tool).catch((error: Error) => {
      // Neither is a mistake:
      // the tool went away at once, or this is a frame that its parent reaches only over MCP.
      if (/^(Abort|NotAllowed)Error$/.test(error?.name)) return;
      this.#registry.diagnostics.report(
        'host-refused',
        `The browser's WebMCP refused tool "${name}": ${messageOf(error)}`,
      );
    });
  }

  release(name: string, reason?: unknown): void {
    this.registrations.get(name)?.controller.abort(reason);
    this.registrations.delete(name);
  }

  /** `members` and `options` go to the host as they are. */
  async register({ descriptor }: Tool, members?: object, options?: object): Promise<void> {
    const { name } = descriptor;
    const registration = {
      json: JSON.stringify(descriptor),
      controller: new AbortController(),
      runningCalls: 0,
    };
    const { signal } = registration.controller;
    const execute = async (input: unknown, options?: { signal?: AbortSignal }): Promise<unknown> => {
      registration.runningCalls++;
      const { value } = await this.#registry.call(name, input, {
        caller: 'browser',
        signal: options?.signal,
      });
      const end = (): unknown => --registration.runningCalls || this.update(name);
      // Another host must have the answer first. Ours need not, so a listing right after the call is current.
      if (this.#registry.status.host === 'polyfill') end();
      else setTimeout(end);
      return value;
    };
    this.release(name);
    this.registrations.set(name, registration);
    const returned = this.registerOnHost({ ...descriptor, ...members, execute }, { ...options, signal }) as
      { unregister?(): void } | undefined;
    const unregister = async (): Promise<void> =>
      returned?.unregister ? returned.unregister() : this.#host.unregisterTool?.(name);
    // A host that heeds the signal as well may complain that the tool is gone.
    signal.onabort = () => unregister().catch(() => {});
    try {
      await returned;
    } catch (error) {
      // The name may be another's.
      signal.onabort = null;
      throw error;
    }
  }
}
