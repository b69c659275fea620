import { messageOf } from './errors.js';

export interface Lazy<Module> {
  (): Promise<Module>;
  /** The module once it has arrived, for code that must not wait even a microtask. */
  loaded?: Module;
}

/** Loads a module on first use and keeps it. A failed load is forgotten, so the next use tries again. */
export function lazy<Module>(load: () => Promise<Module>): Lazy<Module> {
  let loading: Promise<Module> | undefined;
  const get: Lazy<Module> = () =>
    (loading ??= load().then(
      (module) => (get.loaded = module),
      (error: unknown) => {
        loading = undefined;
        throw new Error(`Part of webmcp-elements failed to load (${messageOf(error)}). Try again.`);
      },
    ));
  return get;
}
