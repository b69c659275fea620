#!/usr/bin/env node
import { messageOf } from '../core/errors.js';
import { log } from './log.js';
import { help, parseCommand } from './options.js';
import { version } from './package-info.js';
import { loadToken } from './token.js';

try {
  const command = parseCommand(process.argv.slice(2));
  if (command.name === 'relay') {
    const { runRelay } = await import('./relay.js');
    await runRelay({ ...command, token: loadToken() });
    process.exit(0);
  }
  console.log({ help, token: loadToken, version: () => version }[command.name]());
} catch (error) {
  log(messageOf(error));
  process.exit(1);
}
