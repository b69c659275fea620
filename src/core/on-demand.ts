import { lazy } from './lazy.js';

/**
 * For code that only some markup needs in order to become a tool. The function gives the module if it has arrived.
 * Until then it throws the download's promise, and `declarations.ts` makes the tool again when that settles.
 */
export function onDemand<Module>(load: () => Promise<Module>): () => Module {
  const start = lazy(load);
  let loaded: Module | undefined;
  let arrival: Promise<unknown> | undefined;
  return () => {
    if (loaded) return loaded;
    throw (arrival ??= start().then((module) => (loaded = module)).finally(() => (arrival = undefined)));
  };
}
