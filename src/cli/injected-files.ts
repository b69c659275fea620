import { readFileSync } from 'node:fs';
import path from 'node:path';
import { distFolder } from '../relay/package-info.js';

const sources = new Map<string, string>();

/** An injected file under `dist`, as an expression whose value is the function that starts it. */
export function startOf(file: string): string {
  if (!sources.has(file)) {
    const assignment = readFileSync(path.join(distFolder, file), 'utf8');
    // The file hands that function to the extension through the window, which the command has no need of.
    sources.set(file, `(${assignment.slice(assignment.indexOf('=') + 1).replace(/;\s*$/, '')})`);
  }
  return sources.get(file)!;
}
