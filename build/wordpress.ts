import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { version } from './version.ts';

/** The plugin as WordPress takes it for upload. It holds the scripts, so they must be built first. */
export function buildWordPressPlugin(): void {
  const scripts = readdirSync('dist').filter(
    (file) => file.endsWith('.js') && file !== 'webmcp-elements.all.js',
  );
  const plugin = readFileSync('integrations/wordpress/webmcp-elements.php', 'utf8').replaceAll(
    '{{version}}',
    version,
  );
  const files = {
    'webmcp-elements.php': Buffer.from(plugin),
    LICENSE: readFileSync('LICENSE'),
    'THIRD-PARTY-LICENSES.md': readFileSync('dist/THIRD-PARTY-LICENSES.md'),
    dist: Object.fromEntries(scripts.map((file) => [file, readFileSync(`dist/${file}`)])),
  };
  writeFileSync('dist/webmcp-elements-wordpress.zip', zipSync({ 'webmcp-elements': files }));
}
