declare const OWN_URL: string;
declare const VERSION: string;

const base = OWN_URL;
let failures = 0;

/** Browsers remember a failed import by its URL, so a retry needs a new one. */
export function loadChunk(name: string): Promise<unknown> {
  const url = new URL(`webmcp-elements.${name}.js?v=${VERSION}${failures ? `&retry=${failures}` : ''}`, base);
  return import(/* @vite-ignore */ url.href).catch((error: unknown) => {
    failures++;
    throw error;
  });
}
