// A client's set-up names this installation by its path, so the client runs this code and needs no PATH or
// registry.
import path from 'node:path';
import { log } from '../relay/log.js';
import { distFolder } from '../relay/package-info.js';
import { allowedOrigins, parseCommand, toPort, toUrl, type Command, type Flags } from './arguments.js';

interface Server {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

type Client = { advice: string; write(name: string, server: Server): string };

const PATH_FLAGS = ['profile', 'storage-state', 'downloads'];
/** Clients start a server with almost no environment, and a window on Linux needs these. */
const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'];

const inFile = (file: string, key = 'mcpServers', more = {}): Client => ({
  advice: `Add this to ${file}, and restart the client.`,
  write: (name, server) => JSON.stringify({ [key]: { [name]: { ...more, ...server } } }, null, 2),
});

function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

const byCommand = (program: string): Client => ({
  advice: 'Run this command.',
  write(name, { command, args, env = {} }) {
    const variables = Object.entries(env).flatMap(([key, value]) => ['--env', `${key}=${value}`]);
    return [program, 'mcp', 'add', name, ...variables, '--', command, ...args].map(quoted).join(' ');
  },
});

const CLIENTS: Record<string, Client> = {
  'claude-desktop': inFile('claude_desktop_config.json (Settings, Developer, Edit Config)'),
  'claude-code': byCommand('claude'),
  codex: byCommand('codex'),
  cursor: inFile('~/.cursor/mcp.json'),
  gemini: inFile('~/.gemini/settings.json'),
  vscode: inFile('.vscode/mcp.json', 'servers', { type: 'stdio' }),
};
export const CLIENT_NAMES = Object.keys(CLIENTS);

/** Takes a name as people write it, such as "VS Code" or "gemini-cli". */
function clientNamed(given: string): Client {
  const bare = (name: string): string => name.toLowerCase().replace(/[^a-z]|cli$/g, '');
  const wanted = bare(given) === 'claude' ? 'claudedesktop' : bare(given);
  const name = CLIENT_NAMES.find((known) => bare(known) === wanted);
  if (!name) throw new Error(`"${given}" is not a known client. Choose one of ${CLIENT_NAMES.join(', ')}.`);
  return CLIENTS[name]!;
}

/** The client starts the server in a folder of its own choice, so paths are made absolute. */
const toWords = (flags: Flags): string[] =>
  Object.entries(flags).flatMap(([flag, given]) =>
    [given].flat().flatMap((value) => {
      if (typeof value !== 'string') return [`--${flag}`];
      const isPath = PATH_FLAGS.includes(flag) || (flag === 'browser' && path.basename(value) !== value);
      return [`--${flag}`, isPath ? path.resolve(value) : value];
    }),
  );

export function printConfig({ operands: [given, ...words], flags }: Command): void {
  const client = clientNamed(given!);
  const args = [...(words.length ? words : ['relay']), ...toWords(flags)];
  const { name, operands } = parseCommand(args);
  if (name !== 'serve' && name !== 'relay') {
    throw new Error(`A client can start serve or relay, but not ${name}.`);
  }
  // A mistake is easier to see here than in the client's log.
  toPort(flags.port);
  allowedOrigins(flags);
  const label = name === 'serve' ? toUrl(operands[0]!).hostname.replace(/\W+/g, '-').slice(-24) : 'webmcp';
  const display = DISPLAY_VARIABLES.flatMap((key) =>
    flags.headed && process.env[key] ? [[key, process.env[key]]] : [],
  );
  const server: Server = {
    command: process.execPath,
    args: [path.join(distFolder, 'lib', 'cli', 'main.js'), ...args],
    env: display.length ? Object.fromEntries(display) : undefined,
  };
  log(client.advice);
  console.log(client.write(label.replace(/^-/, ''), server));
}
