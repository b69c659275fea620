import { messageOf } from './errors.js';

/** Loads a module on first use and keeps it. A failed load is forgotten, so the next use tries again. */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw new Error(`Part of webmcp-elements failed to load (${messageOf(error)}). Try again.`);
    }));
}
