#!/usr/bin/env node
import { messageOf } from '../core/errors.js';
import { log } from '../relay/log.js';
import { version } from '../relay/package-info.js';
import { loadToken } from '../relay/token.js';
import { allowedOrigins, parseCommand, toPort, type Command } from './arguments.js';
import { printConfig } from './config.js';
import { help } from './help.js';

/**
 * Each may give an exit code.
 * The MCP SDK and the browser's driver are loaded only by the commands that use them.
 */
const commands: Record<Command['name'], (command: Command) => void | Promise<number | void>> = {
  help: () => console.log(help()),
  version: () => console.log(version),
  token: () => console.log(loadToken()),
  config: printConfig,
  async relay({ flags }) {
    const options = { port: toPort(flags.port), http: flags.http ?? false, origins: allowedOrigins(flags) };
    await (await import('../relay/relay.js')).runRelay({ ...options, token: loadToken() });
  },
  serve: async (command) => (await import('./serve.js')).serve(command),
  tools: async (command) => (await import('./one-call.js')).printTools(command),
  call: async (command) => (await import('./one-call.js')).printCall(command),
  check: async (command) => (await import('./check/check.js')).check(command),
};

const args = process.argv.slice(2);
// A reader such as `head` may stop early.
process.stdout.on('error', () => {});
try {
  const command = parseCommand(args);
  process.exitCode = (await commands[command.name](command)) ?? 0;
} catch (error) {
  log(messageOf(error));
  // For `check`, 1 means that it ran and found a mistake.
  process.exitCode = args[0] === 'check' ? 2 : 1;
}
// Sockets and timers may still be open, but what was written to a pipe must get out first.
process.stdout.write('', () => process.exit());
