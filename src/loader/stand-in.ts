import { override } from '../dom/override.js';

type Members = Record<string, (...given: unknown[]) => unknown>;

const METHODS = [
  'registerTool',
  'getTools',
  'executeTool',
  'waitForToolsUntil',
  'addEventListener',
  'removeEventListener',
];
const HANDLERS = ['ontoolchange', 'ontoolactivated', 'ontoolcancel'];

const real = (): Members => document.modelContext as unknown as Members;

/**
 * `document.modelContext` until the library runs.
 * It passes each use on, in order, and goes on doing so for code that has kept it.
 */
export function standInFor(load: () => Promise<unknown>): object {
  const standIn: Members = {};
  for (const method of METHODS) standIn[method] = (...given) => load().then(() => real()[method]!(...given));
  for (const handler of HANDLERS) {
    Object.defineProperty(standIn, handler, {
      set: (value) => void load().then(() => (real()[handler] = value)),
    });
  }
  return standIn;
}

/** Keeps a host that is already there from listing the page's tools before the library has added them. */
export function holdListings(load: () => Promise<unknown>, stop: AbortSignal): void {
  const host = real();
  const { getTools } = host;
  if (!getTools) return;
  const listLater = (...given: unknown[]): unknown =>
    load().then(
      () => host.getTools!(...given),
      () => getTools.apply(host, given),
    );
  override(host, 'getTools', listLater, stop);
}
