/**
 * For code that only some markup needs in order to become a tool. The function gives the module if it has arrived.
 * Until then it throws the download's promise, and `declarations.ts` makes the tool again when that settles.
 */
export function onDemand<Module>(load: () => Promise<Module>): () => Module {
  let loaded: Module | undefined;
  return () => {
    if (loaded) return loaded;
    throw load().then((module) => (loaded = module));
  };
}
