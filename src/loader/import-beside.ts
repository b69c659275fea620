declare const VERSION: string;

let failures = 0;

/**
 * Loads one of the library's files from the folder of `base`. Unlike a new `<script>`, an import inherits the
 * CSP nonce and needs no Trusted Types policy. Browsers remember a failed import by its URL, so a retry needs
 * a new one.
 */
export function importBeside(base: string, file: string): Promise<unknown> {
  const url = new URL(`${file}?v=${VERSION}${failures ? `&retry=${failures}` : ''}`, base);
  return import(/* @vite-ignore */ url.href).catch((error: unknown) => {
    failures++;
    throw error;
  });
}
