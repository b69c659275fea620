import { Diagnostics } from './diagnostics.js';
import { messageOf, mistake } from '../errors.js';
import { lazy } from '../lazy.js';
import { MAX_TOOLS } from '../limits.js';
import { cancelled } from '../outcome.js';
import type { PageView } from './page-view.js';
import type { PageStatus, TransportName, TransportStatus } from './status.js';
import type { Answer, CallOptions, CallRecord, Tool } from '../tool.js';

export const loadCall = lazy(() => import('../call/call.js'));

export const nameTaken = (name: string): string =>
  `Another tool is already named "${name}". Rename one of them.`;

/** Throws the authoring mistake if no host would take this name and description. */
export function checkIdentity(name: unknown, description: unknown): void {
  if (typeof name !== 'string' || !/^[\w.-]{1,128}$/.test(name)) {
    throw mistake(
      'bad-name',
      `"${String(name)}" is not a tool name. Use 1 to 128 of A-Z, a-z, 0-9, "_", "-" and ".".`,
    );
  }
  if (typeof description !== 'string' || !description) {
    throw mistake('no-description', `Tool "${name}" needs a description that says what it does.`);
  }
}

/** A part of the library that supplies tools to the registry, or follows its calls. */
export interface RegistryPart {
  /**
   * Brings its tools up to date at once, ahead of their usual short delay. Gives a promise if some must wait.
   */
  refresh?(evenIfCalled?: boolean): Promise<unknown> | undefined;
  /** Brings in the tools that only the host knows: those of frames, and the forms that it handles itself. */
  adopt?(): Promise<void>;
  /** Hears `toolcall` after the registry does. */
  callTarget?: EventTarget;
}

/** The page's link to a relay, or its attempt to make one. */
export interface RelayLink {
  readonly port: number;
  readonly pageId: number;
  leave(): void;
}

/**
 * Every tool of a document, and the way to call one. Events:
 * - `change`: the tools changed; one `CustomEvent` per burst, whose `detail` is the set of their names.
 * - `status`: the host or a transport changed.
 * - `toolcall`: a call is about to run; a listener may answer in its place.
 * - `record`: a `CustomEvent` whose `detail` is a call that began or changed state, or null when the
 *   history was cleared.
 */
export class Registry extends EventTarget {
  readonly tools = new Map<string, Tool>();
  /** By tool name, what to answer in place of running it. */
  readonly mocks = new Map<string, unknown>();
  /** The last calls, oldest first. */
  readonly history: CallRecord[] = [];
  /** The calls under way, each with the function that cancels it. */
  readonly running = new Map<CallRecord, (reason?: string) => void>();
  /** A call is taking the tab to another page, so this one takes no more. */
  isLeaving?: boolean;
  readonly diagnostics = new Diagnostics();
  /** Replacements, for the whole page, of the words shown to visitors. */
  readonly words: Record<string, string> = {};
  readonly status: PageStatus = { host: 'none', transports: {} };
  relay?: RelayLink;
  /** Set while the page has a `<webmcp-site>`. */
  pageView?: PageView;
  readonly parts = new Set<RegistryPart>();
  #changed?: Set<string>;

  join(part: RegistryPart, stop?: AbortSignal): void {
    this.parts.add(part);
    stop?.addEventListener('abort', () => this.parts.delete(part));
  }

  /** Makes the tools of markup current. Most are so on return, and the rest when the promise resolves. */
  refresh(evenIfCalled?: boolean): Promise<unknown> {
    const waits = [];
    // A part may make another join, which this loop then reaches too.
    for (const part of this.parts) waits.push(part.refresh?.(evenIfCalled));
    return Promise.all(waits);
  }

  adopt(): Promise<unknown> {
    return Promise.all([...this.parts].map((part) => part.adopt?.()));
  }

  /** Throws an authoring mistake if the tool cannot be added. */
  add(tool: Tool): void {
    const { name, description } = tool.descriptor;
    checkIdentity(name, description);
    // A frame's tool and a discovered one give way to the page's own, and come back under another name.
    const holder = this.tools.get(name);
    if ((holder?.window ?? window) !== window || (holder?.isDiscovered && !tool.isDiscovered)) {
      this.tools.delete(name);
    }
    if (this.tools.has(name)) throw mistake('name-taken', nameTaken(name));
    if (this.tools.size >= MAX_TOOLS) {
      throw mistake('too-many-tools', `Tool "${name}" was left out: a page may have ${MAX_TOOLS} tools.`);
    }
    this.tools.set(name, tool);
    this.announceChange(name);
  }

  remove(tool: Tool): void {
    const { name } = tool.descriptor;
    if (this.tools.get(name) !== tool) return;
    this.tools.delete(name);
    this.announceChange(name);
  }

  announceChange(name: string): void {
    if (!this.#changed) {
      queueMicrotask(() => {
        const detail = this.#changed;
        this.#changed = undefined;
        this.dispatchEvent(new CustomEvent('change', { detail }));
      });
    }
    (this.#changed ??= new Set()).add(name);
  }

  /** Without a status, the transport is off. */
  setTransport(name: TransportName, status?: TransportStatus): void {
    if (status) this.status.transports[name] = status;
    else delete this.status.transports[name];
    this.dispatchEvent(new Event('status'));
  }

  clearHistory(): void {
    this.history.length = 0;
    this.dispatchEvent(new CustomEvent('record', { detail: null }));
  }

  /** Downloads the call path, so that a later call reaches its tool within the caller's own task. */
  prepareCalls(): Promise<unknown> {
    return loadCall().catch(() => {});
  }

  /** The one call path. It never rejects: a failure is an answer with `isError`. */
  call(name: string, input: unknown, options: CallOptions): Promise<Answer> {
    // Looked up now: the tool may be gone by the time the call-time code has arrived.
    if (!this.tools.has(name)) this.refresh();
    const tool = this.tools.get(name);
    if (loadCall.loaded) return Promise.resolve(loadCall.loaded.call(this, name, tool, input, options));
    return loadCall().then(
      ({ call }) => call(this, name, tool, input, options),
      (error: unknown) => {
        const value = cancelled(messageOf(error));
        return { value, result: { content: [{ type: 'text', text: value.text }], isError: true } };
      },
    );
  }
}

const key = Symbol.for('webmcp-elements.registry');

/** The document's registry, if the library has made one. */
export const existingRegistry = (): Registry | undefined => (document as { [key]?: Registry })[key];

/**
 * The document's registry.
 * It hangs on the document, so that lazy chunks and a second copy of the library share it.
 */
export const getRegistry = (): Registry => ((document as { [key]?: Registry })[key] ??= new Registry());
