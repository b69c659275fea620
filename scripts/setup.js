// What `npm start` and `npm test` do first on a fresh clone.
// It may import no dependency before it has installed them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium, findOnPath, isRoot } from './chromium.js';

const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

export function run(command) {
  if (!succeeds(command)) process.exit(1);
}

export function installAndBuild() {
  if (!existsSync('node_modules/vite')) run('npm ci --ignore-scripts --include=dev');
  run('npm run build');
}

async function installChromium() {
  if (
    isRoot &&
    findOnPath('apt-get') &&
    succeeds('apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation')
  ) {
    return findChromium();
  }
  const downloaded = (await import('playwright-core')).chromium.executablePath();
  return existsSync(downloaded) || succeeds('npx playwright-core install --no-shell chromium')
    ? downloaded
    : undefined;
}

/** Sets CHROME_PATH for the commands that follow. */
export async function provideChromium() {
  const path = findChromium() ?? (await installChromium());
  if (!path || !existsSync(path)) {
    console.error(
      `No Chromium${path ? ` at ${path}` : ''}. Install it (Debian: sudo apt-get install chromium), or set CHROME_PATH to a Chromium or Chrome for Testing.`,
    );
    process.exit(1);
  }
  process.env.CHROME_PATH = path;
}
