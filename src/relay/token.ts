import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { messageOf } from '../core/errors.js';

/**
 * Not under XDG_CONFIG_HOME:
 * desktop clients start the relay without that variable, and would get another token than the shell.
 */
export const tokenFile = (): string => path.join(homedir(), '.webmcp-elements', 'token');

/** Two relays may start at once. A link appears whole or not at all, and only the first one wins. */
function create(file: string): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600 });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}

function readStored(file: string): string {
  try {
    if (!existsSync(file)) create(file);
    if (statSync(file).mode & 0o077) chmodSync(file, 0o600);
    return readFileSync(file, 'utf8').trim();
  } catch (error) {
    throw new Error(
      `Cannot keep the token in ${file} (${messageOf(error)}). Fix that, or set WEBMCP_TOKEN.`,
      { cause: error },
    );
  }
}

export function loadToken(): string {
  const given = process.env.WEBMCP_TOKEN?.trim();
  const token = given || readStored(tokenFile());
  if (/^[ -~]+$/.test(token)) return token;
  const rule = 'must be one line of ASCII characters, since it travels in an HTTP header';
  throw new Error(
    given
      ? `WEBMCP_TOKEN ${rule}.`
      : `The token in ${tokenFile()} ${rule}. Delete the file to get a new one.`,
  );
}
