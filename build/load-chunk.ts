import { ownScript } from '../src/core/loader-link.js';
import { importBeside } from '../src/loader/import-beside.js';

/** Defined in the chunks, which are modules. */
declare const MODULE_URL: string | undefined;

const base = MODULE_URL ?? ownScript()!.src;

export const loadChunk = (name: string): Promise<unknown> => importBeside(base, `webmcp-elements.${name}.js`);
