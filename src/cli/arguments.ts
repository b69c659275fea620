import { parseArgs } from 'node:util';
import { messageOf } from '../core/errors.js';
import { isObject } from '../core/json.js';
import type { Arguments } from '../core/tool.js';
import { DEFAULT_PORT } from '../core/wire/protocol.js';

const OPTIONS = {
  port: { type: 'string' },
  http: { type: 'boolean' },
  'allow-origin': { type: 'string', multiple: true },
  autosubmit: { type: 'boolean' },
  headed: { type: 'boolean' },
  profile: { type: 'string' },
  'storage-state': { type: 'string' },
  browser: { type: 'string' },
  'no-sandbox': { type: 'boolean' },
  downloads: { type: 'string' },
  json: { type: 'boolean' },
  snapshot: { type: 'string' },
  update: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

type Flag = keyof typeof OPTIONS;
export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

const OF_BROWSER: Flag[] = ['allow-origin', 'headed', 'profile', 'storage-state', 'browser', 'no-sandbox'];
const OF_CALLS: Flag[] = [...OF_BROWSER, 'autosubmit', 'downloads'];

/** For each command: how it is written, the fewest and the most operands, and its flags. */
const COMMANDS = {
  serve: { usage: 'serve URL', operands: [1, 1], flags: OF_CALLS },
  tools: { usage: 'tools URL', operands: [1, 1], flags: [...OF_CALLS, 'json'] },
  call: { usage: 'call URL NAME [JSON]', operands: [2, 3], flags: [...OF_CALLS, 'json'] },
  check: {
    usage: 'check URL...',
    operands: [1, Infinity],
    flags: [...OF_BROWSER, 'json', 'snapshot', 'update'],
  },
  config: { usage: 'config CLIENT [serve URL]', operands: [1, 3], flags: [...OF_CALLS, 'port', 'http'] },
  relay: { usage: 'relay', operands: [0, 0], flags: ['port', 'http', 'allow-origin'] },
  token: { usage: 'token', operands: [0, 0], flags: [] },
} satisfies Record<string, { usage: string; operands: [number, number]; flags: Flag[] }>;

export interface Command {
  name: keyof typeof COMMANDS | 'help' | 'version';
  operands: string[];
  flags: Flags;
}

function parse(args: string[]): { values: Flags; positionals: string[] } {
  try {
    return parseArgs({ args, allowPositionals: true, options: OPTIONS });
  } catch (error) {
    // What follows Node's first sentence is about writing a program's arguments in general.
    throw new Error(`${messageOf(error).split(/\.\s/)[0]}; see --help.`, { cause: error });
  }
}

export function parseCommand(args: string[]): Command {
  const { values: flags, positionals } = parse(args);
  const [name = 'help', ...operands] = positionals;
  if (flags.version) return { name: 'version', operands, flags };
  if (flags.help || name === 'help') return { name: 'help', operands, flags };
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new Error(
      `"${name}" is not a command. The commands are ${Object.keys(COMMANDS).join(', ')}; see --help.`,
    );
  }
  const command = COMMANDS[name as keyof typeof COMMANDS];
  const [fewest, most] = command.operands;
  if (operands.length < fewest || operands.length > most) {
    throw new Error(`"${positionals.join(' ')}" is not a command. Write: webmcp-elements ${command.usage}`);
  }
  const foreign = Object.keys(flags).find((flag) => !(command.flags as string[]).includes(flag));
  if (foreign) throw new Error(`${name} has no option --${foreign}; see --help.`);
  return { name: name as Command['name'], operands, flags };
}

export function toPort(text = String(DEFAULT_PORT)): number {
  const port = /^\s*\d+\s*$/.test(text) ? Number(text) : 0;
  if (port < 1 || port > 65535) throw new Error(`--port takes a number from 1 to 65535, not "${text}".`);
  return port;
}

/** Any site can give itself the origin "null", so that is refused along with wildcards. */
function toOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !/[*,]/.test(text)) {
    return url.origin;
  }
  throw new Error(
    `--allow-origin takes one origin with no path or wildcard, such as https://shop.example, not "${text}".`,
  );
}

export const allowedOrigins = (flags: Flags): string[] => (flags['allow-origin'] ?? []).map(toOrigin);

/** As in an address bar, the scheme may be left out: this computer gets http, and any other host https. */
export function toUrl(given: string): URL {
  const text = given.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(text);
  const isLocal = /^(([\w-]+\.)*localhost|127\.[\d.]+|\[::1\])(:|\/|$)/i.test(text);
  const url = /^[./]/.test(text)
    ? null
    : URL.parse(hasScheme ? text : `${isLocal ? 'http' : 'https'}://${text}`);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Error(`"${given}" is not an http or https URL.`);
}

export function toArguments(text = '{}'): Arguments {
  const example = `such as '{"q": "tea"}'`;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`The arguments are not JSON (${messageOf(error)}). Write an object, ${example}.`, {
      cause: error,
    });
  }
  if (isObject(value)) return value;
  throw new Error(`The arguments must be a JSON object, ${example}.`);
}
