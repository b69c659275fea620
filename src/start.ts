import { loadPerform } from './actions/assemble.js';
import { awaitArrivals } from './engine/carry/arrival.js';
import { loaderLink, ownScript } from './core/loader-link.js';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { getRegistry, type Registry } from './core/registry/registry.js';
import { rememberPasswords } from './core/secrets/shown-passwords.js';
import { mergeOptions, readPageOptions, type WebModelContextOptions } from './options.js';
import { watchDeclarativeForms } from './polyfill/declarative-forms.js';
import { connectHost, hostHandlesForms } from './polyfill/host.js';
import { override } from './dom/override.js';
import { createScriptApi } from './polyfill/script-api.js';
import { createTestingApi } from './polyfill/testing-api.js';
import type { ScriptApi, TestingApi } from './polyfill/types.js';
import { joinRelayIfAsked } from './transports/relay-opt-in.js';
import { startTransports, type Listeners } from './transports/start-transports.js';

/** `window.WebMCP`. */
export interface WebMCPGlobal {
  initializeWebModelContext: typeof initializeWebModelContext;
  cleanupWebModelContext: typeof cleanupWebModelContext;
  getRegistry: typeof getRegistry;
  /** Assign to its keys to replace the words shown to visitors. */
  words: Record<string, string>;
}

/** `window.__mcpBridge`, for debugging. */
export interface Bridge {
  tools: Registry['tools'];
  modelContext: ScriptApi;
  /** The SDK's server, once a client has knocked. */
  readonly server?: Server;
}

declare global {
  interface Navigator {
    readonly modelContext: ScriptApi;
    readonly modelContextTesting: TestingApi;
  }
  interface Window {
    WebMCP: WebMCPGlobal;
    __webModelContextOptions?: WebModelContextOptions;
    __mcpBridge?: Bridge;
  }
}

interface Runtime {
  stop(): void;
  serve(options: WebModelContextOptions): void;
}

/** The running instance hangs on the document, so that a second copy of the library finds it. */
const runtimeKey = Symbol.for('webmcp-elements.runtime');
const runtime = (): Runtime | undefined =>
  (globalThis.document as { [runtimeKey]?: Runtime } | undefined)?.[runtimeKey];

let scriptAttributes: DOMStringMap = {};
/** What MCP clients sent while the loader stood in for the library. */
let earlyMessages: MessageEvent[] = [];

function start(registry: Registry): void {
  const controller = new AbortController();
  const { signal } = controller;
  let serving: AbortController | undefined;
  let listeners: Listeners = {};

  const modelContext = createScriptApi(registry, ({ allowedOrigins }) => {
    if (allowedOrigins) for (const listener of Object.values(listeners)) listener.allow?.(allowedOrigins);
  });
  const bridge: Bridge = {
    tools: registry.tools,
    modelContext,
    get server() {
      return Object.values(listeners).find((listener) => listener.server)?.server;
    },
  };
  const instance: Runtime = {
    stop() {
      serving?.abort();
      modelContext.clearContext();
      registry.mocks.clear();
      controller.abort();
    },
    serve({ transport = {} }) {
      serving?.abort();
      serving = new AbortController();
      listeners = startTransports(registry, transport, serving.signal);
      for (const message of earlyMessages.splice(0)) {
        for (const listener of Object.values(listeners)) listener.hear?.(message);
      }
    },
  };

  // First, while the navigator still shows what the browser has.
  connectHost(registry, signal);
  if (!hostHandlesForms(registry)) watchDeclarativeForms(signal);
  override(navigator, 'modelContext', modelContext, signal);
  override(navigator, 'modelContextTesting', createTestingApi(registry, modelContext, signal), signal);
  registry.join({ callTarget: modelContext }, signal);
  override(window, '__mcpBridge', bridge, signal);
  override(document, runtimeKey, instance, signal);
  rememberPasswords(signal);
  awaitArrivals(registry, loadPerform, signal);
  joinRelayIfAsked(registry, signal);
}

/**
 * Installs the script APIs and starts the transports. `options` go over those of the page.
 * If the library is running already, it keeps its tools, and `options.transport` restarts the transports.
 */
export function initializeWebModelContext(options?: WebModelContextOptions): void {
  if (typeof document === 'undefined') return;
  const registry = getRegistry();
  const merged = mergeOptions(readPageOptions(scriptAttributes), options);
  const wasRunning = runtime();
  Object.assign(registry.words, merged.words);
  if (!wasRunning) start(registry);
  if (!wasRunning || options?.transport) runtime()!.serve(merged);
}

/**
 * Undoes `initializeWebModelContext`: closes the transports, and removes the script APIs with their tools.
 */
export function cleanupWebModelContext(): void {
  runtime()?.stop();
}

/** What loading the library does in a browser. */
export function autoStart(): void {
  scriptAttributes = ownScript()?.dataset ?? {};
  earlyMessages = loaderLink()?.handOver() ?? [];
  // An element with the id "WebMCP" is a property of the window too.
  if (!Object.hasOwn(window, 'WebMCP')) {
    window.WebMCP = {
      initializeWebModelContext,
      cleanupWebModelContext,
      getRegistry,
      words: getRegistry().words,
    };
  }
  if (readPageOptions(scriptAttributes).autoInitialize !== false) initializeWebModelContext();
}
