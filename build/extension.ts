import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { bundle } from './bundle.ts';
import { version } from './version.ts';

const scripts = ['worker', 'options', 'popup', 'read-page'];

/**
 * The unpacked Chrome extension.
 * The public key in its manifest fixes its id, so its settings survive a move to another folder.
 */
export async function buildExtension(): Promise<void> {
  cpSync('src/extension/static', 'dist/extension', { recursive: true });
  const manifest = { ...JSON.parse(readFileSync('src/extension/static/manifest.json', 'utf8')), version };
  writeFileSync('dist/extension/manifest.json', JSON.stringify(manifest, null, 2));
  for (const name of scripts) {
    // Only the worker has a dependency that the page scripts lack.
    const licenses = name === 'worker' ? 'extension/THIRD-PARTY-LICENSES.md' : undefined;
    await bundle({
      entry: `src/extension/${name}.ts`,
      file: `extension/${name}.js`,
      format: 'iife',
      licenses,
    });
  }
  for (const file of ['extension/tab-server.js', 'extension/site-tools.js', 'command/report.js']) {
    await bundle({ entry: `src/injected/${path.basename(file, '.js')}.ts`, file, format: 'iife' });
    deferUntilStarted(`dist/${file}`);
  }
}

/**
 * An injected file cannot be told which origin it is meant for.
 * So it only defines a function, which `startInjected` calls.
 */
function deferUntilStarted(file: string): void {
  const body = `${readFileSync(file, 'utf8')}\nreturn WebMCPElements.start(injection);`;
  writeFileSync(file, `window[Symbol.for('webmcp-elements.injected')] = (injection) => {${body}};\n`);
}
