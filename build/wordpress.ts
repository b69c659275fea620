import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { version } from './version.ts';

const SOURCE = 'integrations/wordpress';

/** The plugin as WordPress takes it for upload. It holds the scripts, so they must be built first. */
export function buildWordPressPlugin(): void {
  const sources = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(`${SOURCE}/${file}`).isFile())
    .map((file) => {
      const text = readFileSync(`${SOURCE}/${file}`, 'utf8').replaceAll('{{version}}', version);
      return [file.replaceAll('\\', '/'), Buffer.from(text)];
    });
  const scripts = readdirSync('dist')
    .filter((file) => /^webmcp-elements\b.*\.js$/.test(file) && file !== 'webmcp-elements.all.js')
    .map((file) => [`dist/${file}`, readFileSync(`dist/${file}`)]);
  const files = {
    ...Object.fromEntries([...sources, ...scripts]),
    LICENSE: readFileSync('LICENSE'),
    'THIRD-PARTY-LICENSES.md': readFileSync('dist/THIRD-PARTY-LICENSES.md'),
  };
  writeFileSync('dist/webmcp-elements-wordpress.zip', zipSync({ 'webmcp-elements': files }));
}
