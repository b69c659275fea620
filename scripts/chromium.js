import { accessSync, constants } from 'node:fs';
import path from 'node:path';

export const isRoot = process.getuid?.() === 0;

/** Keeps a test browser from calling home. Chromium refuses to start as root with its sandbox on. */
export const chromiumArgs = [
  '--disable-background-networking',
  '--disable-component-update',
  ...(isRoot ? ['--no-sandbox'] : []),
];

export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names
    .flatMap((name) => folders.map((folder) => path.resolve(folder, name)))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Branded Chrome is passed over: it refuses to load the unpacked extension. */
export const findChromium = () => process.env.CHROME_PATH || findOnPath('chromium', 'chromium-browser');
