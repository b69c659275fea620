import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const LINUX_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
];

const INSTALL: Record<string, string> = {
  darwin: 'Install Google Chrome, for example with "brew install --cask google-chrome"',
  win32: 'Install Google Chrome, for example with "winget install Google.Chrome"',
  linux: 'Install Chromium, for example with "sudo apt install chromium" or "sudo dnf install chromium"',
};

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A desktop client may start the command with hardly any PATH. */
function onPath(name: string): string[] {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), '/usr/bin', '/snap/bin'];
  return folders.filter(Boolean).map((folder) => path.join(folder, name));
}

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    const folders = ['/Applications', path.join(homedir(), 'Applications')];
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].flatMap((name) =>
      folders.map((folder) => `${folder}/${name}.app/Contents/MacOS/${name}`),
    );
  }
  if (process.platform !== 'win32') return LINUX_NAMES.flatMap(onPath);
  const drive = process.env.SYSTEMDRIVE ?? 'C:';
  const folders = [
    process.env.LOCALAPPDATA ?? [],
    `${drive}\\Program Files`,
    `${drive}\\Program Files (x86)`,
  ].flat();
  const programs = [
    'Google\\Chrome\\Application\\chrome.exe',
    'Chromium\\Application\\chrome.exe',
    'Microsoft\\Edge\\Application\\msedge.exe',
  ];
  return programs.flatMap((program) => folders.map((folder) => path.join(folder, program)));
}

/** The program that `--browser` or CHROME_PATH names, or else an installed Chromium, Chrome or Edge. */
export function findBrowser(flag: string | undefined): string {
  const given = flag ?? process.env.CHROME_PATH;
  const found = (given ? [path.resolve(given), ...onPath(given)] : usualPlaces()).find(isProgram);
  if (found) return found;
  const install = INSTALL[process.platform] ?? 'Install Chromium';
  if (!given) {
    throw new Error(`No Chromium, Chrome or Edge was found. ${install}, or give its path with --browser.`);
  }
  throw new Error(
    `${flag ? '--browser' : 'CHROME_PATH'} names ${given}, which is not a program. Give the path of Chromium, Chrome or Edge. ${install}.`,
  );
}
