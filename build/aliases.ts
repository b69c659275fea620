import type { Alias } from 'vite';

/** Parts of dependencies that the browser bundles replace. */
export const aliases: Alias[] = [];
