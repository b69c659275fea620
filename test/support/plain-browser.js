// Chromium with no debugger attached.
// A debugger keeps the extension's worker awake, and changes where injections land.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findChromium } from '../../scripts/chromium.js';
import { extensionArgs, localArgs } from './top-level.js';

/** Closes a browser from `startExtension`, and opens `url` in a plain one with the same settings. */
export async function restartPlain(scope, browser, url = 'about:blank') {
  await browser.context.close();
  const flags = ['--headless', '--no-first-run', '--remote-debugging-port=0'];
  const args = [...flags, `--user-data-dir=${browser.profile}`, ...localArgs, ...extensionArgs, url];
  const plain = spawn(findChromium(), args, { stdio: 'ignore' });
  scope.after(() => plain.kill() && once(plain, 'exit'));
}
