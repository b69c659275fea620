import { parseArgs } from 'node:util';
import { extensionFolder } from './package-info.js';
import { tokenFile } from './token.js';
import { DEFAULT_PORT } from '../core/wire/protocol.js';

/** What one relay asks of the relay that holds the port, which may be itself. */
export interface Wishes {
  http: boolean;
  origins: string[];
}

export interface RelayOptions extends Wishes {
  port: number;
  token: string;
}

export type Command = { name: 'help' | 'version' | 'token' } | ({ name: 'relay'; port: number } & Wishes);

export const help =
  (): string => `Lets desktop MCP clients use the WebMCP tools of the pages open in your browser.

Usage
  webmcp-elements relay [--port ${DEFAULT_PORT}] [--http] [--allow-origin ORIGIN]...
  webmcp-elements token

Commands
  relay   Speak MCP on stdio, and take in pages and the extension on 127.0.0.1
  token   Print the token that HTTP clients and the extension need

Options
  --port PORT            The port for pages, the extension and HTTP (default ${DEFAULT_PORT})
  --http                 Also serve Streamable HTTP at /mcp, with "Authorization: Bearer <token>"
  --allow-origin ORIGIN  Let pages of this origin join, besides those on localhost; may be repeated
  -h, --help             Print this text
  -v, --version          Print the version

The token is WEBMCP_TOKEN, else the one in ${tokenFile()}, which is made on first use.
A page joins if its script tag has data-webmcp-relay, or from the inspector's Connect button.
The Chrome extension is in ${extensionFolder}.

Claude Desktop (claude_desktop_config.json), Cursor (mcp.json), Gemini CLI (settings.json)
  {"mcpServers": {"webmcp": {"command": "npx", "args": ["-y", "webmcp-elements", "relay"]}}}

VS Code (.vscode/mcp.json)
  {"servers": {"webmcp": {"type": "stdio", "command": "npx", "args": ["-y", "webmcp-elements", "relay"]}}}

Claude Code, Codex CLI
  claude mcp add webmcp -- npx -y webmcp-elements relay
  codex mcp add webmcp -- npx -y webmcp-elements relay`;

function toPort(text: string): number {
  const port = /^\s*\d+\s*$/.test(text) ? Number(text) : 0;
  if (port < 1 || port > 65535) throw new Error(`--port takes a number from 1 to 65535, not "${text}".`);
  return port;
}

/** Any site can give itself the origin "null", so that is refused along with wildcards. */
function toOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !/[*,]/.test(text))
    {return url.origin;}
  throw new Error(
    `--allow-origin takes one origin with no path or wildcard, such as https://shop.example, not "${text}".`,
  );
}

export function parseCommand(args: string[]): Command {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: 'string', default: String(DEFAULT_PORT) },
      http: { type: 'boolean', default: false },
      'allow-origin': { type: 'string', multiple: true, default: [] },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  const name = positionals.join(' ');
  if (values.version) return { name: 'version' };
  if (values.help || name === 'help' || !args.length) return { name: 'help' };
  if (name === 'token') return { name };
  if (name === 'relay')
    {return {
      name,
      port: toPort(values.port),
      http: values.http,
      origins: values['allow-origin'].map(toOrigin),
    };}
  throw new Error(`"${name}" is not a command. The commands are relay and token; see --help.`);
}
