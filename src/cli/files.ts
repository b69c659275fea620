import { readFileSync } from 'node:fs';
import { messageOf } from '../core/errors.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a file is in the way',
  EACCES: 'permission is denied',
};

/** A failure of the file system, in plain words. */
export const causeOf = (error: unknown): string =>
  CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

/** `kind` says what the file is for, such as "snapshot". */
export function readGiven(file: string, kind: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new Error(`Cannot read the ${kind} ${file}: ${causeOf(error)}.`, { cause: error });
  }
}

export function readJson(file: string, kind: string): unknown {
  const text = new TextDecoder().decode(readGiven(file, kind));
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message quotes the file, which may hold a sign-in.
    throw new Error(`The ${kind} ${file} is not valid JSON.`, { cause: error });
  }
}
